import { Injectable } from '@nestjs/common';
import { digestOf } from '#a2a-card';
import type { Actor } from '../platform/access/caller.js';
import type { Change } from '../platform/changes/change.js';
import { Changes } from '../platform/changes/changes.js';
import { Settings } from '../platform/config/settings.js';
import { Database, type Transaction } from '../platform/database/database.js';
import { type Agent, Prisma, type Source } from '../platform/database/generated/client.js';
import { found, Problem } from '../platform/errors/problem.js';
import { BATCH_SIZE, takeTurn } from '../platform/jobs/due-work.js';
import { Jobs } from '../platform/jobs/jobs.js';
import { CardFetcher, type Draft, type Found } from '../sources/card-fetcher.js';
import { faultOf, untilRecorded } from '../sources/checks.js';
import { nextCheck } from '../sources/refresh-times.js';
import { findAgent, revisionOf } from './agent-rows.js';
import { AgentSources, fingerprintOf, isSameOffer, sourceOf } from './agent-sources.js';
import { AgentWriter, recordHealth } from './agent-writer.js';
import { holdsOnRefresh } from './approval-rule.js';
import { Proposals } from './proposals.js';

/** About twice what a check of an unchanged source costs. */
const FETCH_GAP_MS = 4;

type Check = Partial<Found> & { error: string | null };

/** Fetches imported cards again. Whatever goes wrong, the last good card stays. */
@Injectable()
export class RefreshingService {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly fetcher: CardFetcher,
    private readonly sources: AgentSources,
    private readonly writer: AgentWriter,
    private readonly proposals: Proposals,
    private readonly settings: Settings,
    jobs: Jobs,
  ) {
    jobs.forEachTenant(
      'refresh-sources',
      (now) => Prisma.sql`SELECT tenant_id FROM sources WHERE due_at <= ${now}`,
      (tenantId) =>
        takeTurn(
          () => this.dueSources(tenantId),
          (source) => this.refresh({ id: 'schedule', tenantId }, source, true),
          FETCH_GAP_MS,
        ),
    );
  }

  /** Unconditional, so that it also gets past a source whose validators are wrong. */
  refreshNow(actor: Actor, slug: string): Promise<void> {
    return untilRecorded(async () => this.refresh(actor, await this.sourceNamed(actor, slug), false));
  }

  private async sourceNamed({ tenantId }: Actor, slug: string): Promise<Source> {
    const source = await this.database.asTenant(tenantId, async (tx) =>
      sourceOf(tx, found(await findAgent(tx, tenantId, slug), 'agent')),
    );
    if (!source) throw new Problem('no_source', 'This agent was not imported. Publish it with a sourceUrl first.');
    return source;
  }

  private dueSources(tenantId: string): Promise<Source[]> {
    const where = { tenantId, dueAt: { lte: new Date() } };
    return this.database.asTenant(
      tenantId,
      (tx) => tx.source.findMany({ where, orderBy: { dueAt: 'asc' }, take: BATCH_SIZE }),
      { paging: true },
    );
  }

  private async refresh(actor: Actor, source: Source, conditional: boolean): Promise<boolean> {
    const { cardUrl, etag, lastModified } = source;
    const before = conditional ? { cardUrl, etag, lastModified } : { cardUrl, etag: null, lastModified: null };
    try {
      const { found: place, draft } = await this.fetcher.fetch(source.url, this.sources.headerOf(source), before);
      return await this.conclude(actor, source, { error: null, ...(draft && place) }, draft);
    } catch (error) {
      return this.conclude(actor, source, { error: faultOf(error) });
    }
  }

  private async conclude(actor: Actor, source: Source, check: Check, draft?: Draft): Promise<boolean> {
    const { tenantId, id } = source;
    // The usual outcome changes nothing that anyone is served, so it need not queue behind the tenant's writes.
    if (!draft && (check.error === null) === (source.error === null)) {
      return this.database.asTenant(tenantId, (tx) => this.note(tx, source, check));
    }
    return this.changes.commit(actor, async (change) => {
      if (!(await this.note(change.tx, source, check))) return false;
      const agent = await this.markHealth(
        change,
        found(await change.tx.agent.findUnique({ where: { tenantId, id } }), 'agent'),
        check,
      );
      if (draft) await this.take(change, agent, source, draft);
      return true;
    });
  }

  /** False if the source was checked, changed or removed during the fetch, which makes this result out of date. */
  private async note(tx: Transaction, { tenantId, id, checkedAt }: Source, check: Check): Promise<boolean> {
    const data = {
      ...check,
      checkedAt: new Date(Math.max(Date.now(), checkedAt.getTime() + 1)),
      dueAt: nextCheck(this.settings.refreshMs),
    };
    return (await tx.source.updateMany({ where: { tenantId, id, checkedAt }, data })).count > 0;
  }

  private async markHealth(change: Change, agent: Agent, { error }: Check): Promise<Agent> {
    const reachable = error === null;
    if (agent.reachable === reachable) return agent;
    const { tenantId, id } = agent;
    recordHealth(change, { ...agent, reachable });
    await change.tx.agent.updateMany({ where: { tenantId, id }, data: { reachable } });
    return { ...agent, reachable };
  }

  private async take(
    change: Change,
    agent: Agent,
    { tenantId, id, fingerprint: last }: Source,
    draft: Draft,
  ): Promise<void> {
    const plan = await this.writer.plan(change, agent.slug, agent, { draft });
    const fingerprint = fingerprintOf(draft, plan.verdict ?? {});
    if (fingerprint === last) return;
    await change.tx.source.updateMany({ where: { tenantId, id }, data: { fingerprint } });
    if (isSameOffer(fingerprint, last) && (await this.wasTurnedDown(change, agent, draft))) return;

    const reasons = await holdsOnRefresh(change, plan);
    await this.proposals.withdrawRefreshed(change, agent.slug);
    await (reasons.length
      ? this.proposals.file(change, agent.slug, plan.edit, reasons, true)
      : this.writer.apply(change, plan));
  }

  /** A card that is neither live nor waiting was rolled back or rejected, and a change of pinned keys does not undo that. */
  private async wasTurnedDown({ tx, tenantId }: Change, agent: Agent, { stored }: Draft): Promise<boolean> {
    const { digest } = await revisionOf(tx, agent, { digest: true });
    const where = { tenantId, slug: agent.slug, fromRefresh: true };
    return digest !== digestOf(stored) && (await tx.proposal.count({ where })) === 0;
  }
}
