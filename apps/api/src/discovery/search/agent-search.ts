import { Injectable } from '@nestjs/common';
import type { Caller } from '../../platform/access/caller.js';
import { Settings } from '../../platform/config/settings.js';
import { found, Problem } from '../../platform/errors/problem.js';
import { TenantDirectory } from '../../platform/freshness/tenant-directory.js';
import type { Rule } from '../../platform/http/fields.js';
import { type Filters, Listings, type Reach } from '../listings.js';
import { type AgentSummary, summariesOf } from '../render/summary.js';
import { audienceOf } from '../visibility.js';
import { type Ranked, Ranking } from './ranking.js';
import { MAX_RANKED } from './scores.js';

const MAX_QUERY_LENGTH = 1000;

export const searchText: Rule = {
  expected: `text of at most ${MAX_QUERY_LENGTH} characters`,
  schema: { type: 'string', maxLength: MAX_QUERY_LENGTH },
  accepts: (value) => typeof value === 'string' && value.length <= MAX_QUERY_LENGTH,
};

interface Asked {
  caller: Caller | undefined;
  text: string;
  filters?: Filters;
  limit: number;
  offset?: number;
}

export interface SearchResult {
  /** Best first. A score is relative to the best match, which has 1. */
  agents: (AgentSummary & { score: number })[];
  total: number;
}

/** The one search behind every door. Blank text finds every agent that passes the filters. */
@Injectable()
export class AgentSearch {
  constructor(
    private readonly directory: TenantDirectory,
    private readonly ranking: Ranking,
    private readonly listings: Listings,
    private readonly settings: Settings,
  ) {}

  async find({ tenantId, ...asked }: Asked & { tenantId: string }): Promise<SearchResult> {
    return this.findIn(this.reachOf(asked.caller, tenantId), asked);
  }

  /** Every match as an id and a score, for a door that already holds the caller's own view of the agents. */
  async rankAll(caller: Caller | undefined, tenantId: string, text: string): Promise<Ranked['hits']> {
    return (await this.rank(this.reachOf(caller, tenantId), { caller, text, limit: MAX_RANKED })).hits;
  }

  async findIn(reach: Reach, asked: Asked): Promise<SearchResult> {
    const { caller } = asked;
    const { hits, total } = await this.rank(reach, asked);
    const summaries = await this.summaries(
      reach,
      caller,
      hits.map(({ id }) => id),
    );
    const agents = hits.flatMap(({ id, score }) => {
      const summary = summaries.get(id);
      return summary ? { ...summary, score } : [];
    });
    return { agents, total };
  }

  private reachOf(caller: Caller | undefined, tenantId: string): Reach {
    const { id } = found(this.directory.findActive(tenantId), 'tenant');
    return { tenantId: id, audience: audienceOf(caller, id) };
  }

  private rank(reach: Reach, { text, filters = {}, limit, offset = 0 }: Asked): Promise<Ranked> {
    if (text.length <= MAX_QUERY_LENGTH) return this.ranking.rank(reach, text, filters, limit, offset);
    throw new Problem('invalid_request', `A search can be up to ${MAX_QUERY_LENGTH} characters long.`);
  }

  private async summaries(reach: Reach, caller: Caller | undefined, ids: string[]): Promise<Map<string, AgentSummary>> {
    const rows = ids.length ? await this.listings.byIds(reach, ids) : undefined;
    const all = rows ? summariesOf(rows, this.settings.publicUrl, (ownerId) => audienceOf(caller, ownerId)) : [];
    return new Map(all.map((summary) => [summary.id, summary]));
  }
}
