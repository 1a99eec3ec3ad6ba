// ARD and AI Catalog show each caller what the visibility rule allows, and their digests are true.
import { hash } from 'node:crypto';
import { scrape } from './support/metrics.js';
import { startServer } from './support/product.js';
import { bearer, createTenant, sampleCard, V1 } from './support/tenants.js';

const ARD = '/.well-known/ard.json';
const CATALOG = '/.well-known/ai-catalog.json';
const PUBLIC_URL = 'https://registry.example/fleet';
const A2A = 'application/a2a-agent-card+json';

/** Each has a word that only its skill holds. */
const AGENTS = {
  full: { word: 'walrus', a2aVisibility: 'external', publicCard: 'full', publicUrl: 'https://gateway.example/full' },
  internal: { word: 'zeppelin', a2aVisibility: 'internal', publicCard: 'full' },
  off: { word: 'marzipan', a2aVisibility: 'external' },
  own: { word: 'bassoon', a2aVisibility: 'tenant', publicCard: 'full' },
  redacted: { word: 'quasar', a2aVisibility: 'external', publicCard: 'redacted' },
};
const VIEWS = {
  anonymous: { listed: ['full', 'off', 'redacted'], skills: ['full'], cards: ['full', 'redacted'] },
  partner: { listed: ['full', 'off', 'redacted'] },
  owner: { listed: ['full', 'off', 'own', 'redacted'] },
};
const extensions = [{ uri: 'urn:example:agent:identity:internal', params: { id: 'inner' } }];
const cardWith = (name, word) =>
  sampleCard(name, {
    provider: { organization: 'Claimed', url: 'https://claimed.example' },
    capabilities: { extensions },
    skills: [{ id: word, name: word, description: word, tags: [word, 'vans'], examples: [`a ${word}`, `my ${word}`] }],
  });

let server, tenant, callers;
const get = (path, headers, { id } = tenant) => server.get(`/t/${id}${path}`, headers);
const post = (path, body, headers, { id } = tenant) => server.call('POST', `/t/${id}/ard${path}`, headers, body);
const slugs = (entries) =>
  entries.filter(({ type }) => type === A2A).map(({ identifier }) => identifier.split('.').at(-1));
const search = async (query, headers) => slugs((await post('/search', { query }, headers).expect(200)).body.results);
const list = async (query, headers) =>
  (await get(`/ard/agents?${new URLSearchParams(query)}`, headers).expect(200)).body;
const urn = (slug) => `urn:air:registry.example:${tenant.id}.${slug}`;

/** The slugs that have a digest. An entry without one must be a card that this caller is refused. */
async function checkDigests(headers, owner) {
  const { entries } = (await get(CATALOG, headers, owner).expect(200)).body;
  for (const { url, digest } of entries) {
    const { text } = await server.get(url.replace(PUBLIC_URL, ''), headers).expect(digest ? 200 : 401);
    if (digest) expect(digest).toBe(`sha256:${hash('sha256', text)}`);
  }
  return slugs(entries.filter(({ digest }) => digest));
}

beforeAll(async () => {
  server = await startServer({ FLEETCARD_KEYLESS_ENABLED: 'true', FLEETCARD_PUBLIC_URL: PUBLIC_URL });
  tenant = await createTenant(server, 'Owner');
  callers = { anonymous: {}, owner: tenant.reader, partner: (await createTenant(server)).reader };
  for (const [slug, { word, ...settings }] of Object.entries(AGENTS))
    await tenant.put(slug, cardWith(`Agent ${slug}`, word), settings).expect(201);
});

describe.each(Object.entries(VIEWS))('%s', (who, { listed, skills = listed, cards = listed }) => {
  const words = skills.map((slug) => AGENTS[slug].word);

  test.each([ARD, CATALOG, '/ard/agents'])('reads only what it may see at %s', async (path) => {
    const { body, text } = await get(path, callers[who]).expect(200);
    expect(slugs(body.entries ?? body.items)).toEqual(listed);
    for (const { word } of Object.values(AGENTS))
      expect([word, text.includes(word)]).toEqual([word, words.includes(word)]);
  });

  test('matches, filters and retrieves only that', async () => {
    for (const [slug, { word }] of Object.entries(AGENTS)) {
      const expected = skills.includes(slug) ? [slug] : [];
      expect(await search({ text: word }, callers[who])).toEqual(expected);
      expect(await search({ text: 'delivery', filter: { tags: word } }, callers[who])).toEqual(expected);
      await get(`/ard/agents/${encodeURIComponent(urn(slug))}`, callers[who]).expect(listed.includes(slug) ? 200 : 404);
    }
  });

  test.each([undefined, { text: 'delivery' }])('counts only that, with the query %j', async (query) => {
    const facets = [{ field: 'publisher' }, { field: 'capabilities' }, { field: 'tags', minCount: skills.length + 1 }];
    const { body } = await post('/explore', { query, resultType: { facets } }, callers[who]).expect(200);
    expect(body).toEqual({
      resultType: 'facets',
      facets: {
        publisher: { buckets: [{ value: 'registry.example', count: listed.length }], otherCount: 0 },
        capabilities: { buckets: words.toSorted().map((value) => ({ value, count: 1 })), otherCount: 0 },
        tags: { buckets: [], otherCount: 0 },
      },
    });
  });

  test.each([{}, V1])('gets the digests of the cards that it can fetch, with headers %j', async (version) => {
    expect(await checkDigests({ ...callers[who], ...version })).toEqual(cards);
  });
});

