import type { Actor } from '../access/caller.js';
import type { Transaction } from '../database/database.js';
import type { Prisma, Tenant } from '../database/generated/client.js';
import { newId } from '../ids.js';
import { type EventType, TOPIC_OF_EVENT } from './event-types.js';

/** One transaction on one tenant, whose row it has locked unless it is a rehearsal. Whatever it writes must be recorded as an event. */
export class Change {
  readonly at = new Date();
  readonly tenantId: string;

  private readonly events: Prisma.EventCreateManyInput[] = [];
  private readonly edits: Partial<Tenant> = {};

  constructor(
    readonly tx: Transaction,
    readonly tenant: Readonly<Tenant>,
    readonly actor: Actor,
  ) {
    this.tenantId = tenant.id;
  }

  /** Appends an audit event, and returns the tenant's version with it. `details` must hold no secret. */
  record(type: EventType, subject: string, details: Prisma.InputJsonObject = {}): number {
    const { tenantId, at } = this;
    const sequence = this.tenant.version + this.events.length + 1;
    this.events.push({ tenantId, sequence, id: newId('evt'), type, actor: this.actor.id, subject, details, at });

    const topic = TOPIC_OF_EVENT[type];
    this.editTenant({ version: sequence, ...(topic && { [topic]: sequence }) });
    return sequence;
  }

  editTenant(edits: Partial<Tenant>): void {
    Object.assign(this.edits, edits);
  }

  /** Writes the events and counters. Returns the tenant as it will be, if anything happened. */
  async finish(): Promise<Tenant | undefined> {
    if (!this.events.length) return undefined;
    // Prisma compiles a `createMany` anew each time, which costs more than these round trips.
    for (const data of this.events) await this.tx.event.create({ data, select: { id: true } });
    await this.tx.tenant.updateMany({ where: { id: this.tenantId }, data: this.edits });
    return { ...this.tenant, ...this.edits };
  }
}
