// Lists and cards: what they hold, that they are never stale, and that they are built once.
import { createLocalJWKSet, jwtVerify } from 'jose';
import { allPages } from './support/paging.js';
import { startServer } from './support/product.js';
import { createTenant, fleetOf, LIST, sampleCard, slugsOf, V1 } from './support/tenants.js';
import { verifyCard } from './support/verify.js';

const EXTERNAL = { a2aVisibility: 'external' };
const OPEN = { ...EXTERNAL, publicCard: 'full' };

let server, owner, other;
const ids = {};

const skill = (id, ...tags) => ({ id, name: id, description: id, tags });
const envelopePath = (name) => `${LIST}/${name}/card`;
const pagesOf = (query, headers) => allPages((path) => server.get(path, headers), `${LIST}?${query}`);

beforeAll(async () => {
  server = await startServer({ FLEETCARD_KEYLESS_ENABLED: 'true' });
  owner = await createTenant(server, 'Owner');
  other = await createTenant(server, 'Other');
  for (const [tenant, slug, a2aVisibility, fields] of [
    [owner, 'ab', 'external', { skills: [skill('read', 'text', 'pdf'), skill('write', 'text')] }],
    [owner, 'a-c', 'tenant', { skills: [skill('read', 'text')], defaultInputModes: ['image/png'] }],
    [owner, 'b', 'internal', { skills: [skill('read', 'text')] }],
    [owner, 'c', 'external', { skills: [skill('draw', 'a,"b"')], defaultOutputModes: ['image/png'] }],
    [other, 'a', 'external'],
    [other, 'd', 'tenant'],
  ]) {
    ids[slug] = (await tenant.put(slug, sampleCard(slug, fields), { a2aVisibility }).expect(201)).body.id;
  }
});

describe('the list', () => {
  test('summarises each agent', async () => {
    await server.get(`${LIST}?skill=write`, owner.reader).expect(200, {
      agents: [
        {
          id: ids.ab,
          slug: 'ab',
          name: 'ab',
          description: 'ab plans delivery routes',
          skills: ['read', 'write'],
          a2aVisibility: 'external',
          inputModes: ['text/plain'],
          outputModes: ['application/json'],
          tenantId: owner.id,
          cardUrl: server.url + owner.cardPath('ab'),
        },
      ],
    });
  });

  test.each([
    ['limit=1', [['a-c'], ['ab'], ['c']]],
    ['limit=3', [['a-c', 'ab', 'c']]],
    ['limit=3&tenants=all', [['a-c', 'ab', 'c'], ['a']]],
    [
      'limit=2&tenants=all',
      [
        ['a-c', 'ab'],
        ['c', 'a'],
      ],
    ],
    ['limit=1&skill=read', [['a-c'], ['ab']]],
    ['skill=read&skill=write', [['ab']]],
    ['tag=pdf', [['ab']]],
    ['tag=a%2C%22b%22', [['c']]],
    ['inputMode=image/png', [['a-c']]],
    ['outputMode=image/png', [['c']]],
    ['tag=text&inputMode=text/plain', [['ab']]],
    ['skill=plan-route&tenants=all', [['a']]],
    ['skill=rea', [[]]],
  ])('answers %s', async (query, pages) => expect((await pagesOf(query, owner.reader)).map(slugsOf)).toEqual(pages));

  test('shows another tenant no sign of hidden agents between or after the pages', async () => {
    expect((await pagesOf('limit=1', { ...other.reader, ...owner.header })).map(slugsOf)).toEqual([['ab'], ['c']]);
    expect((await pagesOf('limit=1', { ...owner.reader, ...other.header })).map(slugsOf)).toEqual([['a']]);
    expect((await pagesOf('limit=2&tenants=all', other.reader)).map(slugsOf)).toEqual([
      ['ab', 'c'],
      ['a', 'd'],
    ]);
  });

  test.each([
    'limit=0',
    'limit=1001',
    'limit=x',
    'limit=1&limit=2',
    'cursor=x',
    'tenants=some',
    'skill=%00',
    'skil=read',
  ])('refuses %s', (query) => server.get(`${LIST}?${query}`, owner.reader).expect(400));

  test('goes on from a cursor whose agent has been deleted', async () => {
    const tenant = await createTenant(server);
    for (const slug of ['x', 'y']) await tenant.put(slug, sampleCard(slug), { a2aVisibility: 'tenant' }).expect(201);
    const { nextCursor } = (await server.get(`${LIST}?limit=1`, tenant.reader)).body;
    await tenant.admin('DELETE', '/agents/x').expect(204);
    expect(slugsOf((await server.get(`${LIST}?cursor=${nextCursor}`, tenant.reader)).body)).toEqual(['y']);
  });
});

