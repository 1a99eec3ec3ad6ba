import { invalidField } from '../platform/errors/problem.js';
import { oneOf, oneOrMore, Optional, text } from '../platform/http/fields.js';
import { PageQuery } from '../platform/http/paging.js';
import { type Filters, filtersOf, type Place } from './listings.js';
import { searchText } from './search/agent-search.js';

const filter = oneOrMore(text(1000));

const badCursor = () => invalidField('cursor', 'must be the nextCursor of an earlier page.');

export class ListQuery extends PageQuery {
  @Optional(searchText, 'A task in plain words. The best matches come first.')
  q?: string;

  @Optional(oneOf(['all']), "List every tenant's agents.")
  tenants?: string;

  @Optional(filter, 'Only agents with this skill id. Repeat a filter to require several values.')
  skill?: string | string[];

  @Optional(filter, 'Only agents with a skill that has this tag.')
  tag?: string | string[];

  @Optional(filter, 'Only agents with this default input mode.')
  inputMode?: string | string[];

  @Optional(filter, 'Only agents with this default output mode.')
  outputMode?: string | string[];

  @Optional(oneOf(['true', 'false']), 'Only imported agents whose source last gave a usable card, or did not.')
  reachable?: string;

  get filters(): Filters {
    return filtersOf(this, this.reachable ? this.reachable === 'true' : undefined);
  }

  get after(): Place | undefined {
    if (this.cursor === undefined) return undefined;
    const [, tenantId, slug] = /^(ten_\w+)\/([\w-]+)$/.exec(Buffer.from(this.cursor, 'base64url').toString()) ?? [];
    if (tenantId && slug) return { tenantId, slug };
    throw badCursor();
  }

  /** A search's pages are counted, since a rank is no place to go on from. */
  get offset(): number {
    if (this.cursor !== undefined && !/^\d{1,9}$/.test(this.cursor)) throw badCursor();
    return Number(this.cursor ?? 0);
  }
}

export const cursorAfter = ({ tenantId, slug }: Place): string =>
  Buffer.from(`${tenantId}/${slug}`).toString('base64url');
