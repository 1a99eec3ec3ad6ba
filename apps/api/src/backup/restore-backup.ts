import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type pg from 'pg';
import { appliedMigrations, applyMigrations, knownMigrations, migrate } from '../platform/database/migrate.js';
import { APPLICATION_NAME } from '../platform/database/server-pool.js';
import { StartupError } from '../platform/errors/startup-error.js';
import { FINGERPRINTS_IN_USE } from '../platform/sealing/sealed-rows.js';
import type { Sealer } from '../platform/sealing/sealer.js';
import { type Counts, FORMAT, type Header, type Line } from './format.js';
import { backedUpTables } from './tables.js';

async function* linesOf(file: string): AsyncGenerator<Line, undefined> {
  try {
    const input = pipeline(createReadStream(file), createGunzip(), () => undefined);
    for await (const text of createInterface({ input })) yield JSON.parse(text) as Line;
  } catch (cause) {
    throw new StartupError(`${file} is not a whole Fleetcard backup: ${(cause as Error).message}`, { cause });
  }
}

async function assertUnused(client: pg.PoolClient): Promise<void> {
  const { rows } = await client.query<{ tenants: boolean; replicas: boolean }>(
    `SELECT EXISTS (SELECT FROM tenants) AS tenants, EXISTS (
       SELECT FROM pg_stat_activity
       WHERE datname = current_database() AND application_name = $1 AND pid <> pg_backend_pid()) AS replicas`,
    [APPLICATION_NAME],
  );
  if (rows[0]?.tenants) throw new StartupError('This database has tenants already. Restore into a new one.');
  if (rows[0]?.replicas) throw new StartupError('Fleetcard is running on this database. Stop every replica first.');
}

/** Brings the schema to where the backup's was, so that later migrations convert its rows as they would have. */
async function matchSchema(client: pg.PoolClient, { migrations }: Header): Promise<void> {
  const known = await knownMigrations();
  if (!migrations.every((name) => known.includes(name))) {
    throw new StartupError('A newer Fleetcard made this backup. Restore it with that version.');
  }
  if (![...(await appliedMigrations(client)).keys()].every((name) => migrations.includes(name))) {
    throw new StartupError(
      'This database is newer than the backup. Restore into one that Fleetcard has never started on.',
    );
  }
  await applyMigrations(client, migrations);
}

async function loadRows(client: pg.PoolClient, lines: AsyncIterable<Line>, counts: Counts): Promise<void> {
  const tables = await backedUpTables(client);
  // A server that only started has made a token key of its own.
  await client.query('DELETE FROM token_keys');
  let ended = false;
  for await (const line of lines) {
    ended = 'end' in line;
    if (!('table' in line)) continue;
    const { table, rows } = line;
    if (!tables.includes(table)) throw new StartupError(`The backup has an unknown table: ${JSON.stringify(table)}`);
    await client.query(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [
      JSON.stringify(rows),
    ]);
    counts[table] = (counts[table] ?? 0) + rows.length;
  }
  if (!ended) throw new StartupError('The backup ends early.');
}

/** All or nothing: one transaction loads the rows, runs any newer migrations and checks the master key. */
export async function restoreBackup(pool: pg.Pool, file: string, sealer: Sealer): Promise<Counts> {
  const lines = linesOf(file);
  const header = (await lines.next()).value as Partial<Header> | null | undefined;
  if (header?.format !== FORMAT) throw new StartupError(`${file} is not a Fleetcard backup.`);

  const counts: Counts = {};
  await migrate(pool, async (client) => {
    await matchSchema(client, header as Header);
    await assertUnused(client);
    await loadRows(client, lines, counts);
    await applyMigrations(client, await knownMigrations());
    const { rows } = await client.query<{ fingerprint: string }>(FINGERPRINTS_IN_USE);
    if (!rows.every(({ fingerprint }) => sealer.canOpen(fingerprint))) {
      throw new StartupError('FLEETCARD_MASTER_KEY is not the key that encrypted this backup.');
    }
  });
  return counts;
}
