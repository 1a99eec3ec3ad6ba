// Several processes on one Postgres and one Redis behave as one server.
import { createHmac } from 'node:crypto';
import { dpopClient } from '../support/dpop-client.js';
import { scrape } from '../support/metrics.js';
import { within } from '../support/processes.js';
import { startServer, stopAll } from '../support/product.js';
import { routesOf } from '../support/routes.js';
import { query } from '../support/services.js';
import { bearer, createTenant, fleetOf, LIST, sampleCard, slugsOf, V1 } from '../support/tenants.js';
import { verifyCard } from '../support/verify.js';

const PROMISED_MS = 1000;
const OPEN = { a2aVisibility: 'external', publicCard: 'full' };
const KEYLESS = { FLEETCARD_KEYLESS_ENABLED: 'true' };

const tally = (answers, status) => answers.filter((answer) => answer.status === status).length;

describe('three replicas', () => {
  let first, others, all, tenant;

  /** No read that starts later than the promised time after the change may fail the assertion. */
  const onEvery = (assertion) =>
    Promise.all(
      all.map(async (replica) => {
        for (const deadline = Date.now() + (replica === first ? -1 : PROMISED_MS); ;) {
          const late = Date.now() > deadline;
          try {
            return await assertion(replica);
          } catch (error) {
            if (late) throw error;
          }
        }
      }),
    );
  const keyIdsOn = async (replica) => (await replica.get(tenant.keySetPath)).body.keys.map(({ kid }) => kid);
  const envelopeOn = async (replica) => (await replica.get(`${LIST}/router/card`, tenant.reader).expect(200)).body;

  beforeAll(async () => {
    first = await startServer(KEYLESS);
    others = await Promise.all([first.replica(), first.replica({ FLEETCARD_ROLE: 'api' })]);
    all = [first, ...others];
  });
  afterAll(() => stopAll(...all));

  // Each replica holds the old answers before a test changes them.
  beforeEach(async () => {
    tenant = await createTenant(first);
    await tenant.put('router', sampleCard('Router'), OPEN).expect(201);
    await onEvery(async (replica) => {
      await envelopeOn(replica);
      for (const path of [tenant.fleetPath, tenant.keySetPath, tenant.cardPath('router')])
        await replica.get(path).expect(200);
    });
  });

  test('a write reaches every replica within 1 s', async () => {
    await tenant.put('router', sampleCard('Renamed')).expect(200);
    await onEvery(async (replica) => expect((await envelopeOn(replica)).card.name).toBe('Renamed'));
    await tenant.admin('PATCH', '/agents/router', { a2aVisibility: 'internal' }).expect(200);
    await onEvery(async (replica) => {
      await replica.get(tenant.cardPath('router')).expect(401);
      expect(slugsOf(fleetOf((await replica.get(tenant.fleetPath)).body))).toEqual([]);
    });
  });

  test('a deleted key or client is refused by every replica within 1 s', async () => {
    const { id, key } = await tenant.apiKey('agents:list');
    const client = await dpopClient(first, tenant);
    await onEvery(async (replica) => expect((await client.get(LIST, {}, replica)).status).toBe(200));
    await onEvery((replica) => replica.get(LIST, bearer(key)).expect(200));
    await tenant.admin('DELETE', `/api-keys/${id}`).expect(204);
    await onEvery((replica) => replica.get(LIST, bearer(key)).expect(401));
    await tenant.admin('DELETE', `/clients/${client.clientId}`).expect(204);
    await onEvery(async (replica) => expect((await client.get(LIST, {}, replica)).status).toBe(401));
  });

  test('suspending, resuming and deleting a tenant reach every replica within 1 s', async () => {
    for (const [method, body, statuses] of [
      ['PATCH', { status: 'suspended' }, [404, 403]],
      ['PATCH', { status: 'active' }, [200, 200]],
      ['DELETE', undefined, [404, 401]],
    ]) {
      await first.operator(method, `/v1/tenants/${tenant.id}`, body).expect(body ? 200 : 204);
      await onEvery(async (replica) => {
        const answers = [await replica.get(tenant.fleetPath), await replica.get(LIST, tenant.reader)];
        expect(answers.map(({ status }) => status)).toEqual(statuses);
      });
    }
  });

  test('rotating and revoking keys reach every replica within 1 s', async () => {
    const { keyId: old } = await envelopeOn(first);
    const { id } = (await tenant.admin('POST', '/keys/rotate', { immediate: true }).expect(200)).body;
    await onEvery(async (replica) => expect((await envelopeOn(replica)).keyId).toBe(id));
    await tenant.admin('POST', `/keys/${old}/revoke`).expect(200);
    await onEvery(async (replica) => expect(await keyIdsOn(replica)).toEqual([id]));
    for (const replica of all) await verifyCard((await envelopeOn(replica)).card, await tenant.keySet());

    const { fleetSecret } = (await tenant.admin('POST', '/fleet-secret/rotate').expect(200)).body;
    await onEvery(async (replica) => {
      const { text, headers } = await replica.get(tenant.fleetPath);
      expect(headers['x-fleet-signature']).toContain(createHmac('sha256', fleetSecret).update(text).digest('hex'));
    });
  });

  test('writes to one agent through every replica at once are all kept, in one order', async () => {
    const put = (replica, name) =>
      replica.call('PUT', '/v1/admin/agents/router', bearer(tenant.adminKey), { card: sampleCard(name) }).expect(200);
    const answers = await Promise.all([...all, ...all, ...all].map((replica, i) => put(replica, `Edit ${i}`)));
    const written = answers.map(({ body }) => body).sort((a, b) => a.revision - b.revision);
    expect(written.map(({ revision }) => revision)).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10]);
    await onEvery(async (replica) => expect((await envelopeOn(replica)).card.name).toBe(written.at(-1).name));
  });

  test('every discovery route has the same bytes and ETag on every replica, however late it started', async () => {
    const FEED = '/v1/a2a/changes';
    const description = 'Long enough to be compressed. '.repeat(150);
    await tenant.put('router', sampleCard('Router', { description })).expect(200);
    await tenant.put('staff', sampleCard('Staff'), { a2aVisibility: 'tenant' }).expect(201);
    const stranger = await createTenant(first);
    const late = await first.replica();
    const routes = (await routesOf(first)).filter(
      ({ operation, path }) => operation.tags?.includes('Discovery') && path !== FEED,
    );
    expect(routes.length).toBeGreaterThanOrEqual(8);

    for (const route of routes) {
      const path = route.at({ tenantId: tenant.id, slug: 'router' });
      for (const caller of [tenant.reader, stranger.reader, ...(route.access.startsWith('optional') ? [{}] : [])]) {
        for (const form of [{ 'accept-encoding': 'identity' }, { ...V1, 'accept-encoding': 'gzip' }]) {
          const read = async (replica) => {
            const { text, headers } = await replica.get(path, { ...tenant.header, ...caller, ...form }).expect(200);
            return [path, text, headers.etag, headers['content-length'], headers['x-fleet-signature']];
          };
          const expected = await read(first);
          expect(expected[2]).toMatch(/^".+"$/);
          for (const replica of [...others, late]) expect(await read(replica)).toEqual(expected);
        }
      }
    }
    // The feed's cursor is encrypted afresh each time, so only its changes can be the same.
    const changesOn = async (replica) => (await replica.get(FEED, tenant.reader).expect(200)).body.changes;
    expect(await changesOn(late)).toEqual(await changesOn(first));
    await stopAll(late);
  });

  test('a DPoP proof sent to every replica at once works once', async () => {
    const client = await dpopClient(first, tenant);
    await onEvery(async (replica) => expect((await client.get(LIST, {}, replica)).status).toBe(200));
    for (let round = 0; round < 10; round++) {
      const headers = await client.headers(LIST);
      const answers = await Promise.all([...all, ...all].map((replica) => replica.get(LIST, headers)));
      expect([tally(answers, 200), tally(answers, 401)]).toEqual([1, 5]);
    }
  });
});

