import { fork } from 'node:child_process';
import { unavailable } from '../../platform/errors/problem.js';
import { type Order, type Outcome, packTask } from './process-messages.js';
import type { Task } from './tasks.js';

const IDLE_MS = 5 * 60_000;
/** Dozens of times what a task takes, since the process runs at low priority. */
const HUNG = { afterMs: 15_000, bytesAMs: 200 };

/**
 * A worker thread would share V8's collector threads with the server, and those run at full priority on every core.
 * A process of its own can do without them, and gives all its memory back when it ends.
 */
const V8_FLAGS = ['--single-threaded', '--max-semi-space-size=1', '--heap-growing-percent=25', '--expose-gc'];

/** None of the server's secrets. */
const ENVIRONMENT = {
  // Some builds of Node need it to start.
  LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH,
  // Unless this is fixed, glibc raises it and then keeps freed buffers of many megabytes (mallopt(3)).
  MALLOC_MMAP_THRESHOLD_: String(2 ** 20),
};

interface Waiting {
  bytes: number;
  settle: (outcome: Outcome) => void;
}

/** One life of the rendering process: from its first task until it has been idle for a while, hangs or dies. */
export class RenderProcess {
  private readonly child = fork(new URL('process-main.js', import.meta.url), {
    execArgv: V8_FLAGS,
    serialization: 'advanced',
    env: ENVIRONMENT,
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  private readonly waiting = new Map<number, Waiting>();
  private timer?: NodeJS.Timeout;
  private lastId = 0;

  constructor() {
    const failAll = (cause?: unknown) => {
      const error = unavailable('The process that signs large answers stopped. Try again.', cause);
      for (const [id, { settle }] of this.waiting) settle({ id, error });
    };
    this.child.on('message', (outcome: Outcome) => this.waiting.get(outcome.id)?.settle(outcome));
    this.child.on('error', failAll).on('exit', (code, signal) => failAll(signal ?? code));
  }

  get running(): boolean {
    return this.child.connected;
  }

  async run(task: Task, bytes: number): Promise<unknown> {
    const order: Order = { id: ++this.lastId, task: packTask(task) };
    const outcome = await new Promise<Outcome>((settle) => {
      this.waiting.set(order.id, { bytes, settle });
      this.stopWhenSilent();
      // A process that could not start for lack of file descriptors has no channel. Its error follows.
      if (this.running) this.child.send(order);
    }).finally(() => {
      this.waiting.delete(order.id);
      this.stopWhenSilent();
    });
    if ('error' in outcome) throw outcome.error;
    return outcome.result;
  }

  stop(): void {
    this.child.kill('SIGKILL');
    if (this.running) this.child.disconnect();
  }

  private stopWhenSilent(): void {
    const bytes = [...this.waiting.values()].reduce((total, task) => total + task.bytes, 0);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.stop(), bytes ? HUNG.afterMs + bytes / HUNG.bytesAMs : IDLE_MS).unref();
  }
}
