import { Duplex } from 'node:stream';
import type { Connection, SharedSession } from './shared-session.js';
import { fatalError, isTerminate, WELCOME } from './wire.js';

/** An open transaction keeps everyone else waiting, so a forgotten one is not allowed to stay. */
const IDLE_IN_TRANSACTION_MS = 30_000;
const IDLE_TOO_LONG = fatalError('25P03', 'The connection was ended because it sat idle in a transaction');

/** A BullMQ worker retries without a pause, and would starve the restart that it is waiting for. */
const REFUSAL_DELAY_MS = 100;

type Done = (error?: Error | null) => void;

/** What `pg` takes for a TCP socket to Postgres. It relies on `pg` writing only whole messages. */
export class SessionSocket extends Duplex implements Connection {
  private state: 'new' | 'open' | 'ended' = 'new';
  private lastExchange: Promise<unknown> = Promise.resolve();
  private idleTimer?: NodeJS.Timeout;

  constructor(
    private readonly session: SharedSession,
    readonly searchPath: string,
  ) {
    super();
  }

  connect(): void {
    setTimeout(() => this.emit('connect'), this.session.isRunning ? 0 : REFUSAL_DELAY_MS);
  }

  // `pg` and BullMQ call these, and they mean nothing without TCP.
  readonly setNoDelay = () => this;
  readonly setKeepAlive = () => this;
  readonly ref = () => this;
  readonly unref = () => this;

  deliver(message: Buffer): void {
    if (this.state === 'open') this.push(message);
  }

  dismiss(message: Buffer): void {
    if (this.state === 'ended') return;
    this.state = 'ended';
    this.push(message);
    // Gives `pg` time to read the message, which says more than a closed socket does.
    setImmediate(() => this.destroy());
  }

  override _read(): void {
    // Replies are pushed as they arrive.
  }

  override _writev(chunks: { chunk: Buffer }[], done: Done): void {
    const request = Buffer.concat(chunks.map(({ chunk }) => chunk));
    clearTimeout(this.idleTimer);
    if (this.state === 'open' && !isTerminate(request)) {
      this.lastExchange = this.forward(request).then(() => done(), done);
      return;
    }
    if (this.state === 'new' && this.session.join(this)) {
      this.state = 'open';
      process.nextTick(() => this.deliver(WELCOME));
    }
    done();
  }

  override _final(done: Done): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: Done): void {
    this.state = 'ended';
    clearTimeout(this.idleTimer);
    void this.session.leave(this, this.lastExchange);
    done(error);
  }

  private async forward(request: Buffer): Promise<void> {
    // If Postgres crashes, the session dismisses this connection with the reason.
    const reply = await this.session.exchange(this, request).catch(() => undefined);
    if (!reply || this.state !== 'open') return;
    if (!reply.idle) this.idleTimer = setTimeout(() => this.dismiss(IDLE_TOO_LONG), IDLE_IN_TRANSACTION_MS);
    this.deliver(reply.bytes);
  }
}
