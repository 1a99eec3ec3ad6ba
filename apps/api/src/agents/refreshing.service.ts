import { Injectable } from '@nestjs/common';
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
import { nextCheck } from '../sources/refresh-times.js';
import { findAgent } from './agent-rows.js';
import { AgentSources, fingerprintOf, sourceOf } from './agent-sources.js';
import { AgentWriter, audited } from './agent-writer.js';
import { holdsOnRefresh } from './approval-rule.js';
import { Proposals } from './proposals.js';

const MAX_ERROR_LENGTH = 2000;

type Check = Partial<Found> & { error: string | null };

/** A source's own fault. Anything else, such as the database being away, says nothing of its health. */
function faultOf(error: unknown): string {
  if (!(error instanceof Problem) || error.status >= 500) throw error;
  return error.message.slice(0, MAX_ERROR_LENGTH).toWellFormed().replaceAll('\0', '');
}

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
        ),
    );
  }

  /** Unconditional, so that a card is also judged again after the tenant's pinned keys changed. */
  async refreshNow(actor: Actor, slug: string): Promise<void> {
    const { tenantId } = actor;
    const source = await this.database.asTenant(tenantId, async (tx) =>
      sourceOf(tx, found(await findAgent(tx, tenantId, slug), 'agent')),
    );
    if (!source) throw new Problem('no_source', 'This agent was not imported. Publish it with a sourceUrl first.');
    await this.refresh(actor, source, false);
  }

  private dueSources(tenantId: string): Promise<Source[]> {
    const where = { tenantId, dueAt: { lte: new Date() } };
    return this.database.asTenant(
      tenantId,
      (tx) => tx.source.findMany({ where, orderBy: { dueAt: 'asc' }, take: BATCH_SIZE }),
      { paging: true },
    );
  }

  private async refresh(actor: Actor, source: Source, conditional: boolean): Promise<void> {
    const { cardUrl, etag, lastModified } = source;
    const before = conditional ? { cardUrl, etag, lastModified } : { cardUrl, etag: null, lastModified: null };
    try {
      const { found: place, draft } = await this.fetcher.fetch(source.url, this.sources.headerOf(source), before);
      await this.conclude(actor, source, { error: null, ...place }, draft);
    } catch (error) {
      await this.conclude(actor, source, { error: faultOf(error) });
    }
  }

  private async conclude(actor: Actor, source: Source, check: Check, draft?: Draft): Promise<void> {
    const { tenantId, id } = source;
    // The usual outcome changes nothing that anyone is served, so it need not queue behind the tenant's writes.
    if (!draft && (check.error === null) === (source.error === null)) {
      await this.database.asTenant(tenantId, (tx) => this.note(tx, source, check));
      return;
    }
    await this.changes.commit(actor, async (change) => {
      if (!(await this.note(change.tx, source, check))) return;
      const agent = await this.markHealth(
        change,
        found(await change.tx.agent.findUnique({ where: { tenantId, id } }), 'agent'),
        check,
      );
      if (draft) await this.take(change, agent, source, draft);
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
    const { tenantId, id, slug } = agent;
    change.record(reachable ? 'agent.reachable' : 'agent.unreachable', id, {
      slug,
      ...audited(agent),
      before: audited(agent),
    });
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

    const reasons = await holdsOnRefresh(change, plan);
    await this.proposals.withdrawRefreshed(change, agent.slug);
    await (reasons.length
      ? this.proposals.file(change, agent.slug, plan.edit, reasons, true)
      : this.writer.apply(change, plan));
  }
}
