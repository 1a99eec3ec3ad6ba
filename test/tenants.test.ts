// What an operator can do with tenants, and what everyone else then sees.
import { dpopClient } from './support/dpop-client.js';
import { allPages } from './support/paging.js';
import { startServer } from './support/product.js';
import { withStoredData } from './support/stored-data.js';
import { bearer, createTenant, fleetOf, LIST, sampleCard, slugsOf } from './support/tenants.js';

const OPEN = { a2aVisibility: 'external', publicCard: 'full' };

let server, onlooker;

beforeAll(async () => {
  server = await startServer({ FLEETCARD_KEYLESS_ENABLED: 'true' });
  onlooker = await createTenant(server, 'Onlooker');
});

const edit = (tenant, body) => server.operator('PATCH', `/v1/tenants/${tenant.id}`, body);

/** A tenant with one open agent, and a function that reports how every route to it answers. */
async function watchedTenant() {
  const tenant = await createTenant(server);
  const { id } = (await tenant.put('planner', sampleCard('Planner'), OPEN).expect(201)).body;
  const client = await dpopClient(server, tenant);
  const named = { ...onlooker.reader, ...tenant.header };
  const look = async () => ({
    credentials: [
      await tenant.admin('GET', '/agents'),
      await server.get(LIST, tenant.reader),
      await client.get(LIST),
    ].map(({ status }) => status),
    routes: (
      await Promise.all([
        server.get(tenant.fleetPath),
        server.get(tenant.keySetPath),
        server.get(LIST, named),
        server.get(`${LIST}/planner/card`, named),
        server.get(`${LIST}/${id}/card`, onlooker.reader),
        server.get(tenant.cardPath('planner'), onlooker.reader),
      ])
    ).map(({ status }) => status),
    keyless: (await server.get(tenant.cardPath('planner'))).status,
    listed: (await server.get(`${LIST}?tenants=all`, onlooker.reader).expect(200)).text.includes(id),
  });
  return { tenant, look };
}

const SHOWN = { credentials: [200, 200, 200], routes: Array(6).fill(200), keyless: 200, listed: true };
const HIDDEN = { routes: Array(6).fill(404), keyless: 401, listed: false };

test('a new tenant gets its secrets once', async () => {
  const { adminKey, fleetSecret, ...tenant } = (
    await server.operator('POST', '/v1/tenants', { name: 'Acme' }).expect(201)
  ).body;
  expect(tenant).toMatchObject({ name: 'Acme', status: 'active', agentCount: 0, maxAgents: 10_000 });
  expect(tenant.id).toMatch(/^ten_[0-9A-Z]{26}$/);
  expect(fleetSecret.length).toBeGreaterThanOrEqual(32);
  await server.operator('GET', `/v1/tenants/${tenant.id}`).expect(200, tenant);
  await server.get('/v1/admin/tenant', bearer(adminKey)).expect(200, tenant);
});

test.each([
  {},
  { name: ' ' },
  { name: 7 },
  { name: 'a\u0000b' },
  { name: 'A', maxAgents: -1 },
  { name: 'A', plan: 'gold' },
])('a tenant is not made from %j', (body) => server.operator('POST', '/v1/tenants', body).expect(400));

test('pages list each tenant once, oldest first', async () => {
  const made = [];
  for (const name of ['One', 'Two', 'Three']) made.push((await createTenant(server, name)).id);
  const { tenants } = (await server.operator('GET', '/v1/tenants').expect(200)).body;
  const pages = await allPages((path) => server.operator('GET', path), '/v1/tenants?limit=2');
  expect(pages).toHaveLength(Math.ceil(tenants.length / 2));
  expect(pages.flatMap((page) => page.tenants)).toEqual(tenants);
  expect(tenants.slice(-3).map(({ id }) => id)).toEqual(made);
});

test('a new name shows in the fleet card at once', async () => {
  const tenant = await createTenant(server, 'Before');
  expect((await server.get(tenant.fleetPath)).body.name).toBe('Before agent directory');
  expect((await edit(tenant, { name: 'After' }).expect(200)).body).toMatchObject({ name: 'After', status: 'active' });
  expect((await server.get(tenant.fleetPath)).body.name).toBe('After agent directory');
});

