import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { storedCardOf } from '../agents/agents.dto.js';
import { AgentIndex, type IndexedAgent } from '../discovery/agent-index.js';
import { type Audience, type Disclosure, disclosureOf } from '../discovery/visibility.js';
import { Settings } from '../platform/config/settings.js';
import { Caches } from '../platform/freshness/caches.js';
import type { TenantState } from '../platform/freshness/tenant-state.js';
import type { Soon } from '../platform/soon.js';
import { type Entry, entryOf } from './entry.js';
import { StoredCards } from './stored-cards.js';

const OBJECT_BYTES = 600;

interface Listed {
  agent: IndexedAgent;
  shown: Disclosure;
  entry: Entry;
  bytes: number;
}

/** By agent id, in the order of the slugs. */
export type Listing = Map<string, Listed>;

const bytesOf = (listing: Listing): number => [...listing.values()].reduce((total, { bytes }) => total + bytes, 0);

/** A tenant's entries as one audience sees them. A change reads only the cards that changed. */
@Injectable()
export class CatalogEntries {
  private readonly cache;

  constructor(
    private readonly index: AgentIndex,
    private readonly cards: StoredCards,
    private readonly settings: Settings,
    caches: Caches,
  ) {
    this.cache = caches.create('catalogEntries', bytesOf);
  }

  of(tenant: TenantState, audience: Audience): Soon<Listing> {
    return this.cache.get(tenant.id + audience, tenant.agentsVersion, (outdated) =>
      this.build(tenant, audience, outdated?.value),
    );
  }

  private async build(tenant: TenantState, audience: Audience, before?: Listing): Promise<Listing> {
    const visible = [...new Set((await this.index.of(tenant)).values())]
      .map((agent) => ({ agent, shown: disclosureOf(audience, agent) }))
      .filter(({ shown }) => shown !== 'hidden')
      .sort((one, other) => (one.agent.slug < other.agent.slug ? -1 : 1));
    const kept = ({ id, version }: IndexedAgent) => {
      const listed = before?.get(id);
      return listed?.agent.version === version ? listed : undefined;
    };

    const read: Listing = new Map();
    const changed = visible.filter(({ agent }) => !kept(agent));
    for await (const batch of this.cards.inBatches(tenant.id, changed)) {
      for (const { agent, shown, stored, createdAt } of batch) {
        const subject = { tenantId: tenant.id, agent, createdAt, card: storedCardOf({ stored }).card };
        const entry = entryOf(this.settings.publicUrl, subject, shown);
        read.set(agent.id, { agent, shown, entry, bytes: OBJECT_BYTES + JSON.stringify(entry).length });
        await nextTurn();
      }
    }
    const current = visible.flatMap(({ agent }) => kept(agent) ?? read.get(agent.id) ?? []);
    return new Map(current.map((listed) => [listed.agent.id, listed]));
  }
}
