// The audit log says who changed what and when, and holds no secret.
import { setTimeout as sleep } from 'node:timers/promises';
import { allPages } from './support/paging.js';
import { startServer } from './support/product.js';
import { EGRESS_TO_SITES, startSite } from './support/site.js';
import { bearer, createTenant, sampleCard } from './support/tenants.js';

let server, tenant, publisherKey, adminId, agentId, approvalId, log;

const publisher = (method, path, body) => server.call(method, `/v1/admin${path}`, bearer(publisherKey.key), body);
const events = async (query = {}, of = tenant) =>
  (await of.admin('GET', '/audit').query(query).expect(200)).body.events;

beforeAll(async () => {
  server = await startServer(EGRESS_TO_SITES);
  tenant = await createTenant(server);
  publisherKey = await tenant.apiKey('agents:write');
  adminId = (await tenant.admin('GET', '/api-keys')).body.apiKeys.find(({ scopes }) =>
    scopes.includes('tenant:admin'),
  ).id;
  agentId = (await publisher('PUT', '/agents/planner', { card: sampleCard('One') }).expect(201)).body.id;
  await tenant.admin('PATCH', '/tenant', { requireApproval: true }).expect(200);
  await sleep(2);
  approvalId = (await publisher('PATCH', '/agents/planner', { a2aVisibility: 'tenant' }).expect(202)).body.approval.id;
  await tenant.admin('POST', `/approvals/${approvalId}/approve`).expect(200);
  await tenant.admin('DELETE', '/agents/planner').expect(204);
  log = await events();
});

test('says who did what, newest first', () => {
  expect(log.slice(0, 7).map(({ type, actor, subject }) => [type, actor, subject])).toEqual([
    ['agent.deleted', adminId, agentId],
    ['agent.updated', adminId, agentId],
    ['approval.approved', adminId, approvalId],
    ['approval.requested', publisherKey.id, approvalId],
    ['tenant.updated', adminId, tenant.id],
    ['agent.created', publisherKey.id, agentId],
    ['api_key.created', adminId, publisherKey.id],
  ]);
  expect(log[1].details).toMatchObject({
    slug: 'planner',
    a2aVisibility: 'tenant',
    before: { a2aVisibility: 'internal' },
  });
  expect(log.at(-1)).toMatchObject({ type: 'tenant.created', actor: 'operator' });
  expect(log.map(({ sequence }) => sequence)).toEqual(log.map((_, index) => log.length - index));
});

test('filters by type, actor and subject, alone or together', async () => {
  expect(await events({ type: 'agent.updated' })).toEqual([log[1]]);
  expect(await events({ actor: publisherKey.id })).toEqual([log[3], log[5]]);
  expect(await events({ subject: agentId })).toEqual([log[0], log[1], log[5]]);
  expect(await events({ subject: agentId, actor: publisherKey.id })).toEqual([log[5]]);
  expect(await events({ subject: 'nothing' })).toEqual([]);
});

test('includes the time `since` and excludes the time `until`, in any zone', async () => {
  const { at } = log[3];
  const eastern = new Date(Date.parse(at) + 2 * 3_600_000).toISOString().replace('Z', '+02:00');
  for (const time of [at, eastern]) {
    expect(await events({ since: time })).toEqual(log.slice(0, 4));
    expect(await events({ until: time })).toEqual(log.slice(4));
  }
  expect(await events({ since: at, until: at })).toEqual([]);
});

test('pages, with a filter too', async () => {
  const pagesOf = async (query) =>
    (await allPages((path) => tenant.admin('GET', path), `/audit?${query}`)).map((page) => page.events);
  expect((await pagesOf('limit=3')).flat()).toEqual(log);
  expect(await pagesOf(`limit=2&subject=${agentId}`)).toEqual([[log[0], log[1]], [log[5]]]);
});

test.each([
  'since=yesterday',
  'until=2027-02-30T00:00:00Z',
  'since=2027-01-01T00:00:00',
  'type=agent',
  'cursor=x',
  'limit=0',
  'actor=%00',
  'who=me',
])('refuses %s', (query) => tenant.admin('GET', `/audit?${query}`).expect(400));

test("is read only by the tenant's admin, and changed by nobody", async () => {
  const path = `/audit/${log[0].id}`;
  const other = await createTenant(server);
  expect((await tenant.admin('GET', path).expect(200)).body).toEqual(log[0]);
  await publisher('GET', '/audit').expect(403);
  await other.admin('GET', path).expect(404);
  expect(await events({ subject: agentId }, other)).toEqual([]);
  for (const method of ['PUT', 'PATCH', 'DELETE'])
    expect([404, 405]).toContain((await tenant.admin(method, path)).status);
  expect(await events()).toEqual(log);
});

test('records nothing of a request that is refused or changes nothing', async () => {
  await tenant.put('planner', { name: 'Incomplete' }).expect(422);
  await tenant.admin('PUT', '/agents/planner?dryRun=true', { card: sampleCard('One') }).expect(200);
  await tenant.admin('PATCH', '/tenant', { requireApproval: true }).expect(200);
  expect(await events()).toEqual(log);
});

test('holds no secret', async () => {
  const keeper = await createTenant(server);
  const site = await startSite({ '/card.json': sampleCard('Protected'), '/hook-secret': {} });
  const create = async (path, body) => (await keeper.admin('POST', path, body)).body;
  const sourceHeader = { name: 'x-api-key', value: 'header-secret' };
  await keeper
    .admin('PUT', '/agents/protected', { sourceUrl: `${site.url}/card.json?token=query-secret`, sourceHeader })
    .expect(201);
  const secrets = [
    keeper.adminKey,
    keeper.fleetSecret,
    (await keeper.apiKey('agents:list')).key,
    (await create('/clients', { name: 'Client', scopes: ['agents:list'] })).clientSecret,
    (await create('/fleet-secret/rotate', {})).fleetSecret,
    (await create('/webhooks', { url: `${site.url}/hook-secret` })).secret,
    ...['header-secret', 'query-secret', 'hook-secret'],
  ];
  const text = JSON.stringify(await events({}, keeper));
  expect(text).toContain(`${site.url}/card.json`);
  for (const secret of secrets) expect([typeof secret, text.includes(secret)]).toEqual(['string', false]);
});
