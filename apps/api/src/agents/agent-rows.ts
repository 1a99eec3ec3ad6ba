import type { Transaction } from '../platform/database/database.js';
import type { Agent, Prisma } from '../platform/database/generated/client.js';
import { found } from '../platform/errors/problem.js';

export const findAgent = (tx: Transaction, tenantId: string, slug: string): Promise<Agent | null> =>
  tx.agent.findUnique({ where: { tenantId_slug: { tenantId, slug } } });

/** Cards are large, so each reader names the fields that it needs. */
export async function revisionOf<Select extends Prisma.RevisionSelect>(
  tx: Transaction,
  { tenantId, id: agentId, revision }: Pick<Agent, 'tenantId' | 'id' | 'revision'>,
  select: Select,
) {
  const row = await tx.revision.findUnique({
    where: { tenantId_agentId_revision: { tenantId, agentId, revision } },
    select,
  });
  return found(row, 'revision');
}
