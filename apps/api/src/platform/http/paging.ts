import { digits, Optional, QueryInput, text } from './fields.js';

const MAX_PAGE = 1000;

export class PageQuery extends QueryInput {
  @Optional(digits(1, MAX_PAGE), `Items a page. The default is ${MAX_PAGE}.`)
  limit?: string;

  @Optional(text(), 'The `nextCursor` of the page before.')
  cursor?: string;

  get lastSeen(): string | undefined {
    return this.cursor;
  }
}

/** Pages that count down by number: revisions and audit events. */
export class CountdownQuery extends QueryInput {
  @Optional(digits(1, MAX_PAGE), `Items a page. The default is ${MAX_PAGE}.`)
  limit?: string;

  @Optional(digits(1, 2 ** 31 - 1), 'The `nextCursor` of the page before.')
  cursor?: string;

  get lastSeen(): number | undefined {
    return this.cursor === undefined ? undefined : Number(this.cursor);
  }
}

export const pageSize = ({ limit }: { limit?: string }): number => Number(limit ?? MAX_PAGE);

type Order = 'asc' | 'desc';

/** The arguments of Prisma's `findMany` for one page of the rows that match `where`. */
type PageOf<Key extends string, Value> = <Where>(where: Where) => {
  where: Where & Record<Key, { gt?: Value; lt?: Value }>;
  orderBy: Record<Key, Order>;
  take: number;
};

/** A page in the order of one unique column, whose last value is the cursor. One extra row tells whether more follow. */
export async function readPageBy<
  Key extends string,
  Value extends string | number,
  Row extends Record<Key, string | number>,
>(
  key: Key,
  order: Order,
  query: { limit?: string; lastSeen?: Value },
  read: (pageOf: PageOf<Key, Value>) => Promise<Row[]>,
): Promise<{ rows: Row[]; nextCursor?: string }> {
  const atKey = <T>(value: T) => ({ [key]: value }) as Record<Key, T>;
  const beyond = atKey(order === 'asc' ? { gt: query.lastSeen } : { lt: query.lastSeen });
  const size = pageSize(query);
  const rows = await read((where) => ({ where: { ...where, ...beyond }, orderBy: atKey(order), take: size + 1 }));
  const last = rows.length > size ? rows[size - 1] : undefined;
  return { rows: rows.slice(0, size), nextCursor: last && String(last[key]) };
}