test("each document has its standard's shape, under the operator's host", async () => {
  const shared = {
    identifier: urn('full'),
    displayName: 'Agent full',
    type: A2A,
    url: PUBLIC_URL + tenant.cardPath('full'),
    description: 'Agent full plans delivery routes',
    tags: ['walrus', 'vans'],
    updatedAt: (await tenant.admin('GET', '/agents/full')).body.updatedAt,
  };
  const { body: manifest } = await get(ARD).expect('content-type', 'application/json');
  expect(manifest.entries[0]).toMatchObject({
    ...shared,
    version: '1.2.0',
    representativeQueries: ['a walrus', 'my walrus'],
  });
  expect(manifest.entries.at(-1)).toMatchObject({
    type: 'application/ai-registry+json',
    url: `${PUBLIC_URL}/t/${tenant.id}/ard`,
  });
  const { body: catalog } = await get(CATALOG).expect('content-type', 'application/ai-catalog+json');
  expect(catalog).toMatchObject({ specVersion: '0.9', host: { displayName: 'Owner' } });
  expect(catalog.entries[0]).toEqual({ ...shared, digest: expect.any(String) });
});

test.each([ARD, CATALOG])('%s is cacheable, and the same at the root', async (path) => {
  const { text, headers } = await get(path).expect('cache-control', 'public, max-age=60');
  await get(path, { 'if-none-match': headers.etag }).expect(304);
  await get(path, tenant.reader)
    .expect('cache-control', /private/)
    .expect('vary', /Authorization/);
  await get(path, bearer('wrong')).expect(401);
  const atRoot = await server
    .get(path, tenant.header)
    .expect('cdn-cache-control', 'no-store')
    .expect('vary', /X-Tenant-Id/);
  expect(atRoot.text).toBe(text);
  await server.get(path).expect(400);
  await server.get(path, { 'x-tenant-id': 'ten_unknown' }).expect(404);
});

test('the catalogs follow each write and key, and leave the card cache alone', async () => {
  const owner = await createTenant(server);
  const open = { a2aVisibility: 'external', publicCard: 'full' };
  expect((await get(CATALOG, {}, owner)).body.entries).toEqual([]);
  // Together these are more than one query reads, and they are signed in the second process.
  for (const slug of ['a', 'b', 'c', 'd'])
    await owner.put(slug, sampleCard(slug, { description: 'long '.repeat(30_000) }), open).expect(201);
  const cardsBuilt = async () => (await scrape(server)).value('cache_builds_total', { cache: 'cards' });
  const before = await cardsBuilt();
  await get(CATALOG, {}, owner).expect(200);
  expect(await cardsBuilt()).toBe(before);
  expect(await checkDigests({}, owner)).toEqual(['a', 'b', 'c', 'd']);

  await owner.put('a', sampleCard('Renamed')).expect(200);
  await owner.admin('PATCH', '/agents/b', { a2aVisibility: 'tenant' }).expect(200);
  await owner.admin('DELETE', '/agents/c').expect(204);
  expect(await checkDigests({}, owner)).toEqual(['a', 'd']);
  await owner.admin('POST', '/keys/rotate', { immediate: true });
  await server.operator('PATCH', `/v1/tenants/${owner.id}`, { name: 'New name' }).expect(200);
  expect(await checkDigests({}, owner)).toEqual(['a', 'd']);
  expect((await get(ARD, {}, owner)).body).toMatchObject({
    host: { displayName: 'New name' },
    entries: [{ displayName: 'Renamed' }, {}, {}],
  });
});

test('search joins values with OR and keys with AND, and pages what passes', async () => {
  const find = (filter) => search({ text: 'delivery', '@context': { x: 'https://x.example/' }, filter }, tenant.reader);
  expect(await find({ tags: ['walrus', 'quasar'], capabilities: 'quasar', type: [A2A] })).toEqual(['redacted']);
  for (const key of ['type', 'publisher', 'trustManifest.attestations.type', 'x:region'])
    expect(await find({ [key]: ['other'] })).toEqual([]);

  const request = {
    query: { text: 'delivery bassoon', filter: { tags: ['walrus', 'quasar', 'bassoon'] } },
    pageSize: 2,
    federation: 'referrals',
  };
  const { body: first } = await post('/search', request, tenant.reader).expect(200);
  const { body: last } = await post('/search', { ...request, pageToken: first.pageToken }, tenant.reader).expect(200);
  expect(first.results[0]).toMatchObject({
    identifier: urn('own'),
    score: 100,
    source: `${PUBLIC_URL}/t/${tenant.id}/ard`,
  });
  expect(last).toEqual({ results: [expect.anything()], referrals: [] });
  expect(slugs([...first.results, ...last.results]).sort()).toEqual(['full', 'own', 'redacted']);
});

