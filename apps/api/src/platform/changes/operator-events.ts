import type { Transaction } from '../database/database.js';
import { newId } from '../ids.js';

export const OPERATOR_EVENT_TYPES = ['tenant.deleted', 'master_key.resealed'] as const;

/** For changes that no tenant's log can hold. */
export async function recordOperatorEvent(
  tx: Transaction,
  type: (typeof OPERATOR_EVENT_TYPES)[number],
  subject: string,
): Promise<void> {
  await tx.operatorEvent.createMany({ data: { id: newId('evt'), type, subject, at: new Date() } });
}
