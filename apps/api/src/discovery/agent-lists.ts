import { Injectable } from '@nestjs/common';
import type { Caller } from '../platform/access/caller.js';
import { Settings } from '../platform/config/settings.js';
import { found, Problem } from '../platform/errors/problem.js';
import { Caches } from '../platform/freshness/caches.js';
import { TenantDirectory } from '../platform/freshness/tenant-directory.js';
import type { Call } from '../platform/http/direct-routes.js';
import { readInput } from '../platform/http/input.js';
import { pageSize } from '../platform/http/paging.js';
import { PreparedAnswer } from '../platform/http/prepared-answer.js';
import { cursorAfter, ListQuery } from './list-query.js';
import { Listings, type Reach } from './listings.js';
import { Renderer } from './render/renderer.js';
import { AgentSearch } from './search/agent-search.js';
import { audienceOf } from './visibility.js';

/** Pages of agents. A query is part of its page's key, so it is checked once, when that page is built. */
@Injectable()
export class AgentLists {
  private readonly cache;

  constructor(
    private readonly directory: TenantDirectory,
    private readonly listings: Listings,
    private readonly agentSearch: AgentSearch,
    private readonly renderer: Renderer,
    private readonly settings: Settings,
    caches: Caches,
  ) {
    this.cache = caches.create<PreparedAnswer>('lists', (answer) => answer.bytes);
  }

  page(
    caller: Caller,
    namedTenantId: string | undefined,
    query: Call['query'],
  ): PreparedAnswer | Promise<PreparedAnswer> {
    const asked = JSON.stringify(query);
    if (query.tenants !== undefined) {
      if (namedTenantId) throw new Problem('invalid_request', 'Send X-Tenant-Id or tenants=all, not both.');
      return this.cache.get(`all${caller.tenantId}${asked}`, this.directory.version, () =>
        this.build({ tenantId: caller.tenantId, allExcept: this.directory.suspendedIds() }, caller, query),
      );
    }
    const { id: tenantId, agentsVersion } = found(
      this.directory.findActive(namedTenantId ?? caller.tenantId),
      'tenant',
    );
    const audience = audienceOf(caller, tenantId);
    return this.cache.get(tenantId + audience + asked, agentsVersion, () =>
      this.build({ tenantId, audience }, caller, query),
    );
  }

  private async build(reach: Reach, caller: Caller, given: Call['query']): Promise<PreparedAnswer> {
    const query = readInput(ListQuery, given);
    if (query.q?.trim()) return this.search(reach, caller, query.q, query);
    const { rows, continueAfter } = await this.listings.page(reach, pageSize(query), query.after, query.filters);
    const nextCursor = continueAfter && cursorAfter(continueAfter);
    const input = { rows, nextCursor, caller, publicUrl: this.settings.publicUrl };
    // Queries are without number, so they queue under the tenant that asks, and not the one that is listed.
    return this.renderer.prepare(caller.tenantId, { name: 'agentList', input }, rows);
  }

  private async search(reach: Reach, caller: Caller, text: string, query: ListQuery): Promise<PreparedAnswer> {
    const { filters, offset } = query;
    const { agents, total } = await this.agentSearch.findIn(reach, {
      caller,
      text,
      filters,
      offset,
      limit: pageSize(query),
    });
    const next = offset + agents.length;
    return PreparedAnswer.ofJson({
      agents,
      total,
      nextCursor: agents.length && next < total ? String(next) : undefined,
    });
  }
}
