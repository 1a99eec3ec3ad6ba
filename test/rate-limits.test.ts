// Every bucket. The server trusts loopback as its proxy, so each test can come from addresses of its own.
import { dpopClient } from './support/dpop-client.js';
import { startServer } from './support/product.js';
import { bearer, createTenant, LIST, sampleCard, WELL_KNOWN } from './support/tenants.js';

let server, tenant;

beforeAll(async () => {
  server = await startServer({
    FLEETCARD_KEYLESS_ENABLED: 'true',
    FLEETCARD_KEYLESS_RPM: '2',
    FLEETCARD_KEYLESS_GLOBAL_RPM: '5',
    FLEETCARD_ANONYMOUS_RPM: '3',
    FLEETCARD_CREDENTIAL_RPM: '25',
    FLEETCARD_TRUSTED_PROXIES: '127.0.0.1, 10.0.0.0/8',
  });
  tenant = await createTenant(server);
  await tenant.put('planner', sampleCard('Planner'), { a2aVisibility: 'external', publicCard: 'full' }).expect(201);
});

const from = (address) => ({ 'x-forwarded-for': address });

async function statuses(count, send) {
  const seen = [];
  while (seen.length < count) seen.push((await send(seen.length)).status);
  return seen;
}

function expectLimited({ status, body, headers }, words) {
  expect([status, body.code, body.detail]).toEqual([429, 'rate_limited', expect.stringContaining(words)]);
  expect(headers).toMatchObject({
    'retry-after': expect.stringMatching(/^([1-9]|[1-5]\d|60)$/),
    'cache-control': 'no-store',
  });
}

test('keyless requests are limited by address, and only those let through count toward the total', async () => {
  const card = (address, headers) => server.get(tenant.cardPath('planner'), { ...from(address), ...headers });
  expect(await statuses(8, () => card('192.0.2.1'))).toEqual([200, 200, 429, 429, 429, 429, 429, 429]);
  expectLimited(await card('192.0.2.1'), 'from one address');
  expect(await statuses(3, (n) => card(`192.0.2.${10 + n}`))).toEqual([200, 200, 200]);
  expectLimited(await card('192.0.2.20'), 'in total');
  await card('192.0.2.1', tenant.reader).expect(200);
  await server.get(tenant.fleetPath, from('192.0.2.1')).expect(200);
});

test("the fleet card's paths share one bucket an address, which known key sets are not in", async () => {
  const headers = { ...from('192.0.2.30'), ...tenant.header };
  for (const path of [tenant.fleetPath, WELL_KNOWN, '/a2a/agent-card']) await server.get(path, headers).expect(200);
  expectLimited(await server.get(tenant.fleetPath, headers), '3 anonymous requests');
  for (const path of [tenant.keySetPath, '/.well-known/jwks.json', '/health/ready']) {
    expect(await statuses(5, () => server.get(path, headers))).toEqual(Array(5).fill(200));
  }
  await server.get('/t/ten_unknown/.well-known/jwks.json', headers).expect(429);
  await server.get(tenant.fleetPath, { ...headers, ...tenant.reader }).expect(200);
  await server.get(tenant.fleetPath, from('192.0.2.31')).expect(200);
});

test('failed logins fill a bucket of their own, which blocks no valid credential', async () => {
  const address = from('192.0.2.40');
  const client = await dpopClient(server, tenant);
  const wrong = { ...address, ...bearer('wrong') };
  const askToken = async (secret) =>
    server.call(
      'POST',
      '/v1/oauth/token',
      {
        ...address,
        dpop: (await client.headers('/v1/oauth/token', { method: 'POST' })).dpop,
        'content-type': 'application/x-www-form-urlencoded',
      },
      `grant_type=client_credentials&client_id=${client.clientId}&client_secret=${secret}`,
    );
  await server.get(LIST, wrong).expect(401);
  await server.get('/v1/tenants', wrong).expect(401);
  expect((await askToken('wrong')).status).toBe(401);
  expectLimited(await server.get(LIST, wrong), 'failed logins');
  expect(await askToken('wrong')).toMatchObject({
    status: 429,
    headers: { 'retry-after': expect.any(String) },
    body: { error: 'temporarily_unavailable' },
  });

  await server.get(LIST, { ...address, ...tenant.reader }).expect(200);
  expect((await client.get(LIST, address)).status).toBe(200);
  expect((await askToken(client.clientSecret)).status).toBe(200);
  await server.get(tenant.fleetPath, address).expect(200);
});

test('a credential has one exact limit, over all addresses and routes and under concurrency', async () => {
  const key = bearer((await tenant.apiKey('tenant:admin')).key);
  const answers = await Promise.all(
    Array.from({ length: 40 }, (_, n) =>
      server.get(n % 2 ? LIST : '/v1/admin/tenant', { ...key, ...from(`198.51.100.${n}`) }),
    ),
  );
  const refused = answers.filter(({ status }) => status !== 200);
  expect(refused).toHaveLength(15);
  for (const answer of refused) expectLimited(answer, 'one credential');
  await server.get(LIST, tenant.reader).expect(200);
});

test("a new token does not reset its client's limit", async () => {
  const client = await dpopClient(server, tenant);
  await statuses(20, () => client.get(LIST));
  await client.renew();
  expect(await statuses(4, () => client.get(LIST))).toEqual([200, 200, 200, 429]);
});

test.each([
  ['what the client put before the address', (n) => `203.0.113.${n}, 192.0.2.50`],
  ['which trusted proxy it passed', (n) => `192.0.2.51, 10.0.0.${n + 1}`],
  ['ports', (n) => `192.0.2.52:400${n}, 10.0.0.${n + 1}:500${n}`],
  ['an IPv4-mapped spelling', (n) => (n % 2 ? '192.0.2.53' : '::ffff:192.0.2.53')],
  ['the rest of an IPv6 /64', (n) => `2001:db8:0:1::${n + 1}`],
  ['text that is no address', (n) => `nonsense-${n}`],
])('the bucket does not depend on %s', async (_, forwardedFor) =>
  expect(await statuses(4, (n) => server.get(tenant.fleetPath, from(forwardedFor(n))))).toEqual([200, 200, 200, 429]),
);

test('X-Forwarded-For from a peer that is not trusted is ignored', async () => {
  server = await server.restart({ FLEETCARD_TRUSTED_PROXIES: undefined });
  expect(await statuses(4, (n) => server.get(tenant.fleetPath, from(`192.0.2.${60 + n}`)))).toEqual([
    200, 200, 200, 429,
  ]);
});
