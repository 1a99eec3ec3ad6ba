import { createHash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import type pg from 'pg';
import { StartupError } from '../errors/startup-error.js';
import { PACKAGE_ROOT } from '../package.js';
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

async function applyPending(client: pg.PoolClient): Promise<void> {
  const ledger = await client.query<{ migration_name: string; checksum: string }>(
    'SELECT migration_name, checksum FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  );
  const applied = new Map(ledger.rows.map((row) => [row.migration_name, row.checksum]));
  const names = (await readdir(MIGRATIONS)).filter((name) => /^\d/.test(name)).sort();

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

/** One transaction under a lock: replicas that start together migrate once, and a crash leaves nothing half done. */
export async function migrate(pool: pg.Pool): Promise<void> {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${PRISMA_LOCK}); ${CREATE_LEDGER}`);
    await applyPending(client);
    await ensureTenantRole(client);
    await client.query('COMMIT');
    client.release();
  } catch (error) {
    client.release(true);
    throw error;
  }
}
