import { Socket } from 'node:net';
import pg from 'pg';

export const APPLICATION_NAME = 'fleetcard';
const CONNECT_TIMEOUT_MS = 5000;

export interface PoolOptions {
  size?: number;
  /** A connection in use that stays silent this long is dropped. Without it there is no limit. */
  silenceMs?: number;
}

function socketOf({ connection: { stream } }: pg.PoolClient): Socket {
  if (stream instanceof Socket) return stream;
  throw new TypeError('A Postgres client has no socket');
}

/** `pg`'s own `query_timeout` would put a hung connection back in the pool, so the socket is watched instead. */
export function serverPool(connectionString: string, { size, silenceMs = 0 }: PoolOptions): pg.Pool {
  const pool = new pg.Pool({
    connectionString,
    max: size,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    keepAlive: true,
    fallback_application_name: APPLICATION_NAME,
  });

  pool.on('connect', (client) => {
    // The query in flight gets the same error; unheard, this event would end the process.
    client.on('error', () => undefined);
    const socket = socketOf(client);
    socket.on('timeout', () => socket.destroy(new Error(`Postgres was silent for ${silenceMs} ms`)));
  });
  pool.on('acquire', (client) => socketOf(client).setTimeout(silenceMs));
  pool.on('release', (_error, client) => socketOf(client).setTimeout(0));
  return pool;
}
