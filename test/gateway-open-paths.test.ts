// What a gateway lets through without a credential: reads of an agent's open paths, and nothing that only looks like one.
import { CHECKS, PUBLIC_ORIGIN, verdictOf } from './support/gateway-checks.js';
import { startServer } from './support/product.js';
import { bearer, createTenant, sampleCard, WELL_KNOWN } from './support/tenants.js';

const OPTED_IN = { a2aVisibility: 'external', publicCard: 'redacted', publicUrl: PUBLIC_ORIGIN };
const OLDER = '/.well-known/agent.json';
const DECLARED = `/a2a${WELL_KNOWN}`;
const ROUTES = [
  { path: DECLARED, auth: 'optional' },
  { path: '/status', auth: 'optional' },
  { path: `/private${WELL_KNOWN}`, auth: 'required' },
  { path: '/both', auth: 'optional' },
  { path: '/both', auth: 'required' },
];

let server, tenant, key;

beforeAll(async () => {
  server = await startServer({
    FLEETCARD_KEYLESS_ENABLED: 'true',
    FLEETCARD_ROUTES_ENABLED: 'true',
    FLEETCARD_KEYLESS_SUFFIXES: `${WELL_KNOWN}, ${OLDER}`,
  });
  tenant = await createTenant(server);
  key = bearer((await tenant.apiKey('agents:invoke')).key);
  for (const [slug, settings] of Object.entries({
    open: {},
    off: { publicCard: 'off' },
    routed: { routes: ROUTES },
    'routed-off': { routes: ROUTES, publicCard: 'off' },
  }))
    await tenant.put(slug, sampleCard(slug), { ...OPTED_IN, ...settings }).expect(201);
});

const DOORS = Object.keys(CHECKS);
const ask = (door, slug, method, target, headers) =>
  CHECKS[door](server, `${tenant.id}/${slug}`, method, target, headers);
const card = (slug, target, headers) =>
  server.get(`/v1/gateway/${tenant.id}/${slug}/card`, { 'x-forwarded-uri': target, ...headers });
const patch = (settings) => tenant.admin('PATCH', '/agents/routed', settings);

async function expectStatus(status, ...request) {
  for (const door of DOORS)
    expect([door, request, (await ask(door, ...request)).status]).toEqual([door, request, status]);
}

test.each([
  [200, 'open', 'GET', WELL_KNOWN],
  [200, 'open', 'HEAD', WELL_KNOWN],
  [200, 'open', 'GET', OLDER],
  [200, 'open', 'GET', `/any/caf%C3%A9${WELL_KNOWN}`],
  [200, 'open', 'GET', `${WELL_KNOWN}?next=/../a2a;%ff`],
  [405, 'open', 'POST', WELL_KNOWN],
  [405, 'open', 'DELETE', DECLARED],
  [401, 'open', 'GET', '/'],
  [401, 'open', 'GET', '/extendedAgentCard'],
  [401, 'open', 'GET', `/a2a?${WELL_KNOWN}`],
  [401, 'open', 'GET', `/a2a?next=${WELL_KNOWN}`],
  [401, 'open', 'GET', `${WELL_KNOWN}/`],
  [401, 'open', 'GET', `${WELL_KNOWN}/tasks`],
  [401, 'open', 'GET', '/a2a.well-known/agent-card.json'],
  [401, 'open', 'GET', WELL_KNOWN.toUpperCase()],
  [401, 'off', 'GET', WELL_KNOWN],
  [401, 'off', 'POST', WELL_KNOWN],
  [200, 'routed', 'GET', DECLARED],
  [200, 'routed', 'GET', '/status?full'],
  [405, 'routed', 'POST', '/status'],
  [401, 'routed', 'GET', '/status/more'],
  [401, 'routed', 'GET', WELL_KNOWN],
  [401, 'routed', 'GET', `/private${WELL_KNOWN}`],
  [401, 'routed', 'GET', '/both'],
  [401, 'routed-off', 'GET', DECLARED],
])('%i for an anonymous request to %s: %s %s', (...row) => expectStatus(...row));

test.each(DOORS)('%s names the allowed methods in a 405', async (door) => {
  expect((await ask(door, 'open', 'PUT', WELL_KNOWN)).headers.allow).toBe('GET, HEAD');
});

test.each([
  ...['/a2a/..', '/a2a/.', '/a2a/', '/a2a/%2e%2E', '/a2a/.%2e', '/a2a/..;', '/a2a;', '/a2a#', '/a2a\\..', '/%61'],
  ...['/a2a%2f..', '/a2a%5C..', '/a2a%3F', '/a2a%23', '/a2a%3b', '/a2a%00', '/a2a%0d%0a', '/a2a%252f', '/a2a%'],
  ...['/a2a%c0%af', '/a2a%u002f'],
])('a discovery suffix after %s is ambiguous, and refused with a credential too', async (prefix) => {
  const target = prefix + WELL_KNOWN;
  // A target that does not decode matches no route, so ext-authz is refused before the rule.
  const decodes = !/%(c0|u|$)/.test(prefix);
  for (const door of DOORS) {
    const statuses = [
      (await ask(door, 'open', 'GET', target)).status,
      (await ask(door, 'open', 'GET', target, key)).status,
    ];
    expect([door, statuses]).toEqual([door, decodes || door === 'forward-auth' ? [401, 400] : [404, 404]]);
  }
  await card('open', target).expect(401);
});