describe('rate limits', () => {
  const LIMIT = 60;
  const settings = {
    ...KEYLESS,
    FLEETCARD_TRUSTED_PROXIES: '127.0.0.1',
    FLEETCARD_KEYLESS_RPM: String(LIMIT),
    FLEETCARD_KEYLESS_GLOBAL_RPM: String(2 * LIMIT),
    FLEETCARD_ANONYMOUS_RPM: String(LIMIT),
    FLEETCARD_CREDENTIAL_RPM: String(LIMIT),
  };
  const from = (host) => ({ 'x-forwarded-for': `192.0.2.${host}` });
  let replicas, neighbour, tenant;

  beforeAll(async () => {
    const first = await startServer(settings);
    tenant = await createTenant(first);
    await tenant.put('router', sampleCard('Router'), OPEN).expect(201);
    replicas = [first];
    [replicas[1], neighbour] = await Promise.all([first.replica(), startServer(settings)]);
  });
  afterAll(() => stopAll(...replicas, neighbour));

  /** Asks each replica for the whole limit, and counts what they admit together. */
  async function admitted(path, headersOf, status = 200) {
    const answers = [];
    for (let i = 0; i < LIMIT; i += 2) {
      const round = [...replicas, ...replicas].map((replica) => replica.get(path, headersOf(i)));
      answers.push(...(await Promise.all(round)));
    }
    expect(tally(answers, status) + tally(answers, 429)).toBe(2 * LIMIT);
    expect(Number(answers.at(-1).headers['retry-after'])).toBeGreaterThan(0);
    return tally(answers, status);
  }

  test('the limit for a credential holds across replicas', async () => {
    expect(await admitted(LIST, () => tenant.reader)).toBe(LIMIT);
  });

  test('the limit for anonymous callers holds across replicas', async () => {
    expect(await admitted(tenant.fleetPath, () => from(1))).toBe(LIMIT);
  });

  test('the limit for failed logins holds across replicas', async () => {
    expect(await admitted(LIST, () => ({ ...bearer('wrong'), ...from(1) }), 401)).toBe(LIMIT);
  });

  test('the keyless limits, by address and in total, hold across replicas', async () => {
    expect(await admitted(tenant.cardPath('router'), () => from(1))).toBe(LIMIT);
    expect(await admitted(tenant.cardPath('router'), (i) => from(10 + i))).toBe(LIMIT);
  });

  test('another deployment on the same Redis shares no limit, tenant or schedule', async () => {
    const own = await createTenant(neighbour);
    await own.put('router', sampleCard('Router'), OPEN).expect(201);
    for (const path of [own.fleetPath, own.cardPath('router')]) await neighbour.get(path, from(1)).expect(200);

    // Each deployment waits for one key rotation check and one clearing of old deliveries.
    for (const server of [neighbour, ...replicas])
      await within(10_000, async () => expect((await scrape(server)).value('queue_jobs')).toBe(2));
    await neighbour.get(tenant.keySetPath, from(2)).expect(404);
    await replicas[0].get(own.keySetPath, from(2)).expect(404);
  });
});

