import { Injectable } from '@nestjs/common';
import type { CardForm } from '#a2a-card';
import { revisionOf } from '../agents/agent-rows.js';
import { Keyrings } from '../keys/keyrings.js';
import type { Caller } from '../platform/access/caller.js';
import { Settings } from '../platform/config/settings.js';
import { Database } from '../platform/database/database.js';
import { Problem } from '../platform/errors/problem.js';
import { Caches } from '../platform/freshness/caches.js';
import { TenantDirectory } from '../platform/freshness/tenant-directory.js';
import type { TenantState } from '../platform/freshness/tenant-state.js';
import type { PreparedAnswer } from '../platform/http/prepared-answer.js';
import { andThen, type Soon } from '../platform/soon.js';
import { AgentIndex, type IndexedAgent } from './agent-index.js';
import { toJsonBytes } from './render/json-bytes.js';
import { Renderer } from './render/renderer.js';
import { audienceOf, type CardView, disclosureOf, showsCard } from './visibility.js';

type Wrapping = 'bare' | 'envelope';

/** An agent whose card some caller may see, and how much of it. */
export interface Sighting {
  tenant: TenantState;
  agent: IndexedAgent;
  view: CardView;
}

/** The agent was deleted after the index named it, so it must look like any missing one. */
export function missingIfDeleted(error: unknown): undefined {
  if (error instanceof Problem && error.code === 'not_found') return undefined;
  throw error;
}

/** Each agent's signed card, for each view of it. */
@Injectable()
export class AgentCards {
  private readonly cache;

  constructor(
    private readonly directory: TenantDirectory,
    private readonly index: AgentIndex,
    private readonly keyrings: Keyrings,
    private readonly database: Database,
    private readonly renderer: Renderer,
    private readonly settings: Settings,
    caches: Caches,
  ) {
    this.cache = caches.create<PreparedAnswer>('cards', (answer) => answer.bytes);
  }

  /** Undefined for an agent that is missing, and just the same for one that this caller may not see. */
  sight(caller: Caller | undefined, tenantId: string, slugOrId: string): Soon<Sighting | undefined> {
    const tenant = this.directory.findActive(tenantId);
    if (!tenant) return undefined;
    return andThen(this.index.of(tenant), (agents) => {
      const agent = agents.get(slugOrId);
      if (!agent) return undefined;
      const view = disclosureOf(audienceOf(caller, tenant.id), agent);
      return showsCard(view) ? { tenant, agent, view } : undefined;
    });
  }

  find(
    caller: Caller | undefined,
    tenantId: string,
    slugOrId: string,
    form: CardForm,
    wrapping: Wrapping,
  ): Soon<PreparedAnswer | undefined> {
    return andThen(
      this.sight(caller, tenantId, slugOrId),
      (sighting) => sighting && this.cardOf(sighting, form, wrapping),
    );
  }

  cardOf(sighting: Sighting, form: CardForm, wrapping: Wrapping): Soon<PreparedAnswer | undefined> {
    const { tenant, agent, view } = sighting;
    // A sum, because the index may be ahead of the tenant's state: the larger of the two could hide a key change.
    const version = agent.version + tenant.signingVersion;
    const card = this.cache.get(agent.id + view + form + wrapping, version, () => this.build(sighting, form, wrapping));
    return card instanceof Promise ? card.catch(missingIfDeleted) : card;
  }

  private async build({ tenant, agent, view }: Sighting, form: CardForm, wrapping: Wrapping): Promise<PreparedAnswer> {
    const tenantId = tenant.id;
    const issuer = this.settings.publicUrl;
    const { signer, signingSince, publicExtensions } = await this.keyrings.of(tenant);
    const { stored } = await this.database.asTenant(tenantId, (tx) =>
      revisionOf(tx, { tenantId, ...agent }, { stored: true }),
    );

    const claims = { iss: issuer, sub: agent.id, tenantId, slug: agent.slug };
    const signedAt = new Date(Math.max(agent.updatedAt, signingSince.getTime()));
    const envelope = wrapping === 'envelope' ? { claims, signedAt } : undefined;
    const gateway = agent.publicUrl ? { publicUrl: agent.publicUrl, issuer } : undefined;
    const input = { stored: toJsonBytes(stored), view, form, publicExtensions, signer, gateway, envelope };
    return this.renderer.prepare({ name: 'agentCard', input }, input.stored);
  }
}