test.each(['', '*', WELL_KNOWN.slice(1), PUBLIC_ORIGIN + WELL_KNOWN])('the target "%s" is no path', async (target) => {
  expect((await ask('forward-auth', 'open', 'GET', target)).status).toBe(401);
  expect((await ask('forward-auth', 'open', 'GET', target, key)).status).toBe(400);
});

test('declared routes also close the card route, and do not limit a caller with a credential', async () => {
  await card('routed', DECLARED).expect(200);
  for (const closed of [WELL_KNOWN, `/private${WELL_KNOWN}`, '/status']) await card('routed', closed).expect(401);
  await card('routed', WELL_KNOWN, tenant.reader).expect(200);
  await expectStatus(200, 'routed', 'POST', '/unlisted', key);
});

test('a change of routes acts at once, and the same routes again change nothing', async () => {
  await patch({ routes: [] }).expect(200);
  await expectStatus(401, 'routed', 'GET', '/status');
  await expectStatus(200, 'routed', 'GET', WELL_KNOWN);
  const { headers, body } = await patch({ routes: ROUTES }).expect(200);
  expect(body).toMatchObject({ routes: ROUTES, invokers: [], publicUrl: `${PUBLIC_ORIGIN}/` });
  await expectStatus(200, 'routed', 'GET', '/status');
  await patch({ routes: ROUTES, publicUrl: PUBLIC_ORIGIN }).expect(200).expect('etag', headers.etag);
});

test.each([
  ...['status', '/a/../b', '/a?b', '/a/*', '/a\0'].map((path) => ({ routes: [{ path, auth: 'optional' }] })),
  ...[null, [null], ['/a'], [{ path: '/a' }], [{ path: '/a', auth: 'none' }]].map((routes) => ({ routes })),
  { routes: [{ path: '/a', auth: 'optional', method: 'POST' }] },
  ...[null, ['*'], [1], 'all'].map((invokers) => ({ invokers })),
  ...['', 'agents.example', 'ftp://a.example', 'https://u:p@a.example', 'https://a.example/?q'].map((publicUrl) => ({
    publicUrl,
  })),
])('the setting %j is refused', async (settings) => {
  expect((await patch(settings).expect(400)).body.detail).toContain(Object.keys(settings)[0]);
});

describe('with routes off and the default suffix', () => {
  beforeAll(async () => {
    server = await server.restart({ FLEETCARD_ROUTES_ENABLED: '', FLEETCARD_KEYLESS_SUFFIXES: '' });
  });

  test('declaring a route is refused with the name of the setting', async () => {
    for (const send of [() => patch({ routes: ROUTES }), () => tenant.put('new', sampleCard('N'), { routes: ROUTES })])
      expect((await send().expect(400)).body.detail).toContain('FLEETCARD_ROUTES_ENABLED');
    await tenant.admin('GET', '/agents/new').expect(404);
  });

  test.each([
    [200, 'routed', 'GET', DECLARED],
    [401, 'routed', 'GET', '/status'],
    [401, 'routed', 'GET', WELL_KNOWN],
    [401, 'open', 'GET', OLDER],
  ])('%i for an anonymous request to %s: %s %s', (...row) => expectStatus(...row));
});

test('with keyless discovery off, nothing is open', async () => {
  server = await server.restart({ FLEETCARD_KEYLESS_ENABLED: '', FLEETCARD_ROUTES_ENABLED: 'true' });
  for (const method of ['GET', 'POST']) await expectStatus(401, 'open', method, WELL_KNOWN);
  await expectStatus(401, 'routed', 'GET', '/status');
  await card('open', WELL_KNOWN).expect(401);
});

test('every door shares the keyless limits: by address, then in total', async () => {
  // A new store, because Redis keeps its counts through a restart.
  await server.child.stop();
  server = await startServer({
    FLEETCARD_KEYLESS_ENABLED: 'true',
    FLEETCARD_KEYLESS_RPM: '2',
    FLEETCARD_KEYLESS_GLOBAL_RPM: '4',
    FLEETCARD_TRUSTED_PROXIES: '127.0.0.1',
  });
  tenant = await createTenant(server);
  key = bearer((await tenant.apiKey('agents:invoke')).key);
  await tenant.put('open', sampleCard('Open'), OPTED_IN).expect(201);
  const from = (host) => ({ 'x-forwarded-for': `198.51.100.${host}` });
  async function expectLimited(host, words) {
    const answers = [await card('open', WELL_KNOWN, from(host))];
    for (const door of DOORS) answers.push(await ask(door, 'open', 'GET', WELL_KNOWN, from(host)));
    for (const answer of answers) {
      expect([verdictOf(answer), answer.body.detail]).toEqual(['429 rate_limited', expect.stringContaining(words)]);
      expect(Number(answer.headers['retry-after'])).toBeGreaterThan(0);
    }
  }

  await expectStatus(200, 'open', 'GET', WELL_KNOWN, from(1));
  await expectLimited(1, 'from one address');
  await expectStatus(200, 'open', 'GET', WELL_KNOWN, from(2));
  for (const door of DOORS) {
    const { status, body } = await ask(door, 'open', 'GET', WELL_KNOWN, from(3));
    expect([status, body.detail]).toEqual([429, expect.stringContaining('in total')]);
  }
  await expectStatus(200, 'open', 'GET', WELL_KNOWN, { ...from(1), ...key });
});
