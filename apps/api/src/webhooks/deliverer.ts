import { Injectable } from '@nestjs/common';
import { Webhook as Signer } from 'standardwebhooks';
import { Database, type Transaction } from '../platform/database/database.js';
import { type Delivery, Prisma, type Webhook } from '../platform/database/generated/client.js';
import { BATCH_SIZE, takeTurn } from '../platform/jobs/due-work.js';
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
    jobs.forEachTenant(
      'deliver-webhooks',
      (now) => Prisma.sql`
        SELECT tenant_id FROM deliveries WHERE due_at <= ${now}
        UNION ALL SELECT tenant_id FROM webhooks JOIN tenants t ON t.id = tenant_id WHERE cursor < version`,
      (tenantId) =>
        takeTurn(
          () => this.nextBatch(tenantId),
          (due) => this.attempt(...due),
        ),
    );
    jobs.schedule('forget-deliveries', HOUR * 1000, async () => {
      const where = { dueAt: null, createdAt: { lt: new Date(Date.now() - KEEP_DELIVERIES_MS) } };
      await database.asOwner((tx) => tx.delivery.deleteMany({ where }));
    });
  }

  /** An equal share for each webhook, so that one with a backlog does not hold up the rest. */
  private nextBatch(tenantId: string): Promise<Due[]> {
    return this.database.asTenant(tenantId, async (tx) => {
      const webhooks = await tx.webhook.findMany({ where: { tenantId } });
      const batch: Due[] = [];
      for (const webhook of webhooks) {
        await this.follow(tx, webhook);
        const where = { tenantId, webhookId: webhook.id, dueAt: { lte: new Date() } };
        const due = await tx.delivery.findMany({
          where,
          orderBy: [{ dueAt: 'asc' }, { id: 'asc' }],
          take: Math.ceil(BATCH_SIZE / webhooks.length),
        });
        batch.push(...due.map((delivery): Due => [webhook, delivery]));
      }
      return batch;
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
