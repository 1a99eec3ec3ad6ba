import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Static } from '@sinclair/typebox';
import type { Actor } from '../platform/access/caller.js';
import { Changes } from '../platform/changes/changes.js';
import { Database, type Transaction } from '../platform/database/database.js';
import type { Webhook as WebhookRow } from '../platform/database/generated/client.js';
import { fieldProblem, found, Problem } from '../platform/errors/problem.js';
import { readPageBy } from '../platform/http/paging.js';
import { newId } from '../platform/ids.js';
import { Outbound } from '../platform/outbound/outbound.js';
import { Sealer } from '../platform/sealing/sealer.js';
import type { Soon } from '../platform/soon.js';
import { dueNow, newDelivery } from './delivery-rows.js';
import {
  type CreatedWebhook,
  type Delivery,
  type DeliveryPage,
  type DeliveryQuery,
  EVENT_FAMILIES,
  type NewWebhook,
  toDelivery,
  toWebhook,
  type Webhook,
  type WebhookList,
} from './webhooks.dto.js';

const MAX_WEBHOOKS = 20;

const findWebhook = async (tx: Transaction, tenantId: string, id: string): Promise<WebhookRow> =>
  found(await tx.webhook.findUnique({ where: { tenantId, id } }), 'webhook');

@Injectable()
export class WebhooksService {
  constructor(
    private readonly changes: Changes,
    private readonly database: Database,
    private readonly sealer: Sealer,
    private readonly outbound: Outbound,
  ) {}

  create(actor: Actor, { url: given, events = EVENT_FAMILIES }: NewWebhook): Promise<Static<typeof CreatedWebhook>> {
    const url = new URL(given);
    const objection = this.outbound.objectionTo(url);
    if (objection)
      throw fieldProblem('source_unusable', [{ path: 'url', message: `cannot be reached: ${objection}.` }]);

    return this.changes.commit(actor, async (change) => {
      const { tx, tenantId, at } = change;
      if ((await tx.webhook.count({ where: { tenantId } })) >= MAX_WEBHOOKS) {
        throw new Problem('limit_reached', `A tenant can have ${MAX_WEBHOOKS} webhooks. Delete one first.`);
      }
      const id = newId('whk');
      const secret = `whsec_${randomBytes(32).toString('base64')}`;
      // The origin alone: many services put their secret in a webhook's path.
      const cursor = change.record('webhook.created', id, { origin: url.origin, events });
      const sealed = this.sealer.seal(secret, { table: 'webhooks', tenantId, id });
      const row = await tx.webhook.create({
        data: { tenantId, id, url: url.href, events: [...new Set(events)], sealed, cursor, createdAt: at },
      });
      return { ...toWebhook(row), secret };
    });
  }

  async list({ tenantId }: Actor): Promise<Static<typeof WebhookList>> {
    const rows = await this.database.asTenant(tenantId, (tx) =>
      tx.webhook.findMany({ where: { tenantId }, orderBy: { id: 'asc' } }),
    );
    return { webhooks: rows.map(toWebhook) };
  }

  read(actor: Actor, id: string): Promise<Static<typeof Webhook>> {
    return this.withWebhook(actor, id, (_tx, webhook) => Promise.resolve(toWebhook(webhook)));
  }

  delete(actor: Actor, id: string): Promise<void> {
    return this.changes.commit(actor, async (change) => {
      const { tenantId, url } = await findWebhook(change.tx, actor.tenantId, id);
      await change.tx.webhook.deleteMany({ where: { tenantId, id } });
      change.record('webhook.deleted', id, { origin: new URL(url).origin });
    });
  }

  ping(actor: Actor, id: string): Promise<Static<typeof Delivery>> {
    const event = {
      tenantId: actor.tenantId,
      id: newId('evt'),
      type: 'ping',
      actor: actor.id,
      subject: id,
      details: {},
      at: new Date(),
    };
    return this.queue(actor, id, () => newDelivery(id, event));
  }

  listDeliveries(actor: Actor, webhookId: string, query: DeliveryQuery): Promise<Static<typeof DeliveryPage>> {
    const where = { tenantId: actor.tenantId, webhookId, status: query.status };
    return this.withWebhook(actor, webhookId, async (tx) => {
      const { rows, nextCursor } = await readPageBy('id', 'desc', query, (pageOf) =>
        tx.delivery.findMany(pageOf(where)),
      );
      return { deliveries: rows.map(toDelivery), nextCursor };
    });
  }

  /** A new delivery of the same message, so that the log keeps what happened to the first. */
  redeliver(actor: Actor, webhookId: string, id: string): Promise<Static<typeof Delivery>> {
    const { tenantId } = actor;
    return this.queue(actor, webhookId, async (tx) =>
      dueNow(found(await tx.delivery.findUnique({ where: { tenantId, webhookId, id } }), 'delivery')),
    );
  }

  /** Under the tenant's lock, so that the webhook cannot be deleted in between. */
  private queue(
    actor: Actor,
    id: string,
    deliveryOf: (tx: Transaction) => Soon<ReturnType<typeof newDelivery>>,
  ): Promise<Static<typeof Delivery>> {
    return this.changes.commit(actor, async ({ tx, tenantId }) => {
      await findWebhook(tx, tenantId, id);
      return toDelivery(await tx.delivery.create({ data: await deliveryOf(tx) }));
    });
  }

  private withWebhook<T>(
    { tenantId }: Actor,
    id: string,
    work: (tx: Transaction, webhook: WebhookRow) => Promise<T>,
  ): Promise<T> {
    return this.database.asTenant(tenantId, async (tx) => work(tx, await findWebhook(tx, tenantId, id)));
  }
}
