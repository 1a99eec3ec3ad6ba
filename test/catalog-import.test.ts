// Importing another site's catalog adds its A2A agents, and harms nothing that is there.
import { hash } from 'node:crypto';
import { startServer } from './support/product.js';
import { EGRESS_TO_SITES, startSite } from './support/site.js';
import { bearer, createTenant, sampleCard, WELL_KNOWN } from './support/tenants.js';

const ARD = '/.well-known/ard.json';
const entry = (name, more = {}) => ({
  identifier: `urn:air:partner.example:agents:${name}`,
  type: 'application/a2a-agent-card+json',
  url: `/cards/${name}.json`,
  ...more,
});
const nested = (more) => ({ identifier: 'urn:air:partner.example:more', type: 'application/ai-catalog+json', ...more });
const cards = (...names) => Object.fromEntries(names.map((name) => [`/cards/${name}.json`, sampleCard(name)]));
const siteWith = (entries, pages) => startSite({ [ARD]: { entries }, ...pages });

let server, tenant;
const send = (body, query = '') => tenant.admin('POST', `/catalogs/import${query}`, body);
const run = async (body, query) => (await send(body, query).expect(200)).body;
const outcomes = ({ results }) => results.map(({ slug, status }) => (slug ? `${slug} ${status}` : status));
const agent = async (slug) => (await tenant.admin('GET', `/agents/${slug}`).expect(200)).body;
const stored = async () => (await tenant.admin('GET', '/agents')).body.agents.map(({ slug }) => slug);

beforeAll(async () => {
  server = await startServer(EGRESS_TO_SITES);
});
beforeEach(async () => {
  tenant = await createTenant(server);
});

test('entries become internal agents with a source, after a dry run that stores nothing', async () => {
  const site = await siteWith([entry('one'), entry('two')], cards('one', 'two'));
  const preview = await run({ url: site.url }, '?dryRun=true');
  expect(preview).toMatchObject({ dryRun: true, total: 2, catalogUrl: site.url + ARD });
  expect(await stored()).toEqual([]);

  const report = await run({ url: site.url });
  expect(outcomes(report)).toEqual(['one created', 'two created']);
  expect(report.results).toEqual(preview.results);
  expect(await agent('one')).toMatchObject({
    a2aVisibility: 'internal',
    source: { url: `${site.url}/cards/one.json` },
  });
});

test('a second import updates, keeps settings unless given, and makes no twin', async () => {
  const site = await siteWith([entry('one'), entry('two')], cards('one', 'two'));
  await run({ url: site.url, a2aVisibility: 'external', publicCard: 'full' });
  site.pages['/cards/two.json'] = sampleCard('Second');
  expect(outcomes(await run({ url: site.url, slugPrefix: 'p-' }))).toEqual(['one unchanged', 'two updated']);
  expect(await agent('two')).toMatchObject({ name: 'Second', a2aVisibility: 'external', publicCard: 'full' });
});

test('an unrelated agent keeps its slug, even one that is written during the import', async () => {
  const site = await siteWith([entry('mine'), entry('other'), entry('racing')], cards('mine', 'other', 'elsewhere'));
  await tenant.put('mine', sampleCard('Mine')).expect(201);
  await tenant.admin('PUT', '/agents/other', { sourceUrl: `${site.url}/cards/elsewhere.json` }).expect(201);
  site.pages['/cards/racing.json'] = async (_request, response) => {
    await tenant.put('racing', sampleCard('Winner'));
    response.end(JSON.stringify(sampleCard('Loser')));
  };
  expect(outcomes(await run({ url: site.url }))).toEqual(['mine conflict', 'other conflict', 'racing conflict']);
  for (const [slug, name] of Object.entries({ mine: 'Mine', other: 'elsewhere', racing: 'Winner' }))
    expect((await agent(slug)).name).toBe(name);
  expect(outcomes(await run({ url: site.url, slugPrefix: 'p-' }))).toEqual([
    'p-mine created',
    'p-other created',
    'p-racing created',
  ]);
});

