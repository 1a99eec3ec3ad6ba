// Writing agents: settings, revisions, preconditions and the audit log.
import { allPages } from './support/paging.js';
import { startServer } from './support/product.js';
import { bearer, createTenant, sampleCard, slugsOf } from './support/tenants.js';

let server, tenant;

beforeAll(async () => void (server = await startServer()));
beforeEach(async () => void (tenant = await createTenant(server)));

const read = async (path) => (await tenant.admin('GET', path).expect(200)).body;
const pagesOf = (path) => allPages((next) => tenant.admin('GET', next), path);
const release = (number) => sampleCard('Planner', { version: `${number}.0.0` });
const withSkills = (length) =>
  sampleCard('Big', {
    skills: Array.from({ length }, (_, n) => ({ id: `s${n}`, name: `S${n}`, description: 'A skill', tags: ['t'] })),
  });

test('a new agent is internal, and an omitted setting stays as it is', async () => {
  const { body: made } = await tenant.put('planner', release(1)).expect(201);
  expect(made).toMatchObject({
    slug: 'planner',
    revision: 1,
    a2aVisibility: 'internal',
    publicCard: 'off',
    adjustments: [],
  });
  expect(made.id).toMatch(/^agt_[0-9A-Z]{26}$/);

  const patch = (settings) => tenant.admin('PATCH', '/agents/planner', settings);
  for (const [write, revision, a2aVisibility, publicCard] of [
    [() => patch({ a2aVisibility: 'external' }), 1, 'external', 'off'],
    [() => patch({ publicCard: 'full' }), 1, 'external', 'full'],
    [() => patch({}), 1, 'external', 'full'],
    [() => tenant.put('planner', release(2)), 2, 'external', 'full'],
    [() => tenant.put('planner', release(2), { a2aVisibility: 'tenant' }), 2, 'tenant', 'full'],
  ]) {
    const expected = { id: made.id, revision, a2aVisibility, publicCard };
    expect((await write().expect(200)).body).toMatchObject(expected);
    expect(await read('/agents/planner')).toMatchObject(expected);
  }
});

test('an unchanged card, in any key order, makes no revision and no event', async () => {
  const first = await tenant.put('planner', release(1)).expect(201);
  const log = await read('/audit');
  const again = await tenant.put('planner', Object.fromEntries(Object.entries(release(1)).reverse())).expect(200);
  expect([again.body, again.headers.etag]).toEqual([first.body, first.headers.etag]);
  expect((await read('/agents/planner/revisions')).revisions).toHaveLength(1);
  expect(await read('/audit')).toEqual(log);
});

test('revisions stay as they were written, and are listed newest first', async () => {
  await tenant.put('planner', release(1)).expect(201);
  const first = await read('/agents/planner/revisions/1');
  expect(first.card).toEqual(release(1));
  for (const number of [2, 1]) await tenant.put('planner', release(number)).expect(200);
  for (const method of ['PUT', 'PATCH', 'DELETE']) {
    expect([404, 405]).toContain((await tenant.admin(method, '/agents/planner/revisions/1', {})).status);
  }
  expect(await read('/agents/planner/revisions/1')).toEqual(first);
  expect(await read('/agents/planner/revisions/3')).toMatchObject({ digest: first.digest, card: first.card });
  const pages = await pagesOf('/agents/planner/revisions?limit=2');
  expect(pages.map(({ revisions }) => revisions.map(({ revision }) => revision))).toEqual([[3, 2], [1]]);
  for (const number of ['0', '4', 'x', '99999999999'])
    await tenant.admin('GET', `/agents/planner/revisions/${number}`).expect(404);
});

