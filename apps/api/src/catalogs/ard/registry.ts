import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Static } from '@sinclair/typebox';
import { AgentSearch } from '../../discovery/search/agent-search.js';
import { Settings } from '../../platform/config/settings.js';
import { found, invalidField } from '../../platform/errors/problem.js';
import { CatalogEntries } from '../catalog-entries.js';
import { type Entry, registryPath } from '../entry.js';
import { offsetOf, tokenAt } from '../offsets.js';
import type { Visit } from '../catalog-visits.js';
import {
  type BrowseQuery,
  type BrowseResponse,
  type ExploreRequest,
  type ExploreResponse,
  MAX_PAGE_SIZE,
  type SearchRequest,
  type SearchResponse,
} from './ard.dto.js';
import { expressionTest, sorterFor } from './list-syntax.js';
import { facetCounter, filterTest } from './terms.js';

const IDENTIFIER = /^urn:air:[a-zA-Z\d.-]+(:[\w.-]+)+$/;

interface Match {
  entry: Entry;
  score: number;
  /** Its place in the ranking, before any filter. */
  rank: number;
}

/** ARD's registry for one tenant. `AgentSearch` judges text, and everything else is judged on the caller's entries. */
@Injectable()
export class Registry {
  constructor(
    private readonly entries: CatalogEntries,
    private readonly agents: AgentSearch,
    private readonly settings: Settings,
  ) {}

  async search(visit: Visit, request: SearchRequest): Promise<Static<typeof SearchResponse>> {
    const { query, federation, pageSize = 10, pageToken } = request;
    const passes = filterTest(query.filter);
    const size = Math.min(pageSize, MAX_PAGE_SIZE);
    const source = this.settings.publicUrl + registryPath(visit.tenant.id);
    const referrals = federation === 'referrals' ? [] : undefined;

    const results = [];
    const from = offsetOf(pageToken, 'pageToken');
    for (const { entry, score, rank } of await this.matches(visit, query.text)) {
      if (rank < from || !passes(entry)) continue;
      if (results.length === size) return { results, referrals, pageToken: tokenAt(rank) };
      results.push({ ...entry, score: Math.ceil(100 * score), source });
    }
    return { results, referrals };
  }

  async explore(visit: Visit, { query = {}, resultType }: ExploreRequest): Promise<Static<typeof ExploreResponse>> {
    const passes = filterTest(query.filter);
    const counters = new Map(resultType.facets.map((facet) => [facet.field, facetCounter(facet)]));
    const matched = (await this.everyMatch(visit, query.text)).filter(passes);

    const facets: Record<string, object> = {};
    for (const [field, count] of counters) {
      await nextTurn();
      facets[field] = count(matched);
    }
    return { resultType: 'facets', facets };
  }

  async browse(visit: Visit, query: BrowseQuery): Promise<Static<typeof BrowseResponse>> {
    const passes = expressionTest(query.filter);
    const sorted = sorterFor(query.orderBy);
    const from = offsetOf(query.pageToken, 'pageToken');
    const to = from + Math.min(Number(query.pageSize ?? 20), MAX_PAGE_SIZE);
    const all = sorted((await this.all(visit)).filter(passes));
    return { items: all.slice(from, to), total: all.length, pageToken: to < all.length ? tokenAt(to) : undefined };
  }

  async retrieve(visit: Visit, identifier = ''): Promise<Entry> {
    if (!IDENTIFIER.test(identifier)) throw invalidField('identifier', 'must be a urn:air identifier.');
    const entry = (await this.all(visit)).find((each) => each.identifier === identifier);
    return found(entry, 'agent');
  }

  private async all({ tenant, audience }: Visit): Promise<Entry[]> {
    return [...(await this.entries.of(tenant, audience)).values()].map(({ entry }) => entry);
  }

  private async everyMatch(visit: Visit, text = ''): Promise<Entry[]> {
    return text.trim() ? (await this.matches(visit, text)).map(({ entry }) => entry) : this.all(visit);
  }

  /** Best first. */
  private async matches({ caller, tenant, audience }: Visit, text: string): Promise<Match[]> {
    const listing = await this.entries.of(tenant, audience);
    return (await this.agents.rankAll(caller, tenant.id, text)).flatMap(({ id, score }, rank) => {
      const entry = listing.get(id)?.entry;
      return entry ? { entry, score, rank } : [];
    });
  }
}