test('a suspended tenant is locked out and hidden until it is resumed', async () => {
  const { tenant, look } = await watchedTenant();
  expect(await look()).toEqual(SHOWN);
  await edit(tenant, { status: 'suspended' }).expect(200);
  expect(await look()).toEqual({ ...HIDDEN, credentials: [403, 403, 403] });
  expect((await tenant.put('late', sampleCard('Late'))).body.code).toBe('tenant_suspended');
  await edit(tenant, { status: 'active' }).expect(200);
  expect(await look()).toEqual(SHOWN);
  expect(slugsOf(fleetOf((await server.get(tenant.fleetPath)).body))).toEqual(['planner']);
});

test("a tenant's admin cannot change what the operator decides", async () => {
  for (const body of [{ maxAgents: 20_000 }, { status: 'active' }])
    await onlooker.admin('PATCH', '/tenant', body).expect(400);
});

test('a tenant that lost its admin key gets a new one', async () => {
  const tenant = await createTenant(server);
  const [lost] = (await tenant.admin('GET', '/audit?type=api_key.created')).body.events.slice(-1);
  await tenant.admin('DELETE', `/api-keys/${lost.subject}`).expect(204);
  await tenant.admin('GET', '/tenant').expect(401);
  const { id, adminKey } = (await server.operator('POST', `/v1/tenants/${tenant.id}/admin-keys`).expect(201)).body;
  const { events } = (await server.get('/v1/admin/audit', bearer(adminKey)).expect(200)).body;
  expect(events[0]).toMatchObject({ type: 'api_key.created', subject: id, actor: 'operator' });
});

test('maxAgents stops new agents only, also when they race', async () => {
  const tenant = await createTenant(server);
  await edit(tenant, { maxAgents: 2 }).expect(200);
  const answers = await Promise.all(['a', 'b', 'c', 'd'].map((slug) => tenant.put(slug, sampleCard(slug))));
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 201, 409, 409]);
  const [first, second] = slugsOf((await tenant.admin('GET', '/agents')).body);

  await edit(tenant, { maxAgents: 1 }).expect(200);
  await tenant.put(first, sampleCard('Edited')).expect(200);
  await tenant.admin('DELETE', `/agents/${first}`).expect(204);
  expect((await tenant.put('e', sampleCard('E'))).body.code).toBe('limit_reached');
  await tenant.admin('DELETE', `/agents/${second}`).expect(204);
  await tenant.put('e', sampleCard('E')).expect(201);
  expect((await tenant.admin('GET', '/tenant')).body.agentCount).toBe(1);
});

test('a deleted tenant is gone from every route and every table', async () => {
  const { tenant, look } = await watchedTenant();
  const path = `/v1/tenants/${tenant.id}`;
  expect(await look()).toEqual(SHOWN);
  await server.operator('DELETE', path).expect(204);
  expect(await look()).toEqual({ ...HIDDEN, credentials: [401, 401, 401] });
  for (const method of ['GET', 'DELETE']) await server.operator(method, path).expect(404);
  await edit(tenant, { status: 'active' }).expect(404);
  await server.operator('POST', `${path}/admin-keys`).expect(404);
  expect((await server.operator('GET', '/v1/audit')).body.events).toMatchObject([
    { type: 'tenant.deleted', subject: tenant.id },
  ]);

  await server.child.stop();
  await withStoredData(server.env, async (db) => {
    const { rows } = await db.query(
      `SELECT table_name FROM information_schema.columns WHERE column_name = 'tenant_id'`,
    );
    expect(rows).toContainEqual({ table_name: 'revisions' });
    for (const { table_name: table } of rows) {
      expect([table, (await db.query(`SELECT 1 FROM ${table} WHERE tenant_id = $1`, [tenant.id])).rows]).toEqual([
        table,
        [],
      ]);
    }
  });
});
