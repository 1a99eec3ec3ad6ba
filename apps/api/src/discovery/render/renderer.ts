import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Piscina } from 'piscina';
import type { EncodedJson } from '../../platform/http/encoded-json.js';
import { PreparedAnswer } from '../../platform/http/prepared-answer.js';
import type { JsonBytes } from './json-bytes.js';
import { render, type Task } from './tasks.js';

/** A few milliseconds of signing. Anything larger would hold up other tenants' reads. */
const OFF_THREAD_FROM_BYTES = 32 * 1024;
const IDLE_THREAD_MS = 10_000;

/** Turns stored data into a prepared answer, on a second thread when there is much of it. */
@Injectable()
export class Renderer implements OnApplicationShutdown {
  private readonly thread = new Piscina<Task, EncodedJson>({
    filename: new URL('thread.js', import.meta.url).href,
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: IDLE_THREAD_MS,
    recordTiming: false,
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
  });

  /** `stored` is the data in the task, whose size decides the thread. */
  async prepare(task: Task, ...stored: JsonBytes[]): Promise<PreparedAnswer> {
    const bytes = stored.reduce((total, { length }) => total + length, 0);
    return new PreparedAnswer(await (bytes < OFF_THREAD_FROM_BYTES ? render(task) : this.thread.run(task)));
  }

  onApplicationShutdown(): Promise<void> {
    return this.thread.destroy();
  }
}
