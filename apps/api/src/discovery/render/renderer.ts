import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { EncodedJson } from '../../platform/http/encoded-json.js';
import { PreparedAnswer } from '../../platform/http/prepared-answer.js';
import { Lane } from './lane.js';
import { RenderProcess } from './render-process.js';
import { render, type TaskGiving } from './tasks.js';

/** A few milliseconds of signing. Anything larger would hold up other tenants' reads. */
const APART_FROM_BYTES = 32 * 1024;
const HUGE_FROM_BYTES = 512 * 1024;
/** After a huge task its lane rests, so a tenant that rebuilds without pause gets about a fifth of a core. */
const REST = { factor: 4, mostMs: 500 };

/** Turns stored data into answers, in a second process when there is much of it. */
@Injectable()
export class Renderer implements OnApplicationShutdown {
  private process?: RenderProcess;
  /** Huge tasks queue apart, so that no other waits for a line of them. */
  private readonly lanes = { large: new Lane(), huge: new Lane() };
  private rested?: Promise<void>;

  /** The task waits behind others of `tenantId`. `stored` is its data, whose size decides where it runs. */
  async run<R>(tenantId: string, task: TaskGiving<R>, ...stored: { length: number }[]): Promise<R> {
    const bytes = stored.reduce((total, { length }) => total + length, 0);
    if (bytes < APART_FROM_BYTES) return (await render(task)) as R;
    if (bytes < HUGE_FROM_BYTES) return this.lanes.large.run(tenantId, bytes, () => this.runApart(task, bytes));
    return this.lanes.huge.run(tenantId, bytes, async () => {
      await this.rested;
      const startedAt = performance.now();
      return this.runApart(task, bytes).finally(() => {
        this.rested = sleep(Math.min(REST.factor * (performance.now() - startedAt), REST.mostMs));
      });
    });
  }

  async prepare(
    tenantId: string,
    task: TaskGiving<EncodedJson>,
    ...stored: { length: number }[]
  ): Promise<PreparedAnswer> {
    return new PreparedAnswer(await this.run<EncodedJson>(tenantId, task, ...stored));
  }

  onApplicationShutdown(): void {
    this.process?.stop();
  }

  private runApart<R>(task: TaskGiving<R>, bytes: number): Promise<R> {
    if (!this.process?.running) this.process = new RenderProcess();
    return this.process.run(task, bytes) as Promise<R>;
  }
}
