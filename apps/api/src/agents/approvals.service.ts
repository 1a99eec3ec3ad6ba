import { Injectable } from '@nestjs/common';
import { type Static, Type } from '@sinclair/typebox';
import { risksOf } from '#a2a-card';
import type { Actor } from '../platform/access/caller.js';
import { Changes } from '../platform/changes/changes.js';
import { Database, type Transaction } from '../platform/database/database.js';
import type { Proposal } from '../platform/database/generated/client.js';
import { found } from '../platform/errors/problem.js';
import { type PageQuery, readPageBy } from '../platform/http/paging.js';
import { JsonObject, NextCursor, Nullable, Timestamp } from '../platform/http/schemas.js';
import { findAgent, revisionOf } from './agent-rows.js';
import { AgentWriter } from './agent-writer.js';
import { Card, CardChanges, storedCardOf } from './agents.dto.js';
import { describe, type Outcome, preview } from './outcome.js';
import { assertPreconditions, type Preconditions } from './preconditions.js';
import { agentIdOf, Proposals } from './proposals.js';

const HEAD = { id: true, slug: true, reasons: true, actor: true, createdAt: true } as const;

const ApprovalSummary = Type.Object({
  id: Type.String(),
  slug: Type.String(),
  reasons: Type.Array(Type.String()),
  actor: Type.String(),
  createdAt: Timestamp,
});
export const ApprovalPage = Type.Object({ approvals: Type.Array(ApprovalSummary), nextCursor: NextCursor });
export const Approval = Type.Object({
  ...ApprovalSummary.properties,
  card: Type.Optional(Card),
  changes: Type.Optional(CardChanges),
  risks: Type.Array(Type.String(), { description: 'What the card could do to callers who trust the live one.' }),
  settings: Type.Optional(JsonObject('The settings that would be set.')),
  sourceUrl: Type.Optional(Nullable(Type.String())),
  deletesAgent: Type.Boolean(),
});

const findProposal = async (tx: Transaction, tenantId: string, id: string): Promise<Proposal> =>
  found(await tx.proposal.findUnique({ where: { tenantId, id } }), 'waiting change');

/** An admin's side of approval. A proposal never changes, so its id names exactly what was reviewed. */
@Injectable()
export class ApprovalsService {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly proposals: Proposals,
    private readonly writer: AgentWriter,
  ) {}

  async list({ tenantId }: Actor, query: PageQuery): Promise<Static<typeof ApprovalPage>> {
    const { rows, nextCursor } = await this.database.asTenant(tenantId, (tx) =>
      readPageBy('id', 'asc', query, (pageOf) => tx.proposal.findMany({ ...pageOf({ tenantId }), select: HEAD })),
    );
    return { approvals: rows, nextCursor };
  }

  read({ tenantId }: Actor, id: string): Promise<Static<typeof Approval>> {
    return this.database.asTenant(tenantId, async (tx) => {
      const proposal = await findProposal(tx, tenantId, id);
      const { slug, reasons, actor, createdAt } = proposal;
      const { draft, settings, source, remove } = this.proposals.editOf(proposal);
      const live = await findAgent(tx, tenantId, slug);
      const shown = await preview(tx, live, draft);
      const before = live && draft && storedCardOf(await revisionOf(tx, live, { stored: true }));
      return {
        id,
        slug,
        reasons,
        actor,
        createdAt,
        ...shown,
        risks: before ? risksOf(before.card, draft.stored.card) : [],
        settings,
        sourceUrl: source && source.url,
        deletesAgent: remove === true,
      };
    });
  }

  /** The conditions are about the agent, whose settings may have changed since the review. */
  approve(actor: Actor, id: string, conditions: Preconditions): Promise<Outcome['body']> {
    return this.changes.commit(actor, async (change) => {
      const { tx, tenantId } = change;
      const proposal = await findProposal(tx, tenantId, id);
      const live = await findAgent(tx, tenantId, proposal.slug);
      assertPreconditions(conditions, live);
      const plan = await this.writer.plan(
        change,
        proposal.slug,
        live,
        this.proposals.editOf(proposal),
        agentIdOf(proposal),
      );
      const body = await describe(tx, plan.next, plan);
      await this.proposals.close(change, proposal, 'approved');
      return { ...body, updatedAt: (await this.writer.apply(change, plan)).updatedAt };
    });
  }

  reject(actor: Actor, id: string): Promise<void> {
    return this.changes.commit(actor, async (change) =>
      this.proposals.close(change, await findProposal(change.tx, actor.tenantId, id), 'rejected'),
    );
  }
}
