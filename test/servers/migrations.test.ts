// Replicas that start together on an empty or older database.
import { appendFileSync, cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { everythingOf, populatedTenant } from '../support/populated.js';
import { scratchDir } from '../support/processes.js';
import { newStore, ROOT, startServer, stopAll } from '../support/product.js';
import { createDatabase, query } from '../support/services.js';
import { EGRESS_TO_SITES } from '../support/site.js';

const SHIPPED = readdirSync(join(ROOT, 'prisma/migrations')).filter((name) => /^\d/.test(name));
const NEXT = '99990101000000_next';
const { TEST_POSTGRES_URL } = process.env;

/** A copy of the built package, with this SQL at the end of one migration. */
function releaseWith(migration, sql) {
  const root = scratchDir();
  for (const part of ['dist', 'prisma']) cpSync(join(ROOT, part), join(root, part), { recursive: true });
  cpSync(join(ROOT, 'package.json'), join(root, 'package.json'));
  symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'));
  const folder = join(root, 'prisma/migrations', migration);
  mkdirSync(folder, { recursive: true });
  appendFileSync(join(folder, 'migration.sql'), sql);
  return { root };
}

const rowsOf = async ({ DATABASE_URL }, sql) => (await query(DATABASE_URL, sql)).rows;
const ledgerOf = async (store) =>
  (await rowsOf(store, 'SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1')).map(({ name }) => name);
const startThree = (store, release) => Promise.all([1, 2, 3].map(() => startServer(store, release)));

describe('one database', () => {
  let store, old, tenant;

  test('replicas that start together on an empty database migrate it once', async () => {
    store = { ...(await newStore()), ...EGRESS_TO_SITES, FLEETCARD_PUBLIC_URL: 'https://cards.example' };
    const replicas = await startThree(store);
    expect(await ledgerOf(store)).toEqual(SHIPPED);
    for (const table of ['installation', 'token_keys'])
      expect(await rowsOf(store, `SELECT FROM ${table}`)).toHaveLength(1);
    old = replicas.pop();
    tenant = await populatedTenant(old, 'Seeded');
    await stopAll(...replicas);
  });

  test('a migration that fails leaves the database as it was', async () => {
    const release = releaseWith(NEXT, 'DELETE FROM agents; SELECT 1 / 0;');
    await expect(startServer(store, release)).rejects.toThrow(/left as it was: division by zero/);
    expect(await ledgerOf(store)).toEqual(SHIPPED);
    expect(await rowsOf(store, 'SELECT FROM agents')).toHaveLength(2);
  });

  test('an edited migration is refused', async () => {
    await expect(startServer(store, releaseWith(SHIPPED[0], '-- edited\n'))).rejects.toThrow(
      `The migration ${SHIPPED[0]} differs from the one this database ran.`,
    );
  });

  test('replicas that start together on an older database migrate it once, while the older release serves', async () => {
    const before = await everythingOf(old, tenant);
    // The pause keeps the first replica inside the migration while the others arrive.
    const release = releaseWith(
      NEXT,
      `SELECT pg_sleep(2);
       ALTER TABLE agents ADD COLUMN IF NOT EXISTS migrated integer NOT NULL DEFAULT 0;
       UPDATE agents SET migrated = migrated + 1;`,
    );
    const replicas = await startThree(store, release);
    expect(await ledgerOf(store)).toEqual([...SHIPPED, NEXT]);
    expect(await rowsOf(store, 'SELECT migrated FROM agents')).toEqual([{ migrated: 1 }, { migrated: 1 }]);
    for (const server of [old, ...replicas]) expect(await everythingOf(server, tenant)).toEqual(before);
    await stopAll(old, ...replicas);
  });
});

test('a user that may not create roles is told the SQL to ask for, and it works', async () => {
  const store = { ...(await newStore()), DATABASE_URL: await createDatabase(TEST_POSTGRES_URL, { privileges: '' }) };
  const { message } = await startServer(store).catch((error) => error);
  expect(message).toContain('The user in DATABASE_URL may not create the role that row-level security needs.');
  await query(TEST_POSTGRES_URL, /Have an administrator run: (.*;)/.exec(message)[1]);
  const server = await startServer({ ...store, ...EGRESS_TO_SITES });
  await everythingOf(server, await populatedTenant(server, 'Managed'));
  await server.child.stop();
});

test('a tenant role that row-level security would not bind is refused', async () => {
  const store = await newStore();
  const login = new URL(store.DATABASE_URL).username;
  await query(TEST_POSTGRES_URL, `CREATE ROLE ${login}_tenant BYPASSRLS ROLE ${login}`);
  await expect(startServer(store)).rejects.toThrow(`Row-level security would not bind the role ${login}_tenant`);

  // Postgres cuts names at 63 bytes, so this login's tenant role would be the login itself.
  const longLogin = login.padEnd(63, 'x');
  await query(TEST_POSTGRES_URL, `ALTER ROLE ${login} RENAME TO ${longLogin}`);
  const DATABASE_URL = store.DATABASE_URL.replace(login, longLogin);
  await expect(startServer({ ...store, DATABASE_URL })).rejects.toThrow(`would not bind the role ${longLogin}`);
});
