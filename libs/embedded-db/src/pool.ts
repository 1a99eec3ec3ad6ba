import pg from 'pg';
import { SessionSocket } from './session-socket.js';
import type { SharedSession } from './shared-session.js';

export interface PoolOptions {
  /** A value for Postgres's `search_path`; `public` by default. */
  searchPath?: string;
}

/** A lost connection also fails the query that used it, so its `error` event must not end the process. */
const ignoreLostConnection = () => undefined;

class SharedSessionClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on('error', ignoreLostConnection);
  }

  /** Statements run unnamed, because every connection would prepare the same name in the one session. */
  override query(query: unknown, ...rest: unknown[]): never {
    const isNamed = typeof query === 'object' && query !== null && 'name' in query && !('submit' in query);
    const send = super.query.bind(this) as (...args: unknown[]) => never;
    return send(isNamed ? { ...query, name: undefined } : query, ...rest);
  }
}

export function createPool(session: SharedSession, { searchPath = 'public' }: PoolOptions = {}): pg.Pool {
  const pool = new pg.Pool({
    Client: SharedSessionClient,
    stream: () => new SessionSocket(session, searchPath),
    user: 'postgres',
    ssl: false,
    // Connections cost next to nothing, and each BullMQ worker keeps one for LISTEN.
    max: 50,
    idleTimeoutMillis: 0,
  });
  return pool.on('error', ignoreLostConnection);
}
