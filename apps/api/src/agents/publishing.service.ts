import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { Static } from '@sinclair/typebox';
import { diffCards, digestOf, type PublisherSignature, readCard } from '#a2a-card';
import type { Actor } from '../platform/access/caller.js';
import type { Change } from '../platform/changes/change.js';
import { Changes } from '../platform/changes/changes.js';
import { Settings } from '../platform/config/settings.js';
import type { Agent } from '../platform/database/generated/client.js';
import { fieldProblem, found } from '../platform/errors/problem.js';
import { newId } from '../platform/ids.js';
import { findAgent, revisionOf } from './agent-rows.js';
import { type AgentSettings, gatewaySettingsOf, routesOf, settingsOf } from './agent-settings.js';
import { type Publication, type Published, readingOf, storedCardOf, toAgent } from './agents.dto.js';
import { account, listingOf } from './listing.js';
import { assertPreconditions, etagOf, type Preconditions } from './preconditions.js';
import { judgePublisherSignature } from './publisher-signature.js';
import { readOrRefuse } from './refusals.js';

const SLUG = /^[a-z0-9][a-z0-9-]{0,62}$/;
const SLUG_RULE = 'must be 1 to 63 lower-case letters, digits and hyphens, and not start with a hyphen.';

interface Target {
  actor: Actor;
  slug: string;
  conditions: Preconditions;
}

export interface Outcome {
  body: Static<typeof Published>;
  created?: boolean;
  /** Absent in a dry run. */
  etag?: string;
}

/** Writes agents. A changed card becomes a new, immutable revision. */
@Injectable()
export class PublishingService {
  constructor(
    private readonly changes: Changes,
    private readonly settings: Settings,
  ) {}

  async publish(
    { actor, slug, conditions }: Target,
    wanted: Publication,
    source: string,
    dryRun: boolean,
  ): Promise<Outcome> {
    if (!SLUG.test(slug)) throw fieldProblem('invalid_request', [{ path: 'slug', message: SLUG_RULE }]);
    this.assertRoutesAllowed(wanted);
    const { stored, adjustments } = await readOrRefuse('invalid_card', () => readCard(wanted.card));
    const digest = digestOf(stored);
    const listing = listingOf(stored.card);

    return this.changes.commit(actor, async (change) => {
      const { tx, tenantId, at } = change;
      const live = await findAgent(tx, tenantId, slug);
      assertPreconditions(conditions, live);
      const publisherSignature = await judgePublisherSignature(change, wanted.card);
      const revised = !live || !(await this.holdsAlready(change, live, digest, publisherSignature));
      account(change, { agents: live ? 0 : 1, listingBytes: listing.listingBytes - (live?.listingBytes ?? 0) });

      const next: Agent = {
        ...(live ?? { tenantId, id: newId('agt'), slug, version: 0, createdAt: at, updatedAt: at }),
        ...listing,
        ...settingsOf(wanted, live),
        revision: (live?.revision ?? 0) + Number(revised),
      };
      if (dryRun) {
        const changes = diffCards(
          live ? storedCardOf(await revisionOf(tx, live, { stored: true })) : undefined,
          stored,
        );
        return {
          body: { ...toAgent(next), adjustments, publisherSignature, dryRun, card: stored.card, changes },
        };
      }

      const agent = await this.save(change, live, next);
      if (revised) {
        const texts = { stored: JSON.stringify(stored), adjustments: JSON.stringify(adjustments), source };
        await tx.revision.create({
          select: { revision: true },
          data: {
            tenantId,
            agentId: agent.id,
            revision: agent.revision,
            ...texts,
            digest,
            publisherSignature,
            actor: actor.id,
            createdAt: at,
          },
        });
      }
      return {
        body: { ...toAgent(agent), adjustments, publisherSignature },
        created: !live,
        etag: etagOf(agent),
      };
    });
  }

  configure(target: Target, wanted: AgentSettings): Promise<Outcome> {
    this.assertRoutesAllowed(wanted);
    return this.withLiveAgent(target, async (change, live) => {
      const agent = await this.save(change, live, { ...live, ...settingsOf(wanted, live) });
      const revision = await revisionOf(change.tx, agent, { adjustments: true, publisherSignature: true });
      return { body: { ...toAgent(agent), ...readingOf(revision) }, etag: etagOf(agent) };
    });
  }

  delete(target: Target): Promise<void> {
    return this.withLiveAgent(target, async (change, { tenantId, id, slug, listingBytes }) => {
      await change.tx.agent.deleteMany({ where: { tenantId, id } });
      account(change, { agents: -1, listingBytes: -listingBytes });
      change.record('agent.deleted', id, { slug });
    });
  }

  private assertRoutesAllowed({ routes }: AgentSettings): void {
    if (!routes?.length || this.settings.routesEnabled) return;
    throw fieldProblem('invalid_request', [
      { path: 'routes', message: 'can be declared only when the operator sets FLEETCARD_ROUTES_ENABLED.' },
    ]);
  }

  private withLiveAgent<T>(
    { actor, slug, conditions }: Target,
    work: (change: Change, live: Agent) => Promise<T>,
  ): Promise<T> {
    return this.changes.commit(actor, async (change) => {
      const live = found(await findAgent(change.tx, actor.tenantId, slug), 'agent');
      assertPreconditions(conditions, live);
      return work(change, live);
    });
  }

  /** The same card under another verdict is a new revision, since each revision records its verdict. */
  private async holdsAlready(
    { tx }: Change,
    live: Agent,
    digest: string,
    verdict: PublisherSignature,
  ): Promise<boolean> {
    const held = await revisionOf(tx, live, { digest: true, publisherSignature: true });
    return held.digest === digest && isDeepStrictEqual(held.publisherSignature, verdict);
  }

  private async save(change: Change, live: Agent | null, next: Agent): Promise<Agent> {
    const audited = (agent: Agent) => ({
      revision: agent.revision,
      a2aVisibility: agent.visibility,
      publicCard: agent.publicCard,
      ...gatewaySettingsOf(agent),
    });
    if (live && isDeepStrictEqual(audited(live), audited(next))) return live;

    const details = { slug: next.slug, ...audited(next), ...(live && { before: audited(live) }) };
    const agent = {
      ...next,
      routes: routesOf(next),
      updatedAt: change.at,
      version: change.record(live ? 'agent.updated' : 'agent.created', next.id, details),
    };
    const { tenantId, id, slug, ...edits } = agent;
    await (live
      ? change.tx.agent.updateMany({ where: { tenantId, id }, data: edits })
      : change.tx.agent.create({ data: agent, select: { id: true } }));
    return agent;
  }
}