test('a facet counts the entries beyond its limit', async () => {
  const request = {
    query: { filter: { tags: ['walrus', 'quasar'] } },
    resultType: { facets: [{ field: 'tags', limit: 1 }] },
  };
  const { body } = await post('/explore', request, tenant.reader).expect(200);
  expect(body.facets.tags).toEqual({ buckets: [{ value: 'vans', count: 2 }], otherCount: 2 });
});

test('the list filters, orders and pages', async () => {
  const listed = async (query, headers = tenant.reader) => slugs((await list(query, headers)).items);
  const { updatedAt } = (await tenant.admin('GET', '/agents/off')).body;
  expect(await listed({ filter: `displayName = 'T O' AND type = "x/y, ${A2A}"` })).toEqual(['off', 'own']);
  expect(await listed({ filter: `updatedAfter > '${updatedAt}'`, orderBy: 'created_at DESC, name' })).toEqual([
    'redacted',
    'own',
  ]);
  expect(await listed({ filter: 'publisherId=claimed.example' })).toEqual([]);
  expect(await listed({ filter: "createdAfter > '2000-01-01'" }, {})).toEqual(['full']);
  const { pageToken, total } = await list({ pageSize: 2, pageToken: '' });
  expect(total).toBe(3);
  expect(await list({ pageSize: 2, pageToken })).toEqual({
    items: [expect.objectContaining({ identifier: urn('redacted') })],
    total,
  });
});

test("refusals are in ARD's format", async () => {
  const query = { text: 'van' };
  const refused = async (request, status, errorCode) =>
    expect((await request.expect(status).expect('cache-control', 'no-store')).body).toEqual({
      errorCode,
      message: expect.any(String),
      code: expect.any(String),
    });
  const queries = [
    {},
    { text: ' ' },
    { text: 'x'.repeat(1001) },
    { ...query, filter: { tgas: 'a' } },
    { ...query, filter: { tags: [{}] } },
  ];
  const extras = [{ pageSize: 0 }, { pageToken: 'x' }, { federation: 'all' }, { unknown: 1 }];
  for (const body of [
    '{',
    [],
    {},
    ...queries.map((bad) => ({ query: bad })),
    ...extras.map((bad) => ({ query, ...bad })),
  ])
    await refused(post('/search', body), 400, 'INVALID_ARGUMENT');
  await refused(post('/explore', { resultType: { facets: [{ field: '__proto__' }] } }), 400, 'INVALID_ARGUMENT');
  for (const rest of [
    '?filter=type',
    '?filter=size=1',
    '?filter=createdAfter=soon',
    '?orderBy=score',
    '?pageSize=x',
    '/slug',
  ])
    await refused(get(`/ard/agents${rest}`), 400, 'INVALID_ARGUMENT');
  await refused(post('/search', { query }, bearer('wrong')), 401, 'UNAUTHENTICATED');
  await refused(post('/search', { query }, {}, { id: 'ten_unknown' }), 404, 'NOT_FOUND');
  expect(await search({ text: '\0 walrus \ud800' })).toEqual(['full']);
});

test('a tenant of several batches is whole and in order', async () => {
  const owner = await createTenant(server);
  const names = Array.from({ length: 260 }, (_, n) => `agent-${n}`);
  for (const slug of names) await owner.put(slug, sampleCard(slug), { a2aVisibility: 'tenant' }).expect(201);
  const { entries } = (await get(CATALOG, owner.reader, owner).expect(200)).body;
  expect(slugs(entries)).toEqual(names.sort());
  expect(entries.map(({ displayName }) => displayName)).toEqual(names);
  expect(new Set(entries.map(({ digest }) => digest)).size).toBe(names.length);
});

test('without keyless discovery anonymous entries have no digest, and every door shares one anonymous limit', async () => {
  server = await server.restart({
    FLEETCARD_KEYLESS_ENABLED: 'false',
    FLEETCARD_ANONYMOUS_RPM: '2',
    FLEETCARD_TRUSTED_PROXIES: '127.0.0.1/32',
  });
  // An address of its own, since Redis still counts what other tests asked for.
  const visitor = { 'x-forwarded-for': '192.0.2.208' };
  expect(await checkDigests(visitor)).toEqual([]);
  let answer;
  do answer = await post('/search', { query: { text: 'van' } }, visitor);
  while (answer.status === 200);
  expect([answer.status, answer.body.errorCode]).toEqual([429, 'RATE_LIMIT_EXCEEDED']);
  expect(answer.headers['retry-after']).toMatch(/^\d+$/);
  const others = await Promise.all([ARD, ARD, ARD].map((path) => get(path, visitor)));
  expect(others.map(({ status }) => status)).toContain(429);
  await get(ARD, { ...visitor, ...tenant.reader }).expect(200);
});