describe('a card', () => {
  test('comes in an envelope that a JOSE library verifies', async () => {
    const { card, signature, signedAt, keyId } = (await server.get(envelopePath('ab'), owner.reader).expect(200)).body;
    const keySet = await owner.keySet();
    const { payload, protectedHeader } = await jwtVerify(signature, createLocalJWKSet(keySet));
    expect(protectedHeader).toEqual({ typ: 'JWT', alg: 'EdDSA', kid: keyId });
    const iat = Math.floor(Date.parse(signedAt) / 1000);
    expect(payload).toEqual({ iss: server.url, sub: ids.ab, tenantId: owner.id, slug: 'ab', revision: 1, iat, card });
    expect(await verifyCard(card, keySet)).toBe(keyId);
    await expect(jwtVerify(signature, createLocalJWKSet(await other.keySet()))).rejects.toThrow();
  });

  test("is found by id in any tenant, and by slug only in the caller's or the named one", async () => {
    const named = await server.get(envelopePath('ab'), { ...other.reader, ...owner.header }).expect(200);
    await server.get(envelopePath(ids.ab), other.reader).expect(200, named.text);
    await server.get(envelopePath(ids['a-c']), owner.reader).expect(200);
    await server.get(envelopePath(ids.ab), { ...other.reader, ...other.header }).expect(404);
    for (const name of ['ab', ids['a-c'], ids.b, `agt_${'0'.repeat(26)}`]) {
      expect((await server.get(envelopePath(name), other.reader).expect(404)).body.detail).toBe('No such agent.');
    }
  });

  test('has the 1.0 form or the older fields too, by header or query', async () => {
    for (const path of [envelopePath('ab'), owner.cardPath('ab'), owner.fleetPath]) {
      const get = (query, headers) => server.get(path + query, { ...owner.reader, ...headers });
      const [older, pure] = [await get(''), await get('', V1)];
      expect([older, pure].map(({ body }) => 'url' in (body.card ?? body))).toEqual([true, false]);
      await get('?A2A-Version=1.0').expect(200, pure.text);
      await get('?A2A-Version=0.3').expect(200, older.text);
      await get('', { 'a2a-version': '0.3' }).expect(200, older.text);
      expect((await get('', { 'a2a-version': '2.0' }).expect(400)).body.code).toBe('unsupported_version');
    }
  });
});

