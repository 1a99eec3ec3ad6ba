import { fieldProblem } from '../platform/errors/problem.js';
import { oneOf, oneOrMore, Optional, text } from '../platform/http/fields.js';
import { PageQuery } from '../platform/http/paging.js';
import type { Filters, Place } from './listings.js';

const filter = oneOrMore(text(1000));

export class ListQuery extends PageQuery {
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
    const all = (value?: string | string[]) => (value === undefined ? undefined : [value].flat());
    return {
      skill: all(this.skill),
      tag: all(this.tag),
      inputMode: all(this.inputMode),
      outputMode: all(this.outputMode),
      reachable: this.reachable ? this.reachable === 'true' : undefined,
    };
  }

  get after(): Place | undefined {
    if (this.cursor === undefined) return undefined;
    const [, tenantId, slug] = /^(ten_\w+)\/([\w-]+)$/.exec(Buffer.from(this.cursor, 'base64url').toString()) ?? [];
    if (tenantId && slug) return { tenantId, slug };
    throw fieldProblem('invalid_request', [{ path: 'cursor', message: 'must be the nextCursor of an earlier page.' }]);
  }
}

export const cursorAfter = ({ tenantId, slug }: Place): string =>
  Buffer.from(`${tenantId}/${slug}`).toString('base64url');
