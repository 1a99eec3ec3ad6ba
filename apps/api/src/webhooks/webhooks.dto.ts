import { type Static, Type } from '@sinclair/typebox';
import { EVENT_TYPES } from '../platform/changes/event-types.js';
import {
  type Delivery as DeliveryRow,
  DeliveryStatus,
  type Webhook as WebhookRow,
} from '../platform/database/generated/client.js';
import { BodyInput, listOf, oneOf, Optional, Required } from '../platform/http/fields.js';
import { PageQuery } from '../platform/http/paging.js';
import { NextCursor, Nullable, OneOf, Timestamp } from '../platform/http/schemas.js';
import { webUrl } from '../platform/outbound/url-field.js';

export const EVENT_FAMILIES = ['agent.*', 'approval.*', 'key.*'];

export const wants = (subscribed: string[], type: string): boolean =>
  subscribed.includes(type) || subscribed.includes(type.replace(/\..*/, '.*'));

const CHOICES = [...EVENT_FAMILIES, ...EVENT_TYPES.filter((type) => wants(EVENT_FAMILIES, type))];
const STATUSES = Object.values(DeliveryStatus);

export class NewWebhook extends BodyInput {
  @Required(webUrl)
  url!: string;

  @Optional(listOf(oneOf(CHOICES), 1, CHOICES.length), 'The default is all of them.')
  events?: string[];
}

export class DeliveryQuery extends PageQuery {
  @Optional(oneOf(STATUSES))
  status?: DeliveryStatus;
}

export const Webhook = Type.Object({
  id: Type.String(),
  url: Type.String(),
  events: Type.Array(Type.String()),
  createdAt: Timestamp,
});
export const CreatedWebhook = Type.Object({
  ...Webhook.properties,
  secret: Type.String({ description: 'Shown only now.' }),
});
export const WebhookList = Type.Object({ webhooks: Type.Array(Webhook) });

export const Delivery = Type.Object({
  id: Type.String(),
  eventId: Type.String({ description: 'Sent as webhook-id, and the same on every attempt.' }),
  type: Type.String(),
  status: OneOf(STATUSES),
  attempts: Type.Integer(),
  lastStatus: Nullable(Type.Integer()),
  lastError: Nullable(Type.String()),
  lastAttemptAt: Nullable(Timestamp),
  nextAttemptAt: Nullable(Timestamp),
  createdAt: Timestamp,
});
export const DeliveryPage = Type.Object({ deliveries: Type.Array(Delivery), nextCursor: NextCursor });

export const toWebhook = ({ id, url, events, createdAt }: WebhookRow): Static<typeof Webhook> => ({
  id,
  url,
  events,
  createdAt,
});

export function toDelivery({ tenantId, webhookId, payload, dueAt, ...shown }: DeliveryRow): Static<typeof Delivery> {
  return { ...shown, nextAttemptAt: dueAt };
}
