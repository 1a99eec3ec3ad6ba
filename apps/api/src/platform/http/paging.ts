import { digits, Optional, QueryInput, text } from './fields.js';

const MAX_PAGE = 1000;

export class PageQuery extends QueryInput {
  @Optional(digits(1, MAX_PAGE), `Items a page. The default is ${MAX_PAGE}.`)
  limit?: string;

  @Optional(text(), 'The `nextCursor` of the page before.')
  cursor?: string;
}

/** Pages that count down by number: revisions and audit events. */
export class CountdownQuery extends QueryInput {
  @Optional(digits(1, MAX_PAGE), `Items a page. The default is ${MAX_PAGE}.`)
  limit?: string;

  @Optional(digits(1, 2 ** 31 - 1), 'The `nextCursor` of the page before.')
  cursor?: string;

  get before(): { lt: number } | undefined {
    return this.cursor === undefined ? undefined : { lt: Number(this.cursor) };
  }
}

export const pageSize = ({ limit }: { limit?: string }): number => Number(limit ?? MAX_PAGE);

/** Asks for one row more than the page holds, to learn whether more follow. */
export async function readPage<Row>(
  query: { limit?: string },
  read: (take: number) => Promise<Row[]>,
  cursorOf: (row: Row) => string | number,
): Promise<{ rows: Row[]; nextCursor?: string }> {
  const size = pageSize(query);
  const rows = await read(size + 1);
  const last = rows.length > size ? rows[size - 1] : undefined;
  return { rows: rows.slice(0, size), nextCursor: last && String(cursorOf(last)) };
}
