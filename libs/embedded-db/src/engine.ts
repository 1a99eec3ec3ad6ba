import { Worker } from 'node:worker_threads';

// A thread runs JavaScript only, so when this file is loaded as TypeScript the thread comes from the build.
const WORKER_URL = new URL(
  import.meta.url.endsWith('.ts') ? '../../../dist/libs/embedded-db/src/worker/main.js' : './worker/main.js',
  import.meta.url,
);

/**
 * One run of Postgres, from start to shutdown or crash. It has a thread to itself, so that queries and fsyncs never
 * stall the event loop, and so that a crashed run takes its memory and file descriptors with it.
 */
export class Engine {
  /** Resolves with the cause once the thread is gone. */
  readonly ended: Promise<Error>;
  private readonly worker: Worker;
  private cause?: Error;
  private awaited?: { resolve: (reply: Uint8Array) => void; reject: (cause: Error) => void };

  static async start(postgresDir: string): Promise<Engine> {
    const engine = new Engine(postgresDir);
    await engine.nextReply();
    return engine;
  }

  private constructor(postgresDir: string) {
    this.worker = new Worker(WORKER_URL, {
      workerData: postgresDir,
      // Some flags of the main thread, such as --input-type, would keep a thread from starting.
      execArgv: [],
      // Postgres must reach its own depth limit, which fails one query, before V8 reaches this one, which is a crash.
      resourceLimits: { stackSizeMb: 64 },
    });
    this.worker.on('message', (reply: Uint8Array) => this.awaited?.resolve(reply));
    this.ended = new Promise((resolve) => {
      let crash: Error | undefined;
      this.worker.on('error', (error) => (crash = error));
      this.worker.on('exit', () => {
        this.cause = crash ?? new Error('Postgres has stopped');
        resolve(this.cause);
        this.awaited?.reject(this.cause);
      });
    });
  }

  /** Sends whole protocol messages and returns all that Postgres answers. One call at a time. */
  async exchange(request: Uint8Array): Promise<Buffer> {
    if (this.cause) throw this.cause;
    // A small Buffer is a view of a shared slab, all of which would be copied to the thread.
    const copy = new Uint8Array(request);
    this.worker.postMessage(copy, [copy.buffer]);
    const reply = await this.nextReply();
    return Buffer.from(reply.buffer, reply.byteOffset, reply.byteLength);
  }

  async stop(): Promise<void> {
    this.worker.postMessage('stop');
    await this.ended;
  }

  private nextReply(): Promise<Uint8Array> {
    return new Promise((resolve, reject) => (this.awaited = { resolve, reject }));
  }
}