test('each entry has its own result, and a bad one stops no other', async () => {
  const digest = `sha256:${hash('sha256', JSON.stringify(sampleCard('true')))}`;
  const cases = [
    [entry('true', { digest }), 'true created'],
    [entry('false', { digest }), 'false failed'],
    [entry('missing'), 'missing failed'],
    [entry('broken'), 'broken failed'],
    [entry('tool', { type: 'application/mcp-server-card+json' }), 'skipped'],
    [entry('inline', { url: undefined, data: sampleCard('inline') }), 'skipped'],
    [entry('urn', { url: 'urn:example:card' }), 'failed'],
    [entry('nameless', { identifier: 7 }), 'failed'],
    [null, 'skipped'],
    [entry('alias', { url: '/cards/true.json' }), 'skipped'],
    [entry('v', { version: '1.9.0', url: '/cards/old.json' }), 'skipped'],
    [entry('v', { version: '1.10.0' }), 'v created'],
    [entry('v', { version: '1.10.0-rc.1', url: '/cards/old.json' }), 'skipped'],
    [entry('Café_Menu', { url: '/cards/menu.json' }), 'cafe-menu created'],
    [entry(`ten_${'0'.repeat(26)}.fleet`, { url: '/cards/fleet.json' }), 'fleet created'],
    [entry('finance:a2a', { url: '/cards/finance.json' }), 'finance created'],
    [entry('hr:bot', { url: '/cards/hr.json' }), expect.stringMatching(/^bot-\w{8} created$/)],
    [entry('it:bot', { url: '/cards/it.json' }), expect.stringMatching(/^bot-\w{8} created$/)],
  ];
  const pages = {
    ...cards('true', 'false', 'v', 'old', 'menu', 'fleet', 'finance', 'hr', 'it'),
    '/cards/broken.json': { skills: 1 },
  };
  const report = await run({
    url: (
      await siteWith(
        cases.map(([given]) => given),
        pages,
      )
    ).url,
  });
  expect(outcomes(report)).toEqual(cases.map(([, outcome]) => outcome));
  expect(report.results[1].reason).toMatch(/digest/);
  expect(await stored()).toHaveLength(7);
});

test("an entry's URL is the card's own, whatever else its origin serves", async () => {
  const pages = { '/research': sampleCard('Research'), [WELL_KNOWN]: sampleCard('Neighbour') };
  const site = await siteWith([entry('research', { url: '/research' }), entry('gone', { url: '/gone' })], pages);
  expect(outcomes(await run({ url: site.url }))).toEqual(['research created', 'gone failed']);
  await tenant.admin('POST', '/agents/research/refresh').expect(200);
  expect((await agent('research')).name).toBe('Research');
});

test('an AI Catalog is read with its nested catalogs, which may loop or be missing', async () => {
  const entries = [
    nested({ data: { entries: [entry('one')] } }),
    nested({ url: '/more.json' }),
    nested({ url: '/gone.json' }),
  ];
  const site = await startSite({
    '/.well-known/ai-catalog.json': { specVersion: '0.9', entries },
    '/more.json': { entries: [entry('two'), nested({ url: '/more.json' })] },
    ...cards('one', 'two'),
  });
  expect(outcomes(await run({ url: site.url }))).toEqual(['one created', 'two created', 'failed']);
});

test('one request takes 100 entries and 10 nested catalogs', async () => {
  const parts = Array.from({ length: 100 }, (_, part) => nested({ url: `/part-${part}.json` }));
  const site = await siteWith([...parts, entry('last')], cards('last'));
  const { results, nextCursor } = await run({ url: site.url });
  expect([results.length, site.requests.length]).toEqual([100, 11]);
  const rest = await run({ url: site.url, cursor: nextCursor });
  expect([outcomes(rest), rest.nextCursor]).toEqual([['last created'], undefined]);
});

test('it refuses what is no catalog, bad input, and all but admins', async () => {
  const site = await startSite({ ...cards('one'), '/next.json': { specVersion: '2.0', entries: [] } });
  for (const path of ['', '/cards/one.json', '/next.json'])
    expect((await send({ url: site.url + path }).expect(422)).body.code).toBe('source_unusable');
  for (const bad of [{ url: 'nowhere' }, { slugPrefix: '-' }, { cursor: 'x' }, { visibility: 'external' }])
    await send({ url: site.url, ...bad }).expect(400);
  const { key } = await tenant.apiKey('agents:write');
  await server.call('POST', '/v1/admin/catalogs/import', bearer(key), { url: site.url }).expect(403);
});

test('a site whose cards never arrive ends the request early, with a cursor', async () => {
  server = await server.restart({ FLEETCARD_OUTBOUND_TIMEOUT_SECONDS: '1' });
  tenant = await createTenant(server);
  const entries = Array.from({ length: 50 }, (_, n) => entry(`slow-${n}`, { url: `/slow.json?${n}` }));
  const { results, nextCursor } = await run({ url: (await siteWith(entries, { '/slow.json': () => {} })).url });
  expect(nextCursor).toEqual(expect.any(String));
  expect(outcomes({ results })).toEqual(results.map((_, n) => `slow-${n} failed`));
});
