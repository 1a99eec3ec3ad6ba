import pLimit from 'p-limit';
import { unavailable } from '../../platform/errors/problem.js';
import { Turns } from '../../platform/turns.js';

const MOST_QUEUED_BYTES = 64 * 2 ** 20;

/** Runs one task at a time, which bounds the memory. Tenants alternate, so nobody waits for another's whole queue. */
export class Lane {
  private readonly oneAtATime = pLimit(1);
  private readonly turns = new Turns();
  private readonly queuedBytes = new Map<string, number>();

  async run<R>(tenantId: string, bytes: number, task: () => Promise<R>): Promise<R> {
    if ((this.queuedBytes.get(tenantId) ?? 0) >= MOST_QUEUED_BYTES)
      throw unavailable('Too many large answers are being prepared for this tenant. Try again shortly.');
    this.count(tenantId, bytes);
    try {
      return await this.turns.take(tenantId, () => this.oneAtATime(task));
    } finally {
      this.count(tenantId, -bytes);
    }
  }

  private count(tenantId: string, bytes: number): void {
    const total = (this.queuedBytes.get(tenantId) ?? 0) + bytes;
    if (total) this.queuedBytes.set(tenantId, total);
    else this.queuedBytes.delete(tenantId);
  }
}
