import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { digestOf, type PublisherSignature } from '#a2a-card';
import type { Change } from '../platform/changes/change.js';
import type { Agent } from '../platform/database/generated/client.js';
import { found } from '../platform/errors/problem.js';
import { newId } from '../platform/ids.js';
import { forAudit } from '../platform/outbound/url-field.js';
import { revisionOf } from './agent-rows.js';
import { gatewaySettingsOf, routesOf, settingsOf } from './agent-settings.js';
import { AgentSources, fingerprintOf, sourceOf } from './agent-sources.js';
import type { Edit } from './edit.js';
import { listingOf, totalsAfter } from './listing.js';
import { Proposals } from './proposals.js';
import { judgePublisherSignature } from './publisher-signature.js';
import { writeSearchEntry } from './search-entry.js';

/** What an edit comes to, before anything is written. */
export interface Plan {
  edit: Edit;
  live: Agent | null;
  next: Agent;
  verdict?: PublisherSignature;
  revises: boolean;
  movesSource: boolean;
  totals: ReturnType<typeof totalsAfter>;
}

/** An agent's state as its events record it. The change feed and pinned revisions read these. */
const audited = (agent: Agent) => ({
  revision: agent.revision,
  a2aVisibility: agent.visibility,
  publicCard: agent.publicCard,
  ...gatewaySettingsOf(agent),
});

export function recordHealth(change: Change, agent: Agent): void {
  const state = audited(agent);
  change.record(agent.reachable ? 'agent.reachable' : 'agent.unreachable', agent.id, {
    slug: agent.slug,
    ...state,
    before: state,
  });
}

export const changesNothing = ({ edit, live, next, movesSource }: Plan): boolean =>
  live !== null && !edit.remove && !movesSource && isDeepStrictEqual(audited(live), audited(next));

/** The only code that writes agents. A changed card becomes a new, immutable revision. */
@Injectable()
export class AgentWriter {
  constructor(
    private readonly sources: AgentSources,
    private readonly proposals: Proposals,
  ) {}

  async plan(change: Change, slug: string, live: Agent | null, edit: Edit, idIfNew = newId('agt')): Promise<Plan> {
    const { tenantId, at } = change;
    const { draft, source } = edit;
    const fresh = {
      tenantId,
      id: idIfNew,
      slug,
      revision: 0,
      version: 0,
      reachable: null,
      createdAt: at,
      updatedAt: at,
    };
    const base = draft ? { ...(live ?? fresh), ...listingOf(draft.stored.card) } : found(live, 'agent');

    const verdict = draft && (await judgePublisherSignature(change, draft));
    const revises =
      draft !== undefined && !(live && (await this.holdsAlready(change, live, digestOf(draft.stored), verdict)));
    const next = {
      ...base,
      ...settingsOf(edit.settings ?? {}, live),
      revision: base.revision + Number(revises),
      reachable: source === undefined ? base.reachable : source && true,
    };
    const [agents, listingBytes] = edit.remove ? [0, 0] : [1, next.listingBytes];
    const totals = totalsAfter(change.tenant, {
      agents: agents - Number(live !== null),
      listingBytes: listingBytes - (live?.listingBytes ?? 0),
    });
    return { edit, live, next, verdict, revises, totals, movesSource: await this.movesSource(change, live, edit) };
  }

  async apply(change: Change, plan: Plan): Promise<Agent> {
    const { edit, live, next, verdict = {} } = plan;
    const { tx, tenantId } = change;
    change.editTenant(plan.totals);
    if (edit.remove) {
      await tx.agent.deleteMany({ where: { tenantId, id: next.id } });
      await this.proposals.withdraw(change, next.slug);
      change.record('agent.deleted', next.id, { slug: next.slug, before: audited(next) });
      return next;
    }

    const agent =
      live && changesNothing(plan) && live.reachable === next.reachable ? live : await this.save(change, plan);
    if (live?.reachable === false && agent.reachable) recordHealth(change, agent);
    if (plan.revises) await this.revise(change, agent, plan);
    if (edit.source && edit.draft)
      await this.sources.link(change, agent.id, edit.source, fingerprintOf(edit.draft, verdict));
    else if (plan.movesSource) await this.sources.unlink(change, agent.id);
    // What the old source offered is beside the point now.
    if (plan.movesSource || edit.source) await this.proposals.withdrawRefreshed(change, agent.slug);
    return agent;
  }

  /** The same card under another verdict is a new revision, since each revision records its verdict. */
  private async holdsAlready({ tx }: Change, live: Agent, digest: string, verdict: unknown): Promise<boolean> {
    const held = await revisionOf(tx, live, { digest: true, publisherSignature: true });
    return held.digest === digest && isDeepStrictEqual(held.publisherSignature, verdict);
  }

  private async movesSource({ tx }: Change, live: Agent | null, { source }: Edit): Promise<boolean> {
    if (source === undefined) return false;
    const held = live && (await sourceOf(tx, live));
    return !isDeepStrictEqual(held && [held.url, this.sources.headerOf(held)], source && [source.url, source.header]);
  }

  private async save(change: Change, { edit, live, next, movesSource }: Plan): Promise<Agent> {
    const details = {
      slug: next.slug,
      ...audited(next),
      ...(movesSource && { sourceUrl: edit.source ? forAudit(edit.source.url) : null }),
      ...(live && { before: audited(live) }),
    };
    const version = change.record(live ? 'agent.updated' : 'agent.created', next.id, details);
    const agent = { ...next, routes: routesOf(next), updatedAt: change.at, version };
    const { tenantId, id, slug, ...edits } = agent;
    await (live
      ? change.tx.agent.updateMany({ where: { tenantId, id }, data: edits })
      : change.tx.agent.create({ data: agent, select: { id: true } }));
    return agent;
  }

  private async revise(
    { tx, tenantId, actor, at }: Change,
    { id, revision }: Agent,
    { edit: { draft }, verdict }: Plan,
  ): Promise<void> {
    if (!draft || !verdict) return;
    await writeSearchEntry(tx, tenantId, id, draft.stored.card);
    const texts = {
      stored: JSON.stringify(draft.stored),
      adjustments: JSON.stringify(draft.adjustments),
      source: draft.text,
    };
    await tx.revision.create({
      select: { revision: true },
      data: {
        tenantId,
        agentId: id,
        revision,
        ...texts,
        digest: digestOf(draft.stored),
        publisherSignature: verdict,
        actor: actor.id,
        createdAt: at,
      },
    });
  }
}
