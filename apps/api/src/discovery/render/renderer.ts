import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Piscina } from 'piscina';
import { PreparedAnswer } from '../../platform/http/prepared-answer.js';
import type { Rendered } from './rendered.js';
import * as tasks from './tasks.js';

/** About a millisecond of signing. Anything larger would hold up other tenants' reads. */
const OFF_THREAD_FROM_BYTES = 32 * 1024;
const IDLE_THREAD_MS = 30_000;

type Tasks = typeof tasks;

/** Turns stored data into a prepared answer, on a second thread when there is much of it. */
@Injectable()
export class Renderer implements OnApplicationShutdown {
  private readonly thread = new Piscina<unknown, Rendered>({
    filename: new URL('tasks.js', import.meta.url).href,
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: IDLE_THREAD_MS,
    recordTiming: false,
  });

  async prepare<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    bytes: number,
  ): Promise<PreparedAnswer> {
    const task = tasks[name] as (input: unknown) => Rendered | Promise<Rendered>;
    const { body, headers } = await (bytes < OFF_THREAD_FROM_BYTES ? task(input) : this.thread.run(input, { name }));
    return PreparedAnswer.of(body, headers);
  }

  onApplicationShutdown(): Promise<void> {
    return this.thread.destroy();
  }
}
