import type { Delivery, Event } from '../platform/database/generated/client.js';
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
  return dueNow({ tenantId, webhookId, eventId: id, type, payload });
}

type Message = Pick<Delivery, 'tenantId' | 'webhookId' | 'eventId' | 'type' | 'payload'>;

export function dueNow({ tenantId, webhookId, eventId, type, payload }: Message) {
  const now = new Date();
  return { tenantId, id: newId('dlv'), webhookId, eventId, type, payload, dueAt: now, createdAt: now };
}
