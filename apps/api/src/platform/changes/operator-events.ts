import type { Transaction } from '../database/database.js';
import { newId } from '../ids.js';

/** For changes that no tenant's log can hold. */
export async function recordOperatorEvent(
  tx: Transaction,
  type: 'tenant.deleted' | 'master_key.resealed',
  subject: string,
): Promise<void> {
  await tx.operatorEvent.createMany({ data: { id: newId('evt'), type, subject, at: new Date() } });
}
