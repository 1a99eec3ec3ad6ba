// What the database itself enforces, should the server's own checks fail. Tables are found in the catalog.
import { populatedTenant } from './support/populated.js';
import { startServer } from './support/product.js';
import { EGRESS_TO_SITES } from './support/site.js';
import { withStoredData } from './support/stored-data.js';
import { bearer, LIST } from './support/tenants.js';

const GLOBAL_TABLES = ['_prisma_migrations', 'installation', 'operator_events', 'token_keys'];
const APPEND_ONLY = ['events', 'revisions'];
const TENANT_ROLE = `session_user || '_tenant'`;
const REFUSED = '42501';

let env, own, other, deleted, tables;

const tenantTables = () => tables.filter(({ name }) => !GLOBAL_TABLES.includes(name));
const inDatabase = (work) => () => withStoredData(env, work);

/** The number of rows that one statement reaches under the tenant role, or its error code. Nothing is kept. */
async function attempt(client, settings, sql, values) {
  await client.query(`BEGIN; SELECT set_config('role', ${TENANT_ROLE}, true)`);
  for (const [name, value] of Object.entries(settings))
    await client.query('SELECT set_config($1, $2, true)', [`fleetcard.${name}`, value]);
  const outcome = await client.query(sql, values).then(
    ({ rowCount }) => rowCount,
    ({ code }) => code,
  );
  await client.query('ROLLBACK');
  return outcome;
}

const rowsOf = async (client, { name, owner }, tenant) =>
  (await client.query(`SELECT row_to_json(t)::text AS json FROM ${name} t WHERE ${owner} = $1`, [tenant.id])).rows;

beforeAll(async () => {
  const server = await startServer(EGRESS_TO_SITES);
  env = server.env;
  own = await populatedTenant(server, 'Own');
  other = await populatedTenant(server, 'Other');
  deleted = await populatedTenant(server, 'Leaving');
  await server.operator('DELETE', `/v1/tenants/${deleted.id}`).expect(204);
  await server.child.stop();
  ({ rows: tables } = await withStoredData(env, (client) =>
    client.query(`
      SELECT relname AS name, relrowsecurity AS guarded, CASE relname WHEN 'tenants' THEN 'id' ELSE 'tenant_id' END AS owner
      FROM pg_class WHERE relkind IN ('r', 'p', 'v', 'm') AND relnamespace = 'public'::regnamespace ORDER BY 1`),
  ));
});

test('every table has row-level security, but for the global ones', () => {
  expect(tables.filter(({ guarded }) => !guarded).map(({ name }) => name)).toEqual(GLOBAL_TABLES);
});

test(
  "a tenant cannot read, change, delete or insert another tenant's rows",
  inDatabase(async (client) => {
    const asOwn = (sql, values) => attempt(client, { tenant_id: own.id }, sql, values);
    for (const table of tenantTables()) {
      const { name, owner } = table;
      const [theirs] = await rowsOf(client, table, other);
      const count = (await rowsOf(client, table, own)).length;
      expect([name, count > 0]).toEqual([name, true]);
      expect({
        name,
        readAll: await asOwn(`SELECT FROM ${name}`),
        read: await asOwn(`SELECT FROM ${name} WHERE ${owner} = $1`, [other.id]),
        change: await asOwn(`UPDATE ${name} SET ${owner} = ${owner} WHERE ${owner} = $1`, [other.id]),
        remove: await asOwn(`DELETE FROM ${name} WHERE ${owner} = $1`, [other.id]),
        insert: await asOwn(`INSERT INTO ${name} SELECT * FROM json_populate_record(NULL::${name}, $1)`, [theirs.json]),
        handOver: await asOwn(`UPDATE ${name} SET ${owner} = $1`, [other.id]),
        truncate: await asOwn(`TRUNCATE ${name} CASCADE`),
      }).toEqual({
        name,
        readAll: count,
        read: 0,
        change: 0,
        remove: 0,
        insert: REFUSED,
        handOver: APPEND_ONLY.includes(name) ? 0 : REFUSED,
        truncate: REFUSED,
      });
    }
  }),
);