describe('roles', () => {
  const SOON = { FLEETCARD_KEY_PUBLISH_SECONDS: '1' };
  let api, worker, both, tenant;

  const runsOn = async (server) => (await scrape(server)).value('job_runs_total') ?? 0;
  const eventsOf = async (type) => (await tenant.admin('GET', `/audit?type=${type}&actor=schedule`)).body.events;
  const pendingKey = async () => (await tenant.admin('POST', '/keys/rotate', {}).expect(200)).body.id;

  test("an api replica runs no jobs, and another deployment's worker leaves them alone", async () => {
    let neighbour;
    [api, neighbour] = await Promise.all([startServer({ ...SOON, FLEETCARD_ROLE: 'api' }), startServer(SOON)]);
    tenant = await createTenant(api);
    const id = await pendingKey();
    const before = await runsOn(neighbour);
    await within(30_000, async () => expect(await runsOn(neighbour)).toBeGreaterThan(before + 4));
    expect((await tenant.admin('GET', `/keys/${id}`)).body.state).toBe('pending');
    expect(await runsOn(api)).toBe(0);
    await stopAll(neighbour);
  });

  test('a worker runs the jobs, and serves only health and metrics', async () => {
    worker = await api.replica({ FLEETCARD_ROLE: 'worker' });
    await within(30_000, async () => expect(await eventsOf('key.activated')).toHaveLength(1));
    await worker.get('/health/live').expect(200);
    for (const path of [LIST, tenant.fleetPath, '/v1/admin/agents', '/openapi.json'])
      await worker.get(path, bearer(tenant.adminKey)).expect(404);
  });

  test('with several workers, each scheduled run and each rotation happens once', async () => {
    both = await api.replica({ FLEETCARD_ROLE: 'all' });
    const totalRuns = async () => (await runsOn(worker)) + (await runsOn(both));
    const [startedAt, before] = [Date.now(), await totalRuns()];
    for (const count of [2, 3, 4]) {
      const id = await pendingKey();
      await within(30_000, async () => expect((await eventsOf('key.activated'))[0].subject).toBe(id));
      expect(await eventsOf('key.activated')).toHaveLength(count);
    }
    // The schedule runs twice in the shortest key time. A run may be under way at each end.
    expect((await totalRuns()) - before).toBeLessThanOrEqual((Date.now() - startedAt) / 500 + 2);
  });

  test('a replica in the role all serves the API and runs the jobs', async () => {
    await stopAll(worker);
    const before = await runsOn(both);
    await both.get(LIST, tenant.reader).expect(200);
    await within(30_000, async () => expect(await runsOn(both)).toBeGreaterThan(before));
    await stopAll(both);
  });

  test('without its database a replica reports growing staleness, and no key age', async () => {
    const login = new URL(api.env.DATABASE_URL).username;
    const asSuperuser = (sql) => query(process.env.TEST_POSTGRES_URL, sql);
    await asSuperuser(`ALTER ROLE ${login} NOLOGIN`);
    await asSuperuser(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '${login}'`);
    await within(30_000, async () => expect((await scrape(api)).value('staleness_seconds')).toBeGreaterThan(2));
    expect((await scrape(api)).value('oldest_signing_key_age_seconds')).toBeUndefined();
  });
});
