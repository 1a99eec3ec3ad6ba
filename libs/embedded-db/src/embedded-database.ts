import { join, resolve } from 'node:path';
import type pg from 'pg';
import { claimDataDir } from './data-dir.js';
import { scheduleMaintenance } from './maintenance.js';
import { createPool, type PoolOptions } from './pool.js';
import { SharedSession } from './shared-session.js';

export interface EmbeddedDatabase {
  /**
   * All connections of all pools take turns on one Postgres session, a transaction at a time. Use `SET LOCAL` rather
   * than `SET`, and expect a notification on every connection once any of them listens to its channel.
   */
  createPool(options?: PoolOptions): pg.Pool;
  /** Rolls back what is still open, shuts Postgres down and unlocks the folder. */
  close(): Promise<void>;
}

export async function openEmbeddedDatabase(dataDir: string): Promise<EmbeddedDatabase> {
  const lock = await claimDataDir(resolve(dataDir));
  const session = await SharedSession.open(join(resolve(dataDir), 'postgres')).catch(async (error: unknown) => {
    await lock.close();
    throw error;
  });
  const stopMaintenance = scheduleMaintenance(createPool(session));

  const close = async () => {
    stopMaintenance();
    await session.close();
    await lock.close();
  };
  let closed: Promise<void> | undefined;
  return {
    createPool: (options) => createPool(session, options),
    close: () => (closed ??= close()),
  };
}