test(
  "a list across tenants can read others' external agents and nothing more",
  inDatabase(async (client) => {
    const across = (sql) => attempt(client, { tenant_id: own.id, across_tenants: 'on' }, sql, [other.id]);
    for (const { name, owner } of tenantTables())
      expect([name, await across(`SELECT FROM ${name} WHERE ${owner} = $1`)]).toEqual([
        name,
        name === 'agents' ? 1 : 0,
      ]);
    expect(await across(`SELECT FROM agents WHERE tenant_id = $1 AND slug = 'router'`)).toBe(1);
    expect(await across(`UPDATE agents SET name = '' WHERE tenant_id = $1`)).toBe(0);
    expect(await across('DELETE FROM agents WHERE tenant_id = $1')).toBe(0);
  }),
);

test(
  'nothing is visible with no tenant set',
  inDatabase(async (client) => {
    for (const settings of [{}, { tenant_id: '' }]) {
      for (const { name } of tenantTables())
        expect([name, await attempt(client, settings, `SELECT FROM ${name}`)]).toEqual([name, 0]);
    }
  }),
);

test(
  'a tenant cannot edit or delete its own revisions and events',
  inDatabase(async (client) => {
    for (const sql of APPEND_ONLY.flatMap((name) => [`UPDATE ${name} SET actor = 'nobody'`, `DELETE FROM ${name}`]))
      expect([sql, await attempt(client, { tenant_id: own.id }, sql)]).toEqual([sql, 0]);
  }),
);

test(
  'global tables are out of reach of the tenant role',
  inDatabase(async (client) => {
    const { rows } = await client.query(`
      SELECT relname AS name FROM pg_class
      WHERE relkind IN ('r', 'p', 'v', 'm') AND relnamespace::regnamespace::text !~ '^(pg_|information_schema)'
        AND has_table_privilege(${TENANT_ROLE}, oid, 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE') ORDER BY 1`);
    expect(rows).toEqual(tenantTables().map(({ name }) => ({ name })));
    for (const name of GLOBAL_TABLES)
      expect([name, await attempt(client, { tenant_id: own.id }, `SELECT FROM ${name}`)]).toEqual([name, REFUSED]);
  }),
);

test(
  "deleting a tenant leaves no row of it in any table, but for its id in the operator's audit log",
  inDatabase(async (client) => {
    const { rows: everyTable } = await client.query(
      `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname !~ '^(pg_|information_schema)'`,
    );
    const tablesHolding = async (text) => {
      const holding = [];
      for (const { name } of everyTable) {
        const { rowCount } = await client.query(`SELECT FROM ${name} t WHERE strpos(t::text, $1) > 0`, [text]);
        if (rowCount) holding.push(name.replace('public.', ''));
      }
      return holding;
    };
    expect(await tablesHolding(own.id)).toEqual(expect.arrayContaining(tenantTables().map(({ name }) => name)));
    expect(await tablesHolding(deleted.id)).toEqual(['operator_events']);
    expect(await tablesHolding(deleted.name)).toEqual([]);
  }),
);

describe('the running server', () => {
  let server;

  // Policies do not bind the tables' owner, so these hide rows only from a server that leaves that role.
  beforeAll(async () => {
    await withStoredData(env, async (client) => {
      await client.query(`
        CREATE FUNCTION require_tenant_role() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          IF current_user <> ${TENANT_ROLE} THEN RAISE 'Written as %', current_user; END IF;
          RETURN NULL;
        END $$`);
      for (const { name, owner } of tenantTables()) {
        const hidden = name === 'credentials' ? other : own;
        await client.query(`
          CREATE POLICY probe ON ${name} AS RESTRICTIVE USING (${owner} <> '${hidden.id}');
          CREATE TRIGGER probe BEFORE INSERT OR UPDATE ON ${name} EXECUTE FUNCTION require_tenant_role()`);
      }
    });
    server = await startServer(env);
  });

  test('writes every tenant table under the tenant role', async () => {
    const { admin } = await populatedTenant(server, 'Watched');
    expect((await admin('GET', '/agents').expect(200)).body.agents).toHaveLength(2);
  });

  test('reads under the tenant role', async () => {
    const asOwn = (path) => server.get(path, bearer(own.adminKey));
    for (const path of [
      LIST,
      ...['agents', 'keys', 'publisher-keys', 'approvals', 'webhooks', 'audit'].map((name) => `/v1/admin/${name}`),
    ])
      expect([path, Object.values((await asOwn(path).expect(200)).body)]).toEqual([path, [[]]]);
    await asOwn('/v1/admin/tenant').expect(404);
    await asOwn(`${LIST}/router/card`).expect(404);
    await server.get(LIST, other.reader).expect(401);
  });
});
