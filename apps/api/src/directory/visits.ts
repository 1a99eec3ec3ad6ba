import { Injectable } from '@nestjs/common';
import type { CardForm } from '#a2a-card';
import { AgentCards } from '../discovery/agent-cards.js';
import { FleetCards } from '../discovery/fleet-cards.js';
import { AgentSearch, type SearchResult } from '../discovery/search/agent-search.js';
import { found, Problem } from '../platform/errors/problem.js';
import { TenantDirectory } from '../platform/freshness/tenant-directory.js';
import type { Call, Reply } from '../platform/http/direct-routes.js';
import type { SearchArguments } from './arguments.js';

/** What one caller may ask of one tenant, during one request. Cards come as the JSON that was signed. */
export interface Visit {
  search(asked: SearchArguments): Promise<SearchResult>;
  agentCard(slugOrId: string, form: CardForm): Promise<string>;
  fleetCard(form: CardForm): Promise<string>;
}

const utf8 = new TextDecoder();

@Injectable()
export class Visits {
  constructor(
    private readonly directory: TenantDirectory,
    private readonly agents: AgentSearch,
    private readonly cards: AgentCards,
    private readonly fleets: FleetCards,
  ) {}

  /**
   * Both SDKs catch whatever a handler throws, and send its message in a 200.
   * So a fault of the server is kept, and thrown in place of their answer, to be logged and refused like any other.
   */
  async during({ caller, params }: Call, answer: (visit: Visit) => Promise<Reply>): Promise<Reply> {
    const tenant = found(this.directory.findActive(params.tenantId ?? ''), 'tenant');
    const tenantId = tenant.id;
    const faults: unknown[] = [];
    const watched = <T>(work: () => Promise<T>) =>
      work().catch((error: unknown) => {
        if (!(error instanceof Problem) || error.status >= 500) faults.push(error);
        throw error;
      });

    const reply = await answer({
      search: ({ query, filters, limit, offset }) =>
        watched(async () => this.agents.find({ caller, tenantId, text: query, filters, limit, offset })),
      agentCard: (slugOrId, form) =>
        watched(async () => {
          const card = await this.cards.find(caller, tenantId, slugOrId, { form, revision: undefined }, 'bare');
          return utf8.decode(await found(card, 'agent').body);
        }),
      fleetCard: (form) => watched(async () => utf8.decode(await (await this.fleets.of(tenant, caller, form)).body)),
    });
    if (faults.length) throw faults[0];
    return reply;
  }
}