describe('freshness', () => {
  test('each of a run of random writes shows at once on every route', async () => {
    const tenant = await createTenant(server);
    const named = { ...other.reader, ...tenant.header };
    const slugs = ['m1', 'm2', 'm3'];
    const model = new Map();
    const lastIds = {};
    let seed = 20_270;
    const pick = (choices) => choices[(seed = (seed * 48_271) % 2_147_483_647) % choices.length];

    async function write(step) {
      const slug = pick(slugs);
      const settings = {
        a2aVisibility: pick(['internal', 'tenant', 'external', 'external']),
        publicCard: pick(['off', 'redacted', 'full']),
      };
      const method = model.has(slug) ? pick(['PUT', 'PATCH', 'DELETE']) : 'PUT';
      const name = method === 'PUT' ? `Step ${step}` : model.get(slug).name;
      const sent = { PUT: { card: sampleCard(name), ...settings }, PATCH: settings }[method];
      const { ok, body } = await tenant.admin(method, `/agents/${slug}`, sent);
      expect(ok).toBe(true);
      if (method === 'DELETE') model.delete(slug);
      else model.set(slug, { id: (lastIds[slug] = body.id), name, ...settings });
    }

    const inTenant = (agent) => agent.a2aVisibility !== 'internal';
    const external = (agent) => agent.a2aVisibility === 'external';
    const keyless = (agent) => external(agent) && agent.publicCard !== 'off';
    const shown = (rule, slug) => (model.has(slug) && rule(model.get(slug)) ? model.get(slug) : undefined);

    async function expectList([path, headers, rule]) {
      const { body } = await server.get(path, headers).expect(200);
      const agents = (body.agents ?? fleetOf(body).agents).filter(({ tenantId }) => tenantId === tenant.id);
      expect([path, agents]).toMatchObject([
        path,
        slugs.flatMap((slug) => shown(rule, slug) ?? []).map(({ id, name }) => ({ id, name })),
      ]);
    }
    async function expectCard(slug, [path, headers, rule]) {
      const { status, body } = await server.get(path, headers);
      expect([path, status === 200 ? (body.card ?? body).name : status]).toEqual([
        path,
        shown(rule, slug)?.name ?? (headers ? 404 : 401),
      ]);
    }

    for (let step = 0; step < 60; step++) {
      await write(step);
      // Some writes go unread, so that a read must also catch up on several at once.
      if (pick([true, false, false])) continue;
      await Promise.all([
        ...[
          [LIST, tenant.reader, inTenant],
          [LIST, named, external],
          [`${LIST}?tenants=all`, other.reader, external],
          [tenant.fleetPath, tenant.reader, inTenant],
          [tenant.fleetPath, undefined, external],
        ].map(expectList),
        ...slugs.flatMap((slug) =>
          [
            [envelopePath(slug), tenant.reader, inTenant],
            [envelopePath(lastIds[slug] ?? slug), other.reader, external],
            [tenant.cardPath(slug), other.reader, external],
            [tenant.cardPath(slug), undefined, keyless],
          ].map((route) => expectCard(slug, route)),
        ),
      ]);
    }
  });

  test('reads under way neither hide a write nor tell a deleted agent from a missing one', async () => {
    const tenant = await createTenant(server);
    const path = tenant.cardPath('busy');
    const statuses = new Set();
    let writing = true;
    const readers = Array.from({ length: 4 }, async () => {
      while (writing) statuses.add((await server.get(path)).status).add((await server.get(tenant.fleetPath)).status);
    });
    try {
      for (let round = 0; round < 15; round++) {
        const name = `Round ${round}`;
        await tenant.put('busy', sampleCard(name), OPEN).expect(201);
        if (round % 2) {
          expect((await server.get(path)).body.name).toBe(name);
          expect(fleetOf((await server.get(tenant.fleetPath)).body).agents).toMatchObject([{ name }]);
        }
        await tenant.admin('DELETE', '/agents/busy').expect(204);
        await server.get(path).expect(401);
        expect(fleetOf((await server.get(tenant.fleetPath)).body).agents).toEqual([]);
      }
    } finally {
      writing = false;
      await Promise.all(readers);
    }
    expect([...statuses].filter((status) => status !== 200 && status !== 401)).toEqual([]);
  });

  async function buildsDuring(work) {
    const count = async () => [
      ...(await server.operator('GET', '/metrics').expect(200)).text.matchAll(
        /^fleetcard_cache_builds_total\{cache="(\w+)"\} (\d+)/gm,
      ),
    ];
    const before = await count();
    await work();
    const grown = (await count()).map(([, cache, builds], index) => [cache, builds - before[index][2]]);
    return Object.fromEntries(grown.filter(([, builds]) => builds));
  }

  test('concurrent cold reads share one build, and warm reads make none', async () => {
    const tenant = await createTenant(server);
    await tenant.put('planner', sampleCard('Planner'), EXTERNAL).expect(201);
    const paths = [LIST, envelopePath('planner'), tenant.fleetPath, tenant.keySetPath];
    const readAll = () =>
      Promise.all(
        paths.flatMap((path) => Array.from({ length: 8 }, () => server.get(path, tenant.reader).expect(200))),
      );
    expect(await buildsDuring(readAll)).toEqual({
      agents: 1,
      cards: 1,
      fleets: 1,
      fleetRows: 1,
      keyrings: 1,
      lists: 1,
    });
    expect(await buildsDuring(readAll)).toEqual({});
    expect(await buildsDuring(() => server.get(envelopePath('missing'), tenant.reader).expect(404))).toEqual({});

    await tenant.put('neighbour', sampleCard('Neighbour'), EXTERNAL).expect(201);
    expect(await buildsDuring(readAll)).toEqual({ agents: 1, fleets: 1, fleetRows: 1, lists: 1 });
  });
});
