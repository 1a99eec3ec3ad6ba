import { Injectable } from '@nestjs/common';
import { httpEndpointOf } from '#a2a-card';
import { type AgentRoute, routesOf } from '../agents/agent-settings.js';
import { storedCardOf } from '../agents/agents.dto.js';
import { revisionOf } from '../agents/agent-rows.js';
import { AgentCards, missingIfDeleted, type Sighting } from '../discovery/agent-cards.js';
import type { Caller } from '../platform/access/caller.js';
import { Database } from '../platform/database/database.js';
import { found } from '../platform/errors/problem.js';
import { Caches } from '../platform/freshness/caches.js';
import type { Call } from '../platform/http/direct-routes.js';
import { andThen, type Soon } from '../platform/soon.js';

const BYTES_AN_ITEM = 100;

interface Guard {
  /** Where callers reach the agent. Undefined if it has neither a public URL nor an HTTP endpoint. */
  origin?: string;
  invokers: Set<string>;
  routes: AgentRoute[];
}

export type GuardedAgent = Guard & { sighting: Sighting };

/** What the gateway's rule needs to know of each agent. */
@Injectable()
export class GuardedAgents {
  private readonly cache;

  constructor(
    private readonly cards: AgentCards,
    private readonly database: Database,
    caches: Caches,
  ) {
    this.cache = caches.create<Guard>(
      'guards',
      ({ invokers, routes }) => BYTES_AN_ITEM * (2 + invokers.size) + JSON.stringify(routes).length,
    );
  }

  /** Undefined for an agent that is missing, and just the same for one that this caller may not see. */
  find(caller: Caller | undefined, { tenantId = '', slug = '' }: Call['params']): Soon<GuardedAgent | undefined> {
    return andThen(this.cards.sight(caller, tenantId, slug), (sighting) => {
      if (!sighting) return undefined;
      const { id, version } = sighting.agent;
      const guard = this.cache.get(id, version, () => this.load(sighting.tenant.id, id));
      const withSighting = ({ origin, invokers, routes }: Guard) => ({ origin, invokers, routes, sighting });
      return guard instanceof Promise ? guard.then(withSighting, missingIfDeleted) : withSighting(guard);
    });
  }

  private load(tenantId: string, id: string): Promise<Guard> {
    return this.database.asTenant(tenantId, async (tx) => {
      const agent = found(await tx.agent.findUnique({ where: { tenantId, id } }), 'agent');
      const endpoint =
        agent.publicUrl ?? httpEndpointOf(storedCardOf(await revisionOf(tx, agent, { stored: true })).card);
      return {
        origin: endpoint && new URL(endpoint).origin,
        invokers: new Set(agent.invokers),
        routes: routesOf(agent),
      };
    });
  }
}
