// Postgres crashes, hangs, loses an answer and goes back in time. One replica reaches it through a faulty network.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { faultProxy } from '../support/fault-proxy.js';
import {
  adminOn,
  expectShown,
  expectUnavailable,
  expectWholeAgents,
  heldTenant,
  keepPublishing,
  readsOf,
  RECOVERY_MS,
  SPREAD_MS,
} from '../support/faults.js';
import { within } from '../support/processes.js';
import { startServer, storeOn } from '../support/product.js';
import { query, startPostgres } from '../support/services.js';
import { bearer, createTenant, LIST, sampleCard } from '../support/tenants.js';

const MAX_STALE_MS = 10_000;
const LISTED = { a2aVisibility: 'external' };

let postgres, network, direct, proxied;

beforeAll(async () => {
  postgres = await startPostgres();
  const store = await storeOn(postgres.url, process.env.TEST_REDIS_URL);
  network = await faultProxy(store.DATABASE_URL);
  // With so small a pool, a connection that a fault leaks is soon missed.
  direct = await startServer({
    ...store,
    FLEETCARD_MAX_STALE_SECONDS: String(MAX_STALE_MS / 1000),
    FLEETCARD_DATABASE_POOL: '2',
  });
  proxied = await direct.replica({ DATABASE_URL: network.url });
});

async function recovered() {
  network.heal();
  for (const server of [direct, proxied]) await within(RECOVERY_MS, () => createTenant(server));
  for (const server of [direct, proxied]) await within(RECOVERY_MS, () => server.get('/health/ready').expect(200));
}
afterEach(recovered);

test('a crash of Postgres loses no acknowledged write, and reads go on', async () => {
  const [quiet, busy] = [await heldTenant(direct), await createTenant(direct)];
  const before = await readsOf(direct, quiet);
  const writes = keepPublishing(busy);
  await writes.underWay();

  await postgres.crash();
  (await writes.failures).forEach(expectUnavailable);
  expect(await readsOf(direct, quiet)).toEqual(before);
  await direct.get('/health/ready').expect(200);

  await postgres.start();
  await recovered();
  for (const server of [direct, proxied]) {
    await within(SPREAD_MS, () => expectWholeAgents(server, busy, writes.acknowledged));
  }
});

test('while Postgres hangs, held answers are served until the limit, and all else gets 503 in bounded time', async () => {
  const [tenant, unread] = [await heldTenant(direct, proxied), await createTenant(direct)];
  const before = await readsOf(proxied, tenant);
  await within(SPREAD_MS, () => proxied.get(unread.keySetPath).expect(200));

  network.hang();
  const hungAt = Date.now();
  const needingPostgres = Promise.all([
    ...[1, 2, 3, 4, 5].map((n) => adminOn(proxied, tenant)('PUT', `/agents/late-${n}`, { card: sampleCard('Late') })),
    adminOn(proxied, tenant)('GET', '/agents'),
    proxied.operator('POST', '/v1/tenants', { name: 'Late' }),
    proxied.get(unread.fleetPath),
  ]);
  await sleep(MAX_STALE_MS / 2);
  expect(await readsOf(proxied, tenant)).toEqual(before);
  await proxied.get('/health/ready').expect(200);

  await sleep(hungAt + MAX_STALE_MS + 100 - Date.now());
  expect((await readsOf(proxied, tenant)).map(({ status }) => status)).toEqual([503, 503, 503, 503]);
  expectUnavailable(await proxied.get('/health/ready'));
  await proxied.get('/health/live').expect(200);
  await proxied.operator('GET', '/metrics').expect(200);
  (await needingPostgres).forEach(expectUnavailable);

  await recovered();
  expect(await readsOf(proxied, tenant)).toEqual(before);
  await expectWholeAgents(proxied, tenant, ['router']);
});

