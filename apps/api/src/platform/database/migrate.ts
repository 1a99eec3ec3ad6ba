import { createHash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import type pg from 'pg';
import { StartupError } from '../errors/startup-error.js';
import { PACKAGE_ROOT } from '../package.js';
import { inTransaction } from './raw-transaction.js';
import { ensureTenantRole } from './tenant-role.js';

const MIGRATIONS = new URL('prisma/migrations/', PACKAGE_ROOT);

/** The lock that Prisma's own migrator takes, and the table that it keeps. */
const PRISMA_LOCK = 72_707_369;
const CREATE_LEDGER = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export async function knownMigrations(): Promise<string[]> {
  return (await readdir(MIGRATIONS)).filter((name) => /^\d/.test(name)).sort();
}

/** The checksum of each migration that this database has run, by name. */
export async function appliedMigrations(client: pg.PoolClient): Promise<Map<string, string>> {
  const { rows } = await client.query<{ migration_name: string; checksum: string }>(
    'SELECT migration_name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL ORDER BY migration_name',
  );
  return new Map(rows.map((row) => [row.migration_name, row.checksum]));
}

export async function applyMigrations(client: pg.PoolClient, names: string[]): Promise<void> {
  const applied = await appliedMigrations(client);
  for (const name of names) {
    const sql = await readFile(new URL(`${name}/migration.sql`, MIGRATIONS), 'utf8');
    const checksum = createHash('sha256').update(sql).digest('hex');
    if (applied.get(name) === checksum) continue;
    if (applied.has(name)) throw new StartupError(`The migration ${name} differs from the one this database ran.`);
    await client.query(sql);
    await client.query(
      'INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)',
      [randomUUID(), checksum, name],
    );
  }
}

/**
 * One transaction under a lock: replicas that start together migrate once, and a crash leaves nothing half done.
 * `first` runs inside it, before the migrations that are still pending.
 */
export function migrate(pool: pg.Pool, first?: (client: pg.PoolClient) => Promise<void>): Promise<void> {
  return inTransaction(pool, 'BEGIN', async (client) => {
    await client.query(`SELECT pg_advisory_xact_lock(${PRISMA_LOCK}); ${CREATE_LEDGER}`);
    await first?.(client);
    await applyMigrations(client, await knownMigrations());
    await ensureTenantRole(client);
  });
}
