import { Injectable } from '@nestjs/common';
import type { Actor } from '../access/caller.js';
import { Database, type Transaction } from '../database/database.js';
import type { Tenant } from '../database/generated/client.js';
import { found, unavailable } from '../errors/problem.js';
import { TenantDirectory } from '../freshness/tenant-directory.js';
import { stateOf } from '../freshness/tenant-state.js';
import { Wakeups } from '../freshness/wakeups.js';
import { Turns } from '../turns.js';
import { Change } from './change.js';

const MAX_QUEUE_MS = 8000;

type Work<T> = (change: Change) => Promise<T>;

const tenantIn = async (tx: Transaction, id: string): Promise<Tenant> =>
  found(await tx.tenant.findUnique({ where: { id } }), 'tenant');

/** The one way to write: the change, its audit events and the version bump commit together, then replicas hear of it. */
@Injectable()
export class Changes {
  private readonly turns = new Turns();

  constructor(
    private readonly database: Database,
    private readonly directory: TenantDirectory,
    private readonly wakeups: Wakeups,
  ) {}

  commit<T>(actor: Actor, work: Work<T>): Promise<T> {
    return this.inTurn(actor.tenantId, () => this.run(actor, (tx) => this.lockTenant(tx, actor.tenantId), work));
  }

  /** For work that only reads. It waits for no write and holds none up. */
  rehearse<T>(actor: Actor, work: Work<T>): Promise<T> {
    const { tenantId } = actor;
    return this.database.asTenant(tenantId, async (tx) => work(new Change(tx, await tenantIn(tx, tenantId), actor)));
  }

  /** The first change of a tenant, which creates its row. */
  establish<T>(actor: Actor, fields: { name: string; maxAgents?: number }, work: Work<T>): Promise<T> {
    const data = { ...fields, id: actor.tenantId, createdAt: new Date() };
    return this.run(actor, (tx) => tx.tenant.create({ data }), work);
  }

  private async lockTenant(tx: Transaction, id: string): Promise<Tenant> {
    await tx.$executeRaw`SELECT FROM tenants WHERE id = ${id} FOR NO KEY UPDATE`;
    const tenant = await tenantIn(tx, id);
    // Just after the database went back, this write's version would otherwise pass for old news.
    this.directory.learnLatest(stateOf(tenant));
    return tenant;
  }

  private async run<T>(actor: Actor, open: (tx: Transaction) => Promise<Tenant>, work: Work<T>): Promise<T> {
    const { result, tenant } = await this.database.asTenant(actor.tenantId, async (tx) => {
      const change = new Change(tx, await open(tx), actor);
      return { result: await work(change), tenant: await change.finish() };
    });
    if (tenant) await this.wakeups.announce(stateOf(tenant));
    // The first write after an outage can get through before the first poll, and must show when it returns.
    await this.directory.awaitRecovery();
    return result;
  }

  /** A tenant's writes would only wait for its row lock. Waiting here leaves the pool to other tenants. */
  private inTurn<T>(tenantId: string, work: () => Promise<T>): Promise<T> {
    const queuedAt = performance.now();
    return this.turns.take(tenantId, () => {
      if (performance.now() - queuedAt < MAX_QUEUE_MS) return work();
      throw unavailable("This write waited too long behind the tenant's other writes, and was not made.");
    });
  }
}
