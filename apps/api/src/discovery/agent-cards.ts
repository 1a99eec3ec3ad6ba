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
import { PastRevisions } from './past-revisions.js';
import { toJsonBytes } from './render/json-bytes.js';
import { Renderer } from './render/renderer.js';
import type { CardAsked } from './request-headers.js';
import { type Audience, audienceOf, type CardView, disclosureOf, pastDisclosureOf, showsCard } from './visibility.js';

type Wrapping = 'bare' | 'envelope';

/** An agent whose card some caller may see, and how much of it. */
export interface Sighting {
  tenant: TenantState;
  agent: IndexedAgent;
  audience: Audience;
  view: CardView;
  /** Set when `agent` describes an earlier revision. */
  past?: true;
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
    private readonly past: PastRevisions,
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
      const audience = audienceOf(caller, tenant.id);
      const view = disclosureOf(audience, agent);
      return showsCard(view) ? { tenant, agent, audience, view } : undefined;
    });
  }

  find(
    caller: Caller | undefined,
    tenantId: string,
    slugOrId: string,
    asked: CardAsked,
    wrapping: Wrapping,
  ): Soon<PreparedAnswer | undefined> {
    return andThen(
      this.sight(caller, tenantId, slugOrId),
      (sighting) => sighting && this.cardOf(sighting, asked, wrapping),
    );
  }

  cardOf(sighting: Sighting, { form, revision }: CardAsked, wrapping: Wrapping): Soon<PreparedAnswer | undefined> {
    if (revision === undefined || revision === sighting.agent.revision) return this.prepared(sighting, form, wrapping);
    return andThen(this.asItWas(sighting, revision), (past) => past && this.prepared(past, form, wrapping));
  }

  private asItWas({ tenant, agent, audience }: Sighting, revision: number): Soon<Sighting | undefined> {
    if (revision > agent.revision) return undefined;
    return andThen(this.past.exposuresOf(tenant.id, agent.id, revision), (exposures) => {
      const view = pastDisclosureOf(audience, agent, exposures);
      // A revision that was behind a gateway stays behind it, or it would now name its upstream.
      const shown = exposures.find((exposure) => exposure.publicUrl && showsCard(disclosureOf(audience, exposure)));
      const publicUrl = agent.publicUrl ?? shown?.publicUrl ?? null;
      return showsCard(view)
        ? { tenant, agent: { ...agent, revision, publicUrl }, audience, view, past: true }
        : undefined;
    });
  }

  private prepared(sighting: Sighting, form: CardForm, wrapping: Wrapping): Soon<PreparedAnswer | undefined> {
    const { tenant, agent, view, past } = sighting;
    const name = past ? `${agent.id}/${agent.revision}` : agent.id;
    // A sum, because the index may be ahead of the tenant's state: the larger of the two could hide a key change.
    const version = agent.version + tenant.signingVersion;
    const card = this.cache.get(name + view + form + wrapping, version, () => this.build(sighting, form, wrapping));
    return card instanceof Promise ? card.catch(missingIfDeleted) : card;
  }

  private async build(
    { tenant, agent, view, past }: Sighting,
    form: CardForm,
    wrapping: Wrapping,
  ): Promise<PreparedAnswer> {
    const tenantId = tenant.id;
    const issuer = this.settings.publicUrl;
    const { signer, signingSince, ...keyring } = await this.keyrings.of(tenant);
    // The tenant's list may have grown since an earlier revision was public.
    const publicExtensions = past ? [] : keyring.publicExtensions;
    const { stored } = await this.database.asTenant(tenantId, (tx) =>
      revisionOf(tx, { tenantId, ...agent }, { stored: true }),
    );

    const claims = { iss: issuer, sub: agent.id, tenantId, slug: agent.slug, revision: agent.revision };
    const signedAt = new Date(Math.max(agent.updatedAt, signingSince.getTime()));
    const envelope = wrapping === 'envelope' ? { claims, signedAt } : undefined;
    const gateway = agent.publicUrl ? { publicUrl: agent.publicUrl, issuer } : undefined;
    const input = {
      slug: agent.slug,
      stored: toJsonBytes(stored),
      view,
      form,
      publicExtensions,
      signer,
      gateway,
      envelope,
    };
    return this.renderer.prepare(tenantId, { name: 'agentCard', input }, input.stored);
  }
}
