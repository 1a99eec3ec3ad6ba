// What Prometheus scrapes, and the request ids that tie an error to its log line.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { generateKeyPair } from 'jose';
import { dpopClient } from './support/dpop-client.js';
import { scrape } from './support/metrics.js';
import { within } from './support/processes.js';
import { startServer } from './support/product.js';
import { routesOf } from './support/routes.js';
import { bearer, createTenant, LIST, sampleCard } from './support/tenants.js';

const REQUESTS = 'request_duration_seconds_count';

let server, tenant;

beforeAll(async () => {
  // The shortest key time sets how often the schedule runs.
  server = await startServer({ FLEETCARD_KEY_PUBLISH_SECONDS: '2' });
  tenant = await createTenant(server);
  await tenant.put('router', sampleCard('Router'), { a2aVisibility: 'external' }).expect(201);
});

/** How much each metric grows during `work`. */
async function growthDuring(work) {
  const before = await scrape(server);
  await work();
  const after = await scrape(server);
  return (name, labels) => (after.value(name, labels) ?? 0) - (before.value(name, labels) ?? 0);
}

test('only the operator can scrape', async () => {
  await server.get('/metrics').expect(401);
  await server.get('/metrics', bearer(tenant.adminKey)).expect(403);
  const { headers } = await server.operator('GET', '/metrics').expect(200);
  expect(headers['content-type']).toMatch(/^text\/plain;.*version=0\.0\.4/);
});

test('requests are counted and timed by method, route and status', async () => {
  const startedAt = performance.now();
  const grew = await growthDuring(async () => {
    for (let i = 0; i < 3; i++) await server.get(`${LIST}/router/card`, tenant.reader).expect(200);
    await server.get(`${LIST}/missing/card`, tenant.reader).expect(404);
    for (let i = 0; i < 2; i++) await tenant.put('router', sampleCard('Router')).expect(200);
  });
  const elapsed = (performance.now() - startedAt) / 1000;
  for (const [count, labels] of [
    [3, { method: 'GET', route: `${LIST}/{slug}/card`, status: '200' }],
    [1, { method: 'GET', route: `${LIST}/{slug}/card`, status: '404' }],
    [2, { method: 'PUT', route: '/v1/admin/agents/{slug}', status: '200' }],
  ]) {
    expect(grew(REQUESTS, labels)).toBe(count);
    expect(grew('request_duration_seconds_bucket', { ...labels, le: '+Inf' })).toBe(count);
    expect(grew('request_duration_seconds_sum', labels)).toBeGreaterThan(0);
    expect(grew('request_duration_seconds_sum', labels)).toBeLessThan(elapsed);
  }
});

test('a cache counts one build, then hits, and the bytes that it holds', async () => {
  let size;
  const grew = await growthDuring(async () => {
    for (let i = 0; i < 5; i++) size = (await server.get(tenant.fleetPath).expect(200)).text.length;
  });
  const fleets = { cache: 'fleets' };
  expect([grew('cache_builds_total', fleets), grew('cache_hits_total', fleets)]).toEqual([1, 4]);
  expect(grew('cache_bytes', fleets)).toBeGreaterThan(size);
});

test('staleness keeps falling back while the database answers', async () => {
  const staleness = async () => (await scrape(server)).value('staleness_seconds');
  const first = await staleness();
  expect(first).toBeGreaterThan(0);
  await sleep(2000);
  await within(10_000, async () => expect(await staleness()).toBeLessThan(2));
});

test('DPoP refusals are counted by reason', async () => {
  const client = await dpopClient(server, tenant);
  const used = await client.headers(LIST);
  const refused = {
    replayed: used,
    missing: { authorization: used.authorization },
    malformed: { ...used, dpop: 'nonsense' },
    token: { ...used, authorization: 'DPoP nonsense' },
    method: await client.headers(LIST, { method: 'POST' }),
    url: await client.headers('/elsewhere'),
    clock: await client.headers(LIST, { claims: { iat: 1 } }),
    token_hash: await client.headers(LIST, { claims: { ath: 'wrong' } }),
    key_binding: await client.headers(LIST, { signer: await generateKeyPair('ES256') }),
  };
  await server.get(LIST, used).expect(200);
  for (const [reason, headers] of Object.entries(refused)) {
    const grew = await growthDuring(() => server.get(LIST, headers).expect(401));
    expect([reason, grew('dpop_refusals_total', { reason }), grew('dpop_refusals_total')]).toEqual([reason, 1, 1]);
  }
});

test('key age is that of the oldest key that signs, and follows a rotation', async () => {
  const expectAgeOf = async (owner) => {
    const { keys } = (await owner.admin('GET', '/keys').expect(200)).body;
    const since = Date.parse(keys.find(({ state }) => state === 'active').activatedAt);
    const least = (Date.now() - since) / 1000;
    const age = (await scrape(server)).value('oldest_signing_key_age_seconds');
    expect(age).toBeGreaterThanOrEqual(least);
    expect(age).toBeLessThanOrEqual((Date.now() - since) / 1000);
  };
  const younger = await createTenant(server);
  await expectAgeOf(tenant);
  await tenant.admin('POST', '/keys/rotate', { immediate: true }).expect(200);
  await expectAgeOf(younger);
});

test('the queue shows its two scheduled jobs, and runs are counted', async () => {
  await within(20_000, async () => {
    const { value } = await scrape(server);
    const states = ['waiting', 'active', 'delayed', 'failed'];
    expect(states.map((state) => value('queue_jobs', { queue: 'schedules', state }))).toEqual([0, 0, 2, 0]);
    expect(value('job_runs_total', { job: 'rotate-keys', outcome: 'done' })).toBeGreaterThan(0);
  });
});

test('labels stay bounded under a flood of odd paths, methods, ids and slugs', async () => {
  const routes = await routesOf(server);
  const odd = () => `odd-${randomUUID()}`;
  async function flood() {
    const paths = [
      ...routes.filter(({ path }) => path.includes('{')).map((route) => route.at({}, odd())),
      ...['/', '/docs/', '/v1/admin/', '/t/', '/%ff', `${LIST}?skill=`, '/health/live?'].map((start) => start + odd()),
    ];
    for (const method of ['GET', 'DELETE', 'PURGE', 'OPTIONS']) {
      const headers = { ...bearer(tenant.adminKey), 'x-tenant-id': odd() };
      await Promise.all(paths.map((path) => server.call(method, path, headers)));
    }
    const { text, samples } = await scrape(server);
    expect(text).not.toMatch(/odd-|ten_|agt_/);
    return samples.filter(({ name }) => name === REQUESTS).map(({ labels }) => labels);
  }
  const series = await flood();
  expect(await flood()).toEqual(series);
  const known = ['other', '/openapi.json', ...routes.map(({ path }) => path)];
  expect(series.filter(({ route }) => !known.includes(route))).toEqual([]);
});

test.each([`${LIST}/missing/card`, '/v1/admin/agents/missing', '/no-such-route'])(
  'the error from %s and its log line share a request id',
  async (path) => {
    const { body, headers } = await server.get(path, bearer(tenant.adminKey)).expect(404);
    expect(body.requestId).toMatch(/^\S{8,}$/);
    expect(headers['x-request-id']).toBe(body.requestId);
    await within(5000, () => {
      const line = server.child.output.split('\n').find((logged) => logged.includes(body.requestId));
      expect(JSON.parse(line)).toMatchObject({ requestId: body.requestId, status: 404, code: body.code });
    });
  },
);