test('a deleted slug starts again as a new, internal agent', async () => {
  const old = await tenant.put('planner', release(1), { a2aVisibility: 'external' }).expect(201);
  await tenant.admin('DELETE', '/agents/planner').expect(204);
  for (const path of ['/agents/planner', '/agents/planner/revisions']) await tenant.admin('GET', path).expect(404);
  await tenant.admin('PATCH', '/agents/planner', {}).expect(404);
  await tenant.admin('DELETE', '/agents/planner').expect(404);
  const { body } = await tenant.put('planner', release(1)).expect(201);
  expect(body).toMatchObject({ revision: 1, a2aVisibility: 'internal' });
  expect(body.id).not.toBe(old.body.id);
  await tenant.put('planner', release(2)).set('if-match', old.headers.etag).expect(412);
});

test('If-Match guards every write, against changes of the card and of settings', async () => {
  await tenant.put('planner', release(1)).set('if-match', '*').expect(412);
  const stale = (await tenant.put('planner', release(1)).set('if-none-match', '*').expect(201)).headers.etag;
  await tenant.put('planner', release(2)).set('if-none-match', '*').expect(412);
  const { etag } = (
    await tenant.admin('PATCH', '/agents/planner', { publicCard: 'full' }).set('if-match', stale).expect(200)
  ).headers;
  for (const [method, body] of [['PUT', { card: release(2) }], ['PATCH', { publicCard: 'off' }], ['DELETE']]) {
    await tenant.admin(method, '/agents/planner', body).set('if-match', stale).expect(412);
  }
  await tenant.admin('GET', '/agents/planner').expect('etag', etag);
  await tenant.admin('DELETE', '/agents/planner').set('if-match', `${stale}, ${etag}`).expect(204);
});

test('concurrent edits each get their own revision, and with If-Match only one wins', async () => {
  const numbers = [1, 2, 3, 4, 5, 6];
  const answers = await Promise.all(numbers.map((number) => tenant.put('planner', release(number))));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 200, 201]);
  expect(answers.map(({ body }) => body.revision).sort()).toEqual(numbers);
  for (const [index, { body }] of answers.entries()) {
    expect((await read(`/agents/planner/revisions/${body.revision}`)).card).toEqual(release(numbers[index]));
  }
  const { etag } = (await tenant.admin('GET', '/agents/planner')).headers;
  const guarded = await Promise.all(
    [7, 8, 9].map((number) => tenant.put('planner', release(number)).set('if-match', etag)),
  );
  expect(guarded.map(({ status }) => status).sort()).toEqual([200, 412, 412]);
});

test("the admin's list pages and filters", async () => {
  for (const slug of ['c', 'a', 'b'])
    await tenant.put(slug, release(1), slug === 'b' && { a2aVisibility: 'tenant' }).expect(201);
  expect((await pagesOf('/agents?limit=2')).map(slugsOf)).toEqual([['a', 'b'], ['c']]);
  expect(slugsOf(await read('/agents?a2aVisibility=internal'))).toEqual(['a', 'c']);
});

test('a card may have 1,000 skills and no more', async () => {
  await tenant.put('big', withSkills(1000)).expect(201);
  const { errors } = (await tenant.put('big', withSkills(1001)).expect(422)).body;
  expect(errors).toMatchObject([{ path: expect.stringContaining('skills') }]);
  expect((await read('/agents/big')).card.skills).toHaveLength(1000);
});

