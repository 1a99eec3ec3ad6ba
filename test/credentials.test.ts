// A tenant's API keys and OAuth clients.
import { createHash } from 'node:crypto';
import { within } from './support/processes.js';
import { startServer } from './support/product.js';
import { withStoredData } from './support/stored-data.js';
import { bearer, createTenant, LIST } from './support/tenants.js';

const WANTED = { name: 'Nightly job', scopes: ['agents:list'] };
const secrets = [];
let server, tenant, other;

beforeAll(async () => {
  server = await startServer();
  tenant = await createTenant(server);
  other = await createTenant(server, 'Other');
});

describe.each([
  { path: '/api-keys', otherKind: '/clients', list: 'apiKeys', id: 'id', secret: 'key', prefix: 'key' },
  { path: '/clients', otherKind: '/api-keys', list: 'clients', id: 'clientId', secret: 'clientSecret', prefix: 'cli' },
])('$path', ({ path, otherKind, list, id, secret, prefix }) => {
  async function create() {
    const { [secret]: shownOnce, ...described } = (
      await tenant
        .admin('POST', path, WANTED)
        .expect(201)
        .expect('cache-control', /no-store/)
    ).body;
    secrets.push(shownOnce);
    return described;
  }

  test('can be read and listed, without the secret', async () => {
    const made = await create();
    expect(made).toMatchObject({ ...WANTED, [id]: expect.stringMatching(`^${prefix}_[0-9A-Z]{26}$`) });
    expect((await tenant.admin('GET', `${path}/${made[id]}`)).body).toEqual(made);
    expect((await tenant.admin('GET', path)).body[list]).toContainEqual(made);
    expect((await tenant.admin('GET', '/audit')).text).not.toContain(secrets.at(-1));
  });

  test('are paged', async () => {
    for (let count = 0; count < 4; count++) await create();
    const all = (await tenant.admin('GET', path)).body[list];
    const pages = [];
    for (let query = '?limit=2'; query;) {
      const { body } = await tenant.admin('GET', path + query).expect(200);
      pages.push(body[list]);
      query = body.nextCursor && `?limit=2&cursor=${body.nextCursor}`;
    }
    expect([pages.length, pages.flat()]).toEqual([Math.ceil(all.length / 2), all]);
  });

  test('are reached only by their own tenant and path, and deleted once', async () => {
    const name = (await create())[id];
    expect((await other.admin('GET', path)).text).not.toContain(name);
    for (const method of ['GET', 'DELETE']) {
      await other.admin(method, `${path}/${name}`).expect(404);
      await tenant.admin(method, `${otherKind}/${name}`).expect(404);
    }
    await tenant.admin('DELETE', `${path}/${name}`).expect(204);
    for (const method of ['GET', 'DELETE']) await tenant.admin(method, `${path}/${name}`).expect(404);
  });

  test.each([
    ['name', undefined],
    ['name', ' '],
    ['name', 'a\0b'],
    ['scopes', []],
    ['scopes', ['operator']],
    ['scopes', 'agents:list'],
    ['expiresAt', '2001-01-01T00:00:00Z'],
    ['expiresAt', '2999-02-30T00:00:00Z'],
    ['expiresAt', '2999-01-01'],
  ])('refuse the %s %j', async (field, value) => {
    const { body } = await tenant.admin('POST', path, { ...WANTED, [field]: value }).expect(400);
    expect(body.errors.map((error) => error.path)).toEqual([field]);
  });
});

test('a deleted API key stops working at once', async () => {
  const { id, key } = await tenant.apiKey('agents:list');
  await server.get(LIST, bearer(key)).expect(200);
  await tenant.admin('DELETE', `/api-keys/${id}`).expect(204);
  await server.get(LIST, bearer(key)).expect(401);
});

test('an API key works until it expires, and then says so', async () => {
  const expiresAt = new Date(Date.now() + 4000).toISOString();
  const { body } = await tenant.admin('POST', '/api-keys', { ...WANTED, expiresAt }).expect(201);
  expect(body.expiresAt).toBe(expiresAt);
  await server.get(LIST, bearer(body.key)).expect(200);
  const refusal = await within(15_000, () => server.get(LIST, bearer(body.key)).expect(401));
  expect(refusal.body.detail).toBe(`The API key expired at ${expiresAt}.`);
});

test("a client's secret, and a key moved to another tenant, are no API keys", async () => {
  const { clientSecret } = (await tenant.admin('POST', '/clients', WANTED)).body;
  const moved = tenant.adminKey.replace(tenant.id.slice(4), other.id.slice(4));
  for (const key of [clientSecret, clientSecret.replace('fcs', 'fck'), moved])
    await server.get(LIST, bearer(key)).expect(401);
});

test('requests that overlap each keep their own caller', async () => {
  const callers = [
    [tenant.adminKey, tenant.id],
    [other.adminKey, other.id],
    ['wrong', 'invalid_token'],
  ];
  // A changed credential makes the next look-up wait for the database, so that the requests really overlap.
  await Promise.all([tenant, other].map((one) => one.apiKey('agents:list')));
  const sent = Array.from({ length: 60 }, (_, n) => callers[n % callers.length]);
  const answers = await Promise.all(sent.map(([key]) => server.get('/v1/admin/tenant', bearer(key))));
  expect(answers.map(({ body }) => body.id ?? body.code)).toEqual(sent.map(([, expected]) => expected));
});

test('only hashes are stored', async () => {
  await server.child.stop();
  const { rows } = await withStoredData(server.env, (database) => database.query('SELECT * FROM credentials'));
  const stored = JSON.stringify(rows);
  expect(stored).toContain(createHash('sha256').update(tenant.adminKey).digest('base64url'));
  for (const secret of [tenant.adminKey, ...secrets]) expect(stored).not.toContain(secret.slice(-43));
});
