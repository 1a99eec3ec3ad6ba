// What an operator meets: settings, logs, health routes and shutdown.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { dpopClient } from './support/dpop-client.js';
import { within } from './support/processes.js';
import { emptyEmbeddedStore, fleetcard, newMasterKey, startServer } from './support/product.js';
import { rawConnection, requestHead } from './support/raw-http.js';
import { bearer, createTenant, LIST } from './support/tenants.js';

// A port that this test holds, so that a start which wrongly goes on can neither listen nor reach anything else.
const held = createServer((socket) => socket.destroy())
  .listen(0, '127.0.0.1')
  .unref();
await once(held, 'listening');
const PORT = String(held.address().port);
afterAll(() => void held.close());

async function refusedStart(settings) {
  const child = fleetcard(['serve'], { ...emptyEmbeddedStore(), PORT, ...settings });
  expect(await child.exited).toBe(1);
  for (const value of Object.values(settings)) expect(child.output).not.toContain(value);
  return child.output
    .trim()
    .split('\n')
    .map((line) => line.split(' ')[0])
    .sort();
}

test('a port that is taken is named as the cause', async () => {
  const child = fleetcard(['serve'], { ...emptyEmbeddedStore(), PORT });
  expect([await child.exited, child.output]).toEqual([1, expect.stringContaining('PORT is in use')]);
});

describe('the start stops, naming each variable and no value,', () => {
  test.each([
    {
      PORT: '70000',
      FLEETCARD_PUBLIC_URL: 'https://user:hunter2@cards.example',
      FLEETCARD_OPERATOR_KEY: 'too-short-to-be-a-key',
      FLEETCARD_MASTER_KEY: 'c2hvcnQ=',
      FLEETCARD_MASTER_KEY_FALLBACKS: 'c2hvcnRlcg==',
      FLEETCARD_KEYLESS_ENABLED: 'perhaps',
      FLEETCARD_KEYLESS_RPM: '-7',
      FLEETCARD_KEYLESS_GLOBAL_RPM: '1.5',
      FLEETCARD_ANONYMOUS_RPM: 'plenty',
      FLEETCARD_CREDENTIAL_RPM: '1e3',
      FLEETCARD_TRUSTED_PROXIES: '10.0.0.0/33',
      FLEETCARD_ROLE: 'boss',
      FLEETCARD_LOG_LEVEL: 'loud',
      FLEETCARD_CACHE_MB: '1GB',
      FLEETCARD_MAX_STALE_SECONDS: 'forever',
      FLEETCARD_KEY_ROTATE_SECONDS: '30d',
    },
    { FLEETCARD_PUBLIC_URL: 'cards.example', FLEETCARD_TRUSTED_PROXIES: '0.0.0.0/0' },
    { FLEETCARD_PUBLIC_URL: 'https://cards.example/a*b', FLEETCARD_TRUSTED_PROXIES: '10.1/16' },
    { FLEETCARD_PUBLIC_URL: 'https://cards.example/?a', FLEETCARD_TRUSTED_PROXIES: '10.0.0.0/00' },
  ])('on bad values (%#)', async (settings) =>
    expect(await refusedStart(settings)).toEqual(Object.keys(settings).sort()),
  );

  const secrets = { FLEETCARD_OPERATOR_KEY: 'k'.repeat(32), FLEETCARD_MASTER_KEY: newMasterKey() };
  const DATABASE_URL = `postgresql://user:hunter2@127.0.0.1:${PORT}/cards`;
  const REDIS_URL = `redis://:hunter2@127.0.0.1:${PORT}`;

  test.each([
    [['REDIS_URL'], { ...secrets, DATABASE_URL }],
    [['DATABASE_URL'], { ...secrets, REDIS_URL }],
    [['DATABASE_URL', 'REDIS_URL'], { ...secrets, DATABASE_URL: REDIS_URL, REDIS_URL: DATABASE_URL }],
    [['FLEETCARD_MASTER_KEY', 'FLEETCARD_OPERATOR_KEY'], { DATABASE_URL, REDIS_URL }],
    [['FLEETCARD_PUBLIC_URL', 'FLEETCARD_TRUSTED_PROXIES'], { FLEETCARD_HOST: '0.0.0.0' }],
  ])('without a usable %j', async (names, settings) => expect(await refusedStart(settings)).toEqual(names));
});

describe('a running server', () => {
  let server, tenant;

  beforeAll(async () => {
    server = await startServer({ FLEETCARD_LOG_LEVEL: 'debug' });
    tenant = await createTenant(server);
  });

  test.each(['/health/live', '/health/ready'])('answers %s', (path) =>
    server
      .get(path)
      .expect(200, { status: 'ok' })
      .expect('cache-control', /no-store/),
  );

  test('logs JSON lines with request ids and without secrets', async () => {
    const client = await dpopClient(server, tenant);
    const proof = await client.headers(LIST);
    await server.get(LIST, proof).expect(200);
    await server.get(LIST, proof).expect(401);
    await server.get(`${LIST}/${tenant.adminKey}/card?access_token=${tenant.adminKey}`).expect(401);
    await tenant.admin('POST', '/clients', `{"name": ${client.clientSecret}`).expect(400);
    const made = (await server.get('/nothing', { 'x-request-id': 'not a "safe" id' })).body.requestId;
    await server.get(LIST, { 'x-request-id': 'from-the-proxy' }).expect('x-request-id', 'from-the-proxy');

    await within(5000, () => expect(server.child.output).toMatch(/from-the-proxy.*\n/));
    const { output } = server.child;
    const lines = output
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(made).toMatch(/^[\da-f-]{36}$/);
    expect(lines.find(({ requestId }) => requestId === made)).toMatchObject({ status: 404 });
    expect(lines.find(({ requestId }) => requestId === 'from-the-proxy')).toMatchObject({
      level: 'info',
      method: 'GET',
      route: LIST,
      status: 401,
      code: 'credential_required',
    });
    const { FLEETCARD_OPERATOR_KEY, FLEETCARD_MASTER_KEY } = server.env;
    const secrets = [
      FLEETCARD_OPERATOR_KEY,
      FLEETCARD_MASTER_KEY,
      tenant.adminKey,
      tenant.fleetSecret,
      client.clientSecret,
      client.token,
      proof.dpop,
    ];
    for (const secret of secrets.filter(Boolean)) expect(output).not.toContain(secret);
  });

  test('on SIGTERM takes no new connection, finishes the request under way and exits 0', async () => {
    const body = JSON.stringify({ name: 'Last key', scopes: ['agents:list'] });
    const socket = rawConnection(server);
    const headers = {
      ...bearer(tenant.adminKey),
      connection: 'keep-alive',
      expect: '100-continue',
      'content-length': body.length,
    };
    socket.write(requestHead('POST /v1/admin/api-keys', headers));
    await within(10_000, () => expect(socket.received).toContain('100 Continue'));

    const exited = server.child.stop();
    await within(10_000, () => expect(server.get('/health/live')).rejects.toThrow(/ECONNREFUSED/));
    socket.write(body);
    expect(await socket.answer).toMatchObject({ status: 201, body: { name: 'Last key' } });
    expect(await exited).toBe(0);
  });
});
