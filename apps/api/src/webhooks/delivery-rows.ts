import type { Event } from '../platform/database/generated/client.js';
import { newId } from '../platform/ids.js';

/** A delivery that is due now, with the payload shape that Standard Webhooks recommends. */
export function newDelivery(
  webhookId: string,
  { tenantId, id, sequence, type, actor, subject, details, at }: Omit<Event, 'sequence'> & { sequence?: number },
) {
  const payload = JSON.stringify({
    type,
    timestamp: at,
    data: { tenantId, sequence, subject, actor, ...(details as object) },
  });
  const now = new Date();
  return { tenantId, id: newId('dlv'), webhookId, eventId: id, type, payload, dueAt: now, createdAt: now };
}
