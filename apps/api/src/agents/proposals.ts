import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Change } from '../platform/changes/change.js';
import type { Proposal } from '../platform/database/generated/client.js';
import { Problem } from '../platform/errors/problem.js';
import { newId } from '../platform/ids.js';
import { Sealer } from '../platform/sealing/sealer.js';
import type { Edit } from './edit.js';

const MAX_FOR_ONE_AGENT = 10;
/** Room for a proposal for each agent that a tenant may have, and these besides. */
const SPARE = 100;

export type Waiting = Pick<Proposal, 'id' | 'reasons'>;

/** The id that a proposed agent will have, so that its publisher can be told before it exists. */
export const agentIdOf = ({ id }: Pick<Proposal, 'id'>): string => id.replace('apr_', 'agt_');

/** Without the source's header, since a stolen backup would otherwise let its value be guessed. */
const digestOf = (edit: Edit): string =>
  hash('sha256', JSON.stringify(edit.source ? { ...edit, source: { ...edit.source, header: null } } : edit));

/** Edits that wait for an admin. They are sealed, since one may hold a source's secret header. */
@Injectable()
export class Proposals {
  constructor(private readonly sealer: Sealer) {}

  /** Asking again for the same edit, as a pipeline does on each run, gives the proposal that already waits. */
  async file(change: Change, slug: string, edit: Edit, reasons: string[], fromRefresh = false): Promise<Waiting> {
    const { tx, tenantId, tenant, actor, at } = change;
    const json = JSON.stringify(edit);
    const digest = digestOf(edit);
    if (fromRefresh) await this.withdrawRefreshed(change, slug);

    const alike = await tx.proposal.findMany({ where: { tenantId, slug, digest } });
    const same = alike.find((proposal) => JSON.stringify(this.editOf(proposal)) === json);
    if (same) return { id: same.id, reasons: same.reasons };
    const isFull =
      (await tx.proposal.count({ where: { tenantId, slug } })) >= MAX_FOR_ONE_AGENT ||
      (await tx.proposal.count({ where: { tenantId } })) >= tenant.maxAgents + SPARE;
    if (isFull && !fromRefresh)
      throw new Problem('limit_reached', 'Too many changes are waiting. An admin must approve or reject some first.');

    const id = newId('apr');
    const sealed = this.sealer.seal(json, { table: 'proposals', tenantId, id });
    change.record('approval.requested', id, { slug, reasons });
    return tx.proposal.create({
      data: { tenantId, id, slug, sealed, digest, reasons, fromRefresh, actor: actor.id, createdAt: at },
      select: { id: true, reasons: true },
    });
  }

  /** For when the source has moved on from what it proposed. */
  withdrawRefreshed(change: Change, slug: string): Promise<void> {
    return this.withdraw(change, slug, { fromRefresh: true });
  }

  async withdraw(change: Change, slug: string, only: { fromRefresh?: true } = {}): Promise<void> {
    const where = { tenantId: change.tenantId, slug, ...only };
    for (const { id } of await change.tx.proposal.findMany({ where, select: { id: true } }))
      await this.close(change, { id, slug }, 'withdrawn');
  }

  async close(
    change: Change,
    { id, slug }: Pick<Proposal, 'id' | 'slug'>,
    outcome: 'approved' | 'rejected' | 'withdrawn',
  ): Promise<void> {
    await change.tx.proposal.deleteMany({ where: { tenantId: change.tenantId, id } });
    change.record(`approval.${outcome}`, id, { slug });
  }

  editOf({ tenantId, id, sealed }: Proposal): Edit {
    return JSON.parse(this.sealer.open(sealed, { table: 'proposals', tenantId, id })) as Edit;
  }
}
