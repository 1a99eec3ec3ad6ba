import type pg from 'pg';
import type { Settings } from '../config/settings.js';
import { withDeadline } from '../deadline.js';
import { StartupError } from '../errors/startup-error.js';
import { log } from '../observing/log.js';
import { migrate } from './migrate.js';
import { type PoolOptions, serverPool } from './server-pool.js';

const CLOSE_TIMEOUT_MS = 2000;

interface Engine {
  createPool(options: PoolOptions & { searchPath?: string }): pg.Pool;
  close(): Promise<void>;
}

async function openEngine({ services, dataDir }: Settings): Promise<Engine> {
  if (services) {
    return { createPool: (options) => serverPool(services.databaseUrl, options), close: () => Promise.resolve() };
  }
  const { openEmbeddedDatabase } = await import('#embedded-db');
  return openEmbeddedDatabase(dataDir);
}

export function databaseFault(what: string, cause: unknown): StartupError {
  if (cause instanceof StartupError) return cause;
  // A refused connection to a name with several addresses has a code and no message.
  const { message, code } = cause as NodeJS.ErrnoException;
  return new StartupError(`${what}: ${message || String(code)}`, { cause });
}

async function assertUtf8(pool: pg.Pool): Promise<void> {
  const { rows } = await pool.query<{ server_encoding: string }>('SHOW server_encoding');
  if (rows[0]?.server_encoding !== 'UTF8') throw new Error('Its encoding must be UTF8, to hold every card.');
}

/** A Postgres, embedded or not, and the pools that are open on it. */
export class Storage {
  /** One connection without a time limit, for migrations and backups. */
  readonly maintenance: pg.Pool;
  /** Set by `migrate`. */
  installationId = '';

  private readonly pools: pg.Pool[] = [];

  private constructor(private readonly engine: Engine) {
    this.maintenance = this.createPool({ size: 1 });
  }

  static async open(settings: Settings): Promise<Storage> {
    let storage: Storage | undefined;
    try {
      storage = new Storage(await openEngine(settings));
      await assertUtf8(storage.maintenance);
      return storage;
    } catch (error) {
      await storage?.close();
      throw databaseFault(
        `Cannot open the database in ${settings.services ? 'DATABASE_URL' : 'FLEETCARD_DATA_DIR'}`,
        error,
      );
    }
  }

  async migrate(): Promise<void> {
    await migrate(this.maintenance).catch((error: unknown) => {
      throw databaseFault('Cannot migrate the database, which is left as it was', error);
    });
    const { rows } = await this.maintenance.query<{ id: string }>('SELECT id FROM installation');
    this.installationId = rows.map(({ id }) => id).join();
  }

  createPool(options: Parameters<Engine['createPool']>[0] = {}): pg.Pool {
    const pool = this.engine.createPool(options);
    pool.on('error', (err) => log.debug({ err }, 'An idle database connection was lost'));
    this.pools.push(pool);
    return pool;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.pools.map((pool) => withDeadline(pool.end(), CLOSE_TIMEOUT_MS)));
    await this.engine.close();
  }
}
