// Redis restarts, forgets, hangs, fails over and drops messages. Both replicas reach it through a faulty network.
import { execFileSync } from 'node:child_process';
import { dpopClient } from '../support/dpop-client.js';
import { faultProxy } from '../support/fault-proxy.js';
import { expectShown, expectUnavailable, heldTenant, readsOf, RECOVERY_MS, SPREAD_MS } from '../support/faults.js';
import { within } from '../support/processes.js';
import { startServer, storeOn } from '../support/product.js';
import { startRedis } from '../support/services.js';
import { bearer, LIST } from '../support/tenants.js';

let redis, network, first, second;

const tell = ({ port }, ...command) =>
  expect(execFileSync('redis-cli', ['-h', '127.0.0.1', '-p', String(port), ...command]).toString()).toMatch(/^OK/);

beforeAll(async () => {
  redis = await startRedis();
  network = await faultProxy(redis.url);
  const store = await storeOn(process.env.TEST_POSTGRES_URL, network.url);
  first = await startServer({ ...store, FLEETCARD_KEY_PUBLISH_SECONDS: '1' });
  second = await first.replica();
});
afterEach(() => network.heal());

async function expectDpopToWork(client, servers = [first, second]) {
  for (const server of servers) {
    await within(RECOVERY_MS, async () =>
      expect((await (await client.renew()).get(LIST, {}, server)).status).toBe(200),
    );
  }
}

/** Only the scheduled job makes a pending key sign. */
async function expectScheduledWork(tenant) {
  const { id, state } = (await tenant.admin('POST', '/keys/rotate', {}).expect(200)).body;
  expect(state).toBe('pending');
  await within(RECOVERY_MS, async () => expect((await tenant.admin('GET', `/keys/${id}`)).body.state).toBe('active'));
}

async function expectChangesToSpread(tenant) {
  const key = await tenant.apiKey('agents:list');
  await within(SPREAD_MS, () => second.get(LIST, bearer(key.key)).expect(200));
  await tenant.admin('DELETE', `/api-keys/${key.id}`).expect(204);
  await within(SPREAD_MS, () => second.get(LIST, bearer(key.key)).expect(401));
  await tenant.admin('PATCH', '/agents/router', { a2aVisibility: 'internal' }).expect(200);
  await expectShown(first, tenant, []);
  await expectShown(second, tenant, [], SPREAD_MS);
}

async function restart() {
  await redis.crash();
  await redis.start();
}

async function failOver() {
  const [demoted, promoted] = [redis, await startRedis()];
  redis = promoted;
  network.pointAt(promoted.url);
  tell(demoted, 'REPLICAOF', '127.0.0.1', String(promoted.port));
}

test.each(
  [
    ['restarts empty', restart],
    ['is flushed', () => tell(redis, 'FLUSHALL')],
    ['restarts from an older snapshot', restart, () => tell(redis, 'SAVE')],
    ['fails over and leaves its connections open', failOver],
  ].map(([fault, strike, prepare]) => ({ fault, strike, prepare })),
)('when Redis $fault, used proofs stay used and scheduled jobs come back', async ({ strike, prepare }) => {
  const tenant = await heldTenant(first, second);
  const client = await dpopClient(first, tenant);
  await expectDpopToWork(client);
  prepare?.();
  const now = Math.floor(Date.now() / 1000);
  const used = await Promise.all([now - 30, now, now + 55].map((iat) => client.headers(LIST, { claims: { iat } })));
  for (const headers of used) await first.get(LIST, headers).expect(200);

  await strike();
  for (const headers of used) expect([401, 503]).toContain((await second.get(LIST, headers)).status);
  await expectDpopToWork(client);
  for (const server of [first, second]) for (const headers of used) await server.get(LIST, headers).expect(401);
  await expectScheduledWork(tenant);
});

describe.each([
  { fault: 'is down', begin: () => redis.crash(), end: () => redis.start() },
  { fault: 'hangs', begin: () => network.hang(), end: () => network.heal() },
])('while Redis $fault', ({ begin, end }) => {
  test('DPoP gets 503, other reads and writes go on, and everything recovers by itself', async () => {
    const tenant = await heldTenant(first, second);
    const client = await dpopClient(first, tenant);
    await expectDpopToWork(client);
    const before = await readsOf(second, tenant);
    const used = await client.headers(LIST);
    await first.get(LIST, used).expect(200);

    await begin();
    try {
      expect(await readsOf(second, tenant)).toEqual(before);
      for (const server of [first, second]) {
        expectUnavailable(await client.get(LIST, {}, server));
        expectUnavailable(await server.get(LIST, used));
        await server.get('/health/ready').expect(200);
        await server.operator('GET', '/metrics').expect(200);
      }
      await expect(client.renew()).rejects.toMatchObject({ cause: { status: 503 } });
      await expectChangesToSpread(tenant);
    } finally {
      await end();
    }

    await expectDpopToWork(client);
    await second.get(LIST, used).expect(401);
    await expectScheduledWork(tenant);
  });

  test('a replica starts, limits callers by its own count, and exits promptly on SIGTERM', async () => {
    const tenant = await heldTenant(first);
    await begin();
    try {
      const replica = await first.replica({ FLEETCARD_ANONYMOUS_RPM: '3', FLEETCARD_CREDENTIAL_RPM: '3' });
      for (const read of [() => replica.get(tenant.fleetPath), () => replica.get(LIST, tenant.reader)]) {
        for (const status of [200, 200, 200, 429]) await read().expect(status);
      }
      for (const { child } of [replica, second]) void child.stop();
      await within(10_000, () => expect([replica.child.exitCode, second.child.exitCode]).toEqual([0, 0]));
    } finally {
      await end();
      second = await second.restart({}, 'SIGKILL');
    }
  });
});

test('hiding and revocation spread within the bound when every wake-up is dropped', async () => {
  const tenant = await heldTenant(first, second);
  await expectDpopToWork(await within(RECOVERY_MS, () => dpopClient(first, tenant)));
  network.dropAnswers(/\r\nmessage\r\n/);
  await expectChangesToSpread(tenant);
  expect(network.dropped).toBeGreaterThan(0);
});

test('a replica that started without Redis takes up DPoP and scheduled jobs when it appears', async () => {
  const tenant = await heldTenant(first);
  await Promise.all([first.child.stop(), second.child.stop(), redis.crash()]);
  first = await first.restart();
  await expectShown(first, tenant, ['router']);

  await redis.start();
  await expectDpopToWork(await within(RECOVERY_MS, () => dpopClient(first, tenant)), [first]);
  await expectScheduledWork(tenant);
});
