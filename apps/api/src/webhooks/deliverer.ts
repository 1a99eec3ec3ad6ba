import { Injectable } from '@nestjs/common';
import { Webhook as Signer } from 'standardwebhooks';
import { Database, type Transaction } from '../platform/database/database.js';
import { type Delivery, Prisma, type Webhook } from '../platform/database/generated/client.js';
import { AT_ONCE, takeTurn } from '../platform/jobs/due-work.js';
import { Jobs } from '../platform/jobs/jobs.js';
import { Outbound, OutboundError } from '../platform/outbound/outbound.js';
import { Sealer } from '../platform/sealing/sealer.js';
import { newDelivery } from './delivery-rows.js';
import { wants } from './webhooks.dto.js';

const [MINUTE, HOUR] = [60, 3600];
const RETRY_SECONDS = [3, 30, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 24 * HOUR, 24 * HOUR];
const KEEP_DELIVERIES_MS = 30 * 24 * HOUR * 1000;
const EVENTS_A_PASS = 200;

type Due = [Webhook, Delivery];

/**
 * Delivers events at least once. A webhook's place in the event log moves in the transaction that makes its
 * deliveries, and a delivery stays due until its result is stored, so a crash can repeat one and never lose one.
 */
@Injectable()
export class Deliverer {
  constructor(
    private readonly database: Database,
    private readonly outbound: Outbound,
    private readonly sealer: Sealer,
    jobs: Jobs,
  ) {
    // A job for each webhook, so that a receiver that hangs delays only its own messages.
    jobs.forEachRow(
      'deliver-webhooks',
      (now) => Prisma.sql`
        SELECT tenant_id, webhook_id AS id FROM deliveries WHERE due_at <= ${now}
        UNION ALL SELECT tenant_id, w.id FROM webhooks w JOIN tenants t ON t.id = tenant_id WHERE cursor < version`,
      (tenantId, id) =>
        takeTurn(
          () => this.nextBatch(tenantId, id),
          (due) => this.attempt(...due),
        ),
    );
    jobs.schedule('forget-deliveries', HOUR * 1000, async () => {
      const where = { dueAt: null, createdAt: { lt: new Date(Date.now() - KEEP_DELIVERIES_MS) } };
      await database.asOwner((tx) => tx.delivery.deleteMany({ where }));
    });
  }

  private nextBatch(tenantId: string, id: string): Promise<Due[]> {
    return this.database.asTenant(tenantId, async (tx) => {
      const webhook = await tx.webhook.findUnique({ where: { tenantId, id } });
      if (!webhook) return [];
      await this.follow(tx, webhook);
      const due = await tx.delivery.findMany({
        where: { tenantId, webhookId: id, dueAt: { lte: new Date() } },
        orderBy: [{ dueAt: 'asc' }, { id: 'asc' }],
        take: AT_ONCE,
      });
      return due.map((delivery): Due => [webhook, delivery]);
    });
  }

  private async follow(tx: Transaction, { tenantId, id, events: subscribed, cursor }: Webhook): Promise<void> {
    const events = await tx.event.findMany({
      where: { tenantId, sequence: { gt: cursor } },
      orderBy: { sequence: 'asc' },
      take: EVENTS_A_PASS,
    });
    const last = events.at(-1);
    if (
      !last ||
      !(await tx.webhook.updateMany({ where: { tenantId, id, cursor }, data: { cursor: last.sequence } })).count
    )
      return;
    await tx.delivery.createMany({
      data: events.filter(({ type }) => wants(subscribed, type)).map((event) => newDelivery(id, event)),
    });
  }

  private async attempt(webhook: Webhook, delivery: Delivery): Promise<void> {
    const { tenantId, id, attempts } = delivery;
    const result = await this.send(webhook, delivery);
    const wait = result.lastError === null ? undefined : RETRY_SECONDS[attempts];
    const data = {
      ...result,
      status: result.lastError === null ? 'delivered' : wait ? 'pending' : 'failed',
      attempts: attempts + 1,
      lastAttemptAt: new Date(),
      dueAt: wait ? new Date(Date.now() + wait * (1000 + 200 * Math.random())) : null,
    } as const;
    await this.database.asTenant(tenantId, (tx) => tx.delivery.updateMany({ where: { tenantId, id, attempts }, data }));
  }

  private async send(
    { tenantId, id, url, sealed }: Webhook,
    { eventId, payload }: Delivery,
  ): Promise<Pick<Delivery, 'lastStatus' | 'lastError'>> {
    const now = new Date();
    const headers = {
      'content-type': 'application/json',
      'webhook-id': eventId,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Signer(this.sealer.open(sealed, { table: 'webhooks', tenantId, id })).sign(
        eventId,
        now,
        payload,
      ),
    };
    try {
      const status = await this.outbound.post(new URL(url), headers, payload);
      return { lastStatus: status, lastError: status >= 200 && status < 300 ? null : `it answered ${status}` };
    } catch (error) {
      if (!(error instanceof OutboundError)) throw error;
      return { lastStatus: null, lastError: error.message };
    }
  }
}