test('a replica that is cut off from Postgres never ignores a revocation or a hiding it has heard of', async () => {
  const [revoking, hiding] = [await heldTenant(direct, proxied), await heldTenant(direct, proxied)];
  const key = await revoking.apiKey('agents:list');
  await within(SPREAD_MS, () => proxied.get(LIST, bearer(key.key)).expect(200));

  network.hang();
  await revoking.admin('DELETE', `/api-keys/${key.id}`).expect(204);
  await hiding.admin('PATCH', '/agents/router', { a2aVisibility: 'internal' }).expect(200);
  // The contract's bound for a wake-up, and well inside the time for which held answers are served.
  await sleep(1000);
  const answers = await Promise.all([
    proxied.get(LIST, bearer(key.key)),
    proxied.get(hiding.fleetPath),
    proxied.get(`${LIST}/router/card`, hiding.reader),
  ]);
  answers.forEach(expectUnavailable);

  await recovered();
  await proxied.get(LIST, bearer(key.key)).expect(401);
  await expectShown(proxied, hiding, []);
});

test('a commit whose answer was lost gets 503, shows on every replica, and is safe to repeat', async () => {
  const tenant = await heldTenant(direct, proxied);
  const hide = () =>
    adminOn(proxied, tenant)('PUT', '/agents/router', { card: sampleCard('Unanswered'), a2aVisibility: 'internal' });

  network.loseAnswerTo(/Unanswered.*COMMIT/s);
  expectUnavailable(await hide());
  for (const server of [direct, proxied]) await expectShown(server, tenant, [], SPREAD_MS);
  expect((await hide().expect(200)).body.revision).toBe(2);
});

test('a replica that vanishes in the middle of a write does not keep the tenant locked', async () => {
  const tenant = await heldTenant(direct, proxied);
  network.dropAnswers(/^1.*INSERT 0 1/s);
  const abandoned = adminOn(proxied, tenant)('PUT', '/agents/abandoned', {
    card: sampleCard('Gone'),
    ...LISTED,
  }).then();
  await within(RECOVERY_MS, () => expect(network.dropped).toBeGreaterThan(0));
  network.hang();

  await within(RECOVERY_MS, () => tenant.put('next', sampleCard('Next'), LISTED).expect(201));
  expectUnavailable(await abandoned);
  await expectShown(direct, tenant, ['next', 'router']);
});

describe('when the database goes back to an earlier state', () => {
  /** Returns a function that puts the database back as it is now. */
  async function snapshot() {
    const dir = (await query(postgres.url, 'SHOW data_directory')).rows[0].data_directory;
    async function whileStopped(from, to) {
      await postgres.crash();
      rmSync(to, { recursive: true, force: true });
      execFileSync('cp', ['-a', from, to]);
      await postgres.start();
    }
    await whileStopped(dir, `${dir}.earlier`);
    await recovered();
    return () => whileStopped(`${dir}.earlier`, dir);
  }

  test('every replica forgets what was undone, even one that only sees the versions rise', async () => {
    const [idle, rewritten] = [await heldTenant(direct, proxied), await heldTenant(direct, proxied)];
    const goBack = await snapshot();
    const undone = await rewritten.apiKey('agents:list');
    for (const tenant of [idle, rewritten]) {
      await tenant.put('undone', sampleCard('Undone'), LISTED).expect(201);
      for (const server of [direct, proxied]) await expectShown(server, tenant, ['router', 'undone'], SPREAD_MS);
    }

    network.hang();
    await goBack();
    await within(RECOVERY_MS, () =>
      rewritten.admin('PATCH', '/agents/router', { a2aVisibility: 'internal' }).expect(200),
    );
    await expectShown(direct, rewritten, []);
    for (const slug of ['one', 'two']) await rewritten.put(slug, sampleCard(slug), LISTED).expect(201);

    await recovered();
    for (const server of [direct, proxied]) {
      await expectShown(server, idle, ['router'], SPREAD_MS);
      await expectShown(server, rewritten, ['one', 'two'], SPREAD_MS);
      await server.get(LIST, bearer(undone.key)).expect(401);
    }
  });
});

test('SIGTERM while Postgres hangs ends the process cleanly', async () => {
  const replica = await proxied.replica();
  network.hang();
  void replica.child.stop();
  await within(15_000, () => expect(replica.child.exitCode).toBe(0));
});