test('every kind of change leaves an event that names its actor and holds no secret', async () => {
  const secrets = [tenant.adminKey, tenant.fleetSecret];
  let [latest] = (await read('/audit')).events;
  async function change(request, ...types) {
    const { body } = await request;
    const events = (await read('/audit')).events.filter(({ sequence }) => sequence > latest.sequence);
    expect(events.map(({ type }) => type).reverse()).toEqual(types);
    [latest] = events;
    secrets.push(...[body.key, body.clientSecret, body.fleetSecret].filter(Boolean));
    return body;
  }
  const credential = { name: 'Publisher', scopes: ['agents:write'] };

  const key = await change(tenant.admin('POST', '/api-keys', credential), 'api_key.created');
  const agent = await change(
    server.call('PUT', '/v1/admin/agents/planner', bearer(key.key), { card: release(1) }),
    'agent.created',
  );
  expect(latest).toMatchObject({ actor: key.id, subject: agent.id });
  await change(tenant.put('planner', release(2)), 'agent.updated');
  await change(tenant.admin('PATCH', '/agents/planner', { a2aVisibility: 'external' }), 'agent.updated');
  expect(latest.details).toMatchObject({
    slug: 'planner',
    a2aVisibility: 'external',
    before: { a2aVisibility: 'internal' },
  });
  await change(tenant.admin('DELETE', '/agents/planner'), 'agent.deleted');
  await change(tenant.admin('DELETE', `/api-keys/${key.id}`), 'api_key.deleted');
  const client = await change(tenant.admin('POST', '/clients', credential), 'client.created');
  await change(tenant.admin('DELETE', `/clients/${client.clientId}`), 'client.deleted');
  const next = await change(tenant.admin('POST', '/keys/rotate', {}), 'key.published');
  await change(tenant.admin('POST', `/keys/${next.id}/revoke`), 'key.revoked');
  await change(tenant.admin('POST', '/keys/rotate', { immediate: true }), 'key.published', 'key.activated');
  await change(tenant.admin('POST', '/fleet-secret/rotate'), 'fleet_secret.created');
  await change(tenant.admin('PATCH', '/tenant', { publicExtensions: ['urn:example:a'] }), 'tenant.updated');
  await change(server.operator('PATCH', `/v1/tenants/${tenant.id}`, { name: 'Renamed' }), 'tenant.updated');
  expect(latest).toMatchObject({ actor: 'operator', details: { name: 'Renamed' } });

  const recorded = JSON.stringify(await read('/audit')) + server.child.output;
  expect(secrets).toHaveLength(5);
  expect(secrets.filter((secret) => recorded.includes(secret))).toEqual([]);
});

test('a refused write changes nothing and leaves no event', async () => {
  await tenant.put('planner', release(1)).expect(201);
  await server.operator('PATCH', `/v1/tenants/${tenant.id}`, { maxAgents: 1 }).expect(200);
  const state = () => Promise.all(['/audit', '/agents', '/agents/planner/revisions', '/tenant'].map(read));
  const before = await state();

  await tenant.put('planner', { skills: 7 }, { a2aVisibility: 'external' }).expect(422);
  await tenant.put('planner', release(2), { visibility: 'external' }).expect(400);
  await tenant.put('planner', release(2), { a2aVisibility: null }).expect(400);
  await tenant.put('planner', release(2)).set('if-match', '"other"').expect(412);
  await tenant.put('second', release(1)).expect(409);
  for (const slug of ['Upper', '-a', 'agt_1', 'a'.repeat(64)]) await tenant.put(slug, release(1)).expect(400);
  await tenant.admin('PATCH', '/agents/planner', { card: release(2) }).expect(400);
  await tenant.admin('POST', '/keys/key_unknown/revoke').expect(404);
  await server.call('DELETE', '/v1/admin/agents/planner', tenant.reader).expect(403);
  expect(await state()).toEqual(before);
});

test('the audit log pages, filters, and belongs to one tenant', async () => {
  const { id } = (await tenant.put('planner', release(1)).expect(201)).body;
  await tenant.put('planner', release(2)).expect(200);
  const { events } = await read('/audit');
  expect(events.map(({ sequence }) => sequence)).toEqual(events.map((_, index) => events.length - index));
  expect(events.at(-1)).toMatchObject({ type: 'tenant.created', subject: tenant.id });
  expect((await pagesOf('/audit?limit=3')).flatMap((page) => page.events)).toEqual(events);
  expect((await read(`/audit?subject=${id}`)).events).toEqual(events.slice(0, 2));
  expect((await read('/audit?type=agent.updated')).events).toEqual([events[0]]);
  expect(await read(`/audit/${events[0].id}`)).toEqual(events[0]);
  for (const query of ['cursor=x', 'cursor=99999999999', 'limit=0', 'type=unknown'])
    await tenant.admin('GET', `/audit?${query}`).expect(400);

  const other = await createTenant(server);
  for (const path of [`/audit/${events[0].id}`, '/agents/planner']) await other.admin('GET', path).expect(404);
});
