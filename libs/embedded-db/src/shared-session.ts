import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { Engine } from './engine.js';
import { ABANDON_TRANSACTION, fatalError, readReply, type Reply, simpleQuery } from './wire.js';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
const CLOSED = fatalError('57P01', 'The embedded database is closed');

export interface Connection {
  readonly searchPath: string;
  deliver(message: Buffer): void;
  /** Sends a last message and ends the connection. */
  dismiss(message: Buffer): void;
}

/**
 * Shares PGlite's only session: a connection has it from its first message until Postgres is idle again. When Postgres
 * crashes, as it does on purpose if it cannot write its log, every connection is ended and Postgres is started again.
 */
export class SharedSession {
  private readonly connections = new Set<Connection>();
  private readonly closing = new AbortController();
  private readonly supervised: Promise<void>;
  /** What a new connection is told while Postgres is not running. */
  private refusal?: Buffer;
  private searchPath?: string;
  private lastTurn: Promise<void> = Promise.resolve();
  private turn?: { holder: Connection; end: () => void };

  static async open(postgresDir: string): Promise<SharedSession> {
    return new SharedSession(postgresDir, await Engine.start(postgresDir));
  }

  private constructor(
    private readonly postgresDir: string,
    private engine: Engine,
  ) {
    this.supervised = this.supervise();
  }

  get isRunning(): boolean {
    return !this.refusal;
  }

  join(connection: Connection): boolean {
    if (this.refusal) connection.dismiss(this.refusal);
    else this.connections.add(connection);
    return this.connections.has(connection);
  }

  /** Resolves with nothing if the connection ended meanwhile. One call at a time for each connection. */
  async exchange(connection: Connection, request: Buffer): Promise<Reply | undefined> {
    if (this.turn?.holder !== connection) await this.takeTurn(connection);
    if (!this.connections.has(connection)) return undefined;
    if (this.searchPath !== connection.searchPath) await this.useSearchPath(connection.searchPath);

    const reply = readReply(await this.engine.exchange(request));
    for (const notification of reply.notifications) {
      for (const other of this.connections) if (other !== connection) other.deliver(notification);
    }
    if (reply.idle) this.endTurn();
    return reply;
  }

  /** Rolls back whatever the connection left open once its last exchange has settled, and frees the others. */
  async leave(connection: Connection, lastExchange: Promise<unknown>): Promise<void> {
    this.connections.delete(connection);
    await lastExchange;
    if (this.turn?.holder !== connection) return;
    // This fails only if Postgres has crashed, which ends the transaction too.
    await this.engine.exchange(ABANDON_TRANSACTION).catch(() => undefined);
    this.endTurn();
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.refuseAll(CLOSED);
    await this.lastTurn;
    await this.engine.stop();
    await this.supervised;
  }

  private async takeTurn(holder: Connection): Promise<void> {
    const previous = this.lastTurn;
    let end!: () => void;
    this.lastTurn = new Promise((resolve) => (end = resolve));
    await previous;
    this.turn = { holder, end };
  }

  private endTurn(): void {
    this.turn?.end();
    this.turn = undefined;
  }

  private async useSearchPath(searchPath: string): Promise<void> {
    await this.engine.exchange(simpleQuery(`SELECT set_config('search_path', ${pg.escapeLiteral(searchPath)}, false)`));
    this.searchPath = searchPath;
  }

  private refuseAll(refusal: Buffer): void {
    this.refusal = refusal;
    for (const connection of this.connections) connection.dismiss(refusal);
    this.connections.clear();
  }

  private async supervise(): Promise<void> {
    do {
      const cause = await this.engine.ended;
      await this.restart(cause);
    } while (!this.closing.signal.aborted);
    // A restart may have finished while the database was being closed.
    await this.engine.stop();
  }

  private async restart(cause: Error): Promise<void> {
    const { signal } = this.closing;
    for (let delay = FIRST_RETRY_MS; !signal.aborted; delay = Math.min(2 * delay, LONGEST_RETRY_MS)) {
      this.refuseAll(fatalError('57P03', `The embedded database is restarting. ${cause.message}`));
      await this.lastTurn;
      try {
        this.engine = await Engine.start(this.postgresDir);
        this.searchPath = undefined;
        if (this.refusal !== CLOSED) this.refusal = undefined;
        return;
      } catch (error) {
        cause = error as Error;
        await sleep(delay, undefined, { signal }).catch(() => undefined);
      }
    }
  }
}
