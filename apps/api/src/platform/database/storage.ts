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

/** A migrated Postgres, embedded or not, and the pools that are open on it. */
export class Storage {
  private readonly pools: pg.Pool[] = [];
  installationId = '';

  private constructor(private readonly engine: Engine) {}

  static async open(settings: Settings): Promise<Storage> {
    let storage: Storage | undefined;
    try {
      storage = new Storage(await openEngine(settings));
      await storage.prepare();
      return storage;
    } catch (error) {
      await storage?.close();
      if (error instanceof StartupError) throw error;
      const { message, code } = error as NodeJS.ErrnoException;
      const variable = settings.services ? 'DATABASE_URL' : 'FLEETCARD_DATA_DIR';
      throw new StartupError(`Cannot open the database in ${variable}: ${message || String(code)}`, { cause: error });
    }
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

  private async prepare(): Promise<void> {
    const pool = this.createPool({ size: 1 });
    const encoding = await pool.query<{ server_encoding: string }>('SHOW server_encoding');
    if (encoding.rows[0]?.server_encoding !== 'UTF8') {
      throw new StartupError('The database in DATABASE_URL must have the encoding UTF8, to hold every card.');
    }
    await migrate(pool);
    const { rows } = await pool.query<{ id: string }>('SELECT id FROM installation');
    this.installationId = rows.map(({ id }) => id).join();
  }
}
