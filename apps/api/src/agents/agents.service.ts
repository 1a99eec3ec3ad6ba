import { Injectable } from '@nestjs/common';
import type { Static } from '@sinclair/typebox';
import { diffCards } from '#a2a-card';
import type { Actor } from '../platform/access/caller.js';
import { anyContaining } from '../platform/database/containing.js';
import { Database, type Transaction } from '../platform/database/database.js';
import type { Agent as AgentRow } from '../platform/database/generated/client.js';
import { found, notFound } from '../platform/errors/problem.js';
import { type CountdownQuery, readPageBy } from '../platform/http/paging.js';
import { findAgent, revisionOf } from './agent-rows.js';
import { sourceOf, toSource } from './agent-sources.js';
import {
  type Agent,
  type AgentPage,
  type AgentQuery,
  type Diff,
  type DiffQuery,
  readingOf,
  type Revision,
  type RevisionPage,
  storedCardOf,
  toAgent,
  toAgentSummary,
  toRevisionSummary,
} from './agents.dto.js';
import { etagOf } from './preconditions.js';

const AGENT_HEAD = {
  id: true,
  slug: true,
  name: true,
  revision: true,
  visibility: true,
  publicCard: true,
  reachable: true,
  createdAt: true,
  updatedAt: true,
};
const REVISION_HEAD = { revision: true, digest: true, publisherSignature: true, actor: true, createdAt: true } as const;
const REVISION_WITH_CARD = { ...REVISION_HEAD, stored: true, adjustments: true } as const;

/** What a tenant's own admins and publishers read: every agent, hidden or not, and its history. */
@Injectable()
export class AgentsService {
  constructor(private readonly database: Database) {}

  async list({ tenantId }: Actor, query: AgentQuery): Promise<Static<typeof AgentPage>> {
    const where = {
      tenantId,
      visibility: query.a2aVisibility,
      reachable: query.reachable ? query.reachable === 'true' : undefined,
      OR: anyContaining(query.q, ['slug', 'name', 'description']),
    };
    const { rows, nextCursor } = await this.database.asTenant(
      tenantId,
      (tx) => readPageBy('slug', 'asc', query, (pageOf) => tx.agent.findMany({ ...pageOf(where), select: AGENT_HEAD })),
      { paging: true },
    );
    return { agents: rows.map(toAgentSummary), nextCursor };
  }

  read(actor: Actor, slug: string): Promise<{ body: Static<typeof Agent>; etag: string }> {
    return this.withAgent(actor, slug, async (tx, agent) => {
      const live = await revisionOf(tx, agent, REVISION_WITH_CARD);
      const source = await sourceOf(tx, agent);
      const approvals = await tx.proposal.findMany({
        where: { tenantId: agent.tenantId, slug },
        select: { id: true, reasons: true },
        orderBy: { id: 'asc' },
      });
      const body = {
        ...toAgent(agent),
        ...readingOf(live),
        card: storedCardOf(live).card,
        source: source ? toSource(source) : undefined,
        approvals,
      };
      return { body, etag: etagOf(agent) };
    });
  }

  source(actor: Actor, slug: string): Promise<string> {
    return this.withAgent(actor, slug, async (tx, agent) => (await revisionOf(tx, agent, { source: true })).source);
  }

  listRevisions(actor: Actor, slug: string, query: CountdownQuery): Promise<Static<typeof RevisionPage>> {
    return this.withAgent(actor, slug, async (tx, { tenantId, id: agentId }) => {
      const { rows, nextCursor } = await readPageBy('revision', 'desc', query, (pageOf) =>
        tx.revision.findMany({ ...pageOf({ tenantId, agentId }), select: REVISION_HEAD }),
      );
      return { revisions: rows.map(toRevisionSummary), nextCursor };
    });
  }

  readRevision(actor: Actor, slug: string, number: string): Promise<Static<typeof Revision>> {
    if (!/^\d{1,9}$/.test(number)) throw notFound('revision');
    return this.withAgent(actor, slug, async (tx, agent) => {
      const row = await revisionOf(tx, { ...agent, revision: Number(number) }, REVISION_WITH_CARD);
      return { ...toRevisionSummary(row), ...readingOf(row), card: storedCardOf(row).card };
    });
  }

  /** Revision 1 is compared with nothing, which `from: 0` stands for. */
  diff(actor: Actor, slug: string, query: DiffQuery): Promise<Static<typeof Diff>> {
    return this.withAgent(actor, slug, async (tx, agent) => {
      const cardAt = async (revision: number) =>
        storedCardOf(await revisionOf(tx, { ...agent, revision }, { stored: true }));
      const to = Number(query.to ?? agent.revision);
      const from = Number(query.from ?? to - 1);
      const changes = diffCards(from ? await cardAt(from) : undefined, await cardAt(to));
      return { from, to, breaking: changes.some(({ breaking }) => breaking), changes };
    });
  }

  private withAgent<T>(
    { tenantId }: Actor,
    slug: string,
    read: (tx: Transaction, agent: AgentRow) => Promise<T>,
  ): Promise<T> {
    return this.database.asTenant(tenantId, async (tx) =>
      read(tx, found(await findAgent(tx, tenantId, slug), 'agent')),
    );
  }
}
