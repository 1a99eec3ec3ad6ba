import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type pg from 'pg';
import { appliedMigrations, knownMigrations } from '../platform/database/migrate.js';
import { inTransaction } from '../platform/database/raw-transaction.js';
import { StartupError } from '../platform/errors/startup-error.js';
import { type Counts, FORMAT, type Line } from './format.js';
import { backedUpTables } from './tables.js';

/** A revision can hold several megabytes, so a batch is kept short. */
const ROWS_A_LINE = 50;

const line = (value: Line): string => `${JSON.stringify(value)}\n`;

async function* linesOf(client: pg.PoolClient, counts: Counts): AsyncGenerator<string> {
  const tables = await backedUpTables(client);
  if (!tables.length) throw new StartupError('This database holds no Fleetcard data.');
  const migrations = [...(await appliedMigrations(client)).keys()];
  const known = await knownMigrations();
  if (!migrations.every((name) => known.includes(name))) {
    throw new StartupError('A newer Fleetcard has migrated this database. Back it up with that version.');
  }
  yield line({ format: FORMAT, createdAt: new Date().toISOString(), migrations });

  for (const table of tables) {
    await client.query(`DECLARE batch NO SCROLL CURSOR FOR SELECT to_json(t) AS row FROM ${table} t`);
    for (;;) {
      const { rows } = await client.query<{ row: object }>(`FETCH ${ROWS_A_LINE} FROM batch`);
      if (!rows.length) break;
      counts[table] = (counts[table] ?? 0) + rows.length;
      yield line({ table, rows: rows.map(({ row }) => row) });
    }
    await client.query('CLOSE batch');
  }
  yield line({ end: true });
}

/** One consistent snapshot, which changes nothing in the database. The file appears only once it is whole. */
export async function writeBackup(pool: pg.Pool, file: string): Promise<Counts> {
  if (existsSync(file)) throw new StartupError(`${file} exists already. Name a new file.`);
  const partial = `${file}.${randomUUID()}.partial`;
  const counts: Counts = {};
  try {
    // Without row_security a user that the policies confine gets an error, rather than an empty backup.
    await inTransaction(
      pool,
      'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL row_security = off',
      (client) =>
        pipeline(linesOf(client, counts), createGzip(), createWriteStream(partial, { mode: 0o600, flush: true })),
    );
    await rename(partial, file);
    return counts;
  } finally {
    await rm(partial, { force: true });
  }
}
