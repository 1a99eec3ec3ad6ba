// Each committed event reaches each webhook that wants it, signed, at least once.
import { allPages } from './support/paging.js';
import { within } from './support/processes.js';
import { startServer } from './support/product.js';
import { answering, hanging, startReceiver } from './support/receiver.js';
import { EGRESS_TO_SITES, startSite } from './support/site.js';
import { withStoredData } from './support/stored-data.js';
import { createTenant, sampleCard } from './support/tenants.js';

const SOON_MS = 20_000;
const AFTER_CRASH_MS = 50_000;
/** The contract's bound. */
const FIRST_RETRY_MS = 10_000;

let server, tenant;

beforeAll(async () => {
  // A request to a hanging receiver outlasts any wait in this file.
  server = await startServer({ ...EGRESS_TO_SITES, FLEETCARD_OUTBOUND_TIMEOUT_SECONDS: '60' });
});
beforeEach(async () => {
  tenant = await createTenant(server);
});
afterEach(() => server.operator('DELETE', `/v1/tenants/${tenant.id}`).expect(204));

const publish = (slug) => tenant.put(slug, sampleCard(slug)).expect(201);
const expectLog = (receiver, entries, ms = SOON_MS) =>
  within(ms, async () => {
    const log = await receiver.log();
    expect(log).toMatchObject(entries);
    return log;
  });
const delivered = (type) => ({ type, status: 'delivered' });

test('agent, health and key events arrive signed, as the audit log has them', async () => {
  const receiver = await startReceiver(tenant);
  const site = await startSite({ '/card.json': sampleCard('Router') });
  await tenant.admin('PUT', '/agents/router', { sourceUrl: `${site.url}/card.json` }).expect(201);
  await tenant.admin('PATCH', '/agents/router', { a2aVisibility: 'tenant' }).expect(200);
  for (const page of [answering(500), sampleCard('Router')]) {
    site.pages['/card.json'] = page;
    await tenant.admin('POST', '/agents/router/refresh').expect(200);
  }
  await tenant.admin('DELETE', '/agents/router').expect(204);
  await tenant.admin('POST', '/keys/rotate', { immediate: true }).expect(200);

  const audit = (await tenant.admin('GET', '/audit').expect(200)).body.events.toReversed();
  const events = audit.slice(audit.findIndex(({ type }) => type === 'webhook.created') + 1);
  expect(events.map(({ type }) => type)).toEqual(
    expect.arrayContaining([
      ...['created', 'updated', 'unreachable', 'reachable', 'deleted'].map((what) => `agent.${what}`),
      'key.activated',
    ]),
  );
  await within(SOON_MS, () => expect(receiver.messages()).toHaveLength(events.length));
  expect(receiver.messages().sort((a, b) => a.data.sequence - b.data.sequence)).toEqual(
    events.map(({ id, type, at, subject, actor, details }) => ({
      id,
      type,
      timestamp: at,
      data: { tenantId: tenant.id, sequence: expect.any(Number), subject, actor, ...details },
    })),
  );
  expect(receiver.site.requests[0]).toMatchObject({ method: 'POST', headers: { 'content-type': 'application/json' } });
});

test('a webhook gets only the events it names, of its own tenant, and its secret is shown once', async () => {
  const { secret, id, url, createdAt, ...receiver } = await startReceiver(tenant, {
    events: ['agent.deleted', 'approval.*'],
  });
  const other = await createTenant(server);
  for (const owner of [other, tenant]) {
    await owner.put('router', sampleCard('Router')).expect(201);
    await owner.admin('POST', '/keys/rotate', { immediate: true }).expect(200);
    await owner.admin('DELETE', '/agents/router').expect(204);
  }
  await expectLog(receiver, [delivered('agent.deleted')]);
  expect(receiver.messages()).toMatchObject([{ data: { tenantId: tenant.id, slug: 'router' } }]);

  const shown = { id, url, events: receiver.events, createdAt };
  await tenant.admin('GET', receiver.path).expect(200, shown);
  await tenant.admin('GET', '/webhooks').expect(200, { webhooks: [shown] });
  expect((await tenant.admin('GET', '/audit')).text + server.child.output).not.toContain(secret);
  for (const events of [[], ['api_key.created'], ['*']])
    await tenant.admin('POST', '/webhooks', { url, events }).expect(400);
});

test('a change that is refused, only previewed or empty sends nothing', async () => {
  await publish('router');
  const receiver = await startReceiver(tenant);
  await tenant.put('router', sampleCard('router')).expect(200);
  await tenant.put('broken', { name: 1 }).expect(422);
  await tenant.admin('PUT', '/agents/router?dryRun=true', { card: sampleCard('Preview') }).expect(200);
  await server.operator('PATCH', `/v1/tenants/${tenant.id}`, { maxAgents: 1 }).expect(200);
  expect((await tenant.put('second', sampleCard('Second'))).body.code).toBe('limit_reached');
  await tenant.admin('DELETE', '/agents/router').expect(204);
  await expectLog(receiver, [delivered('agent.deleted')]);
});

test('a failed delivery is soon tried again, as the same message', async () => {
  const receiver = await startReceiver(tenant, { answer: answering(503) });
  await publish('router');
  const [failed] = await expectLog(receiver, [
    { status: 'pending', attempts: 1, lastStatus: 503, lastError: 'it answered 503' },
  ]);
  receiver.answer = answering(200);
  const [done] = await expectLog(receiver, [
    { status: 'delivered', attempts: 2, lastStatus: 200, lastError: null, nextAttemptAt: null },
  ]);
  expect(Date.parse(done.lastAttemptAt) - Date.parse(failed.lastAttemptAt)).toBeLessThan(FIRST_RETRY_MS);
  const [first, ...rest] = receiver.messages();
  expect([first.id, rest]).toEqual([done.eventId, [first]]);
});

test('a ping and a redelivery are sent, and the log pages and filters', async () => {
  const receiver = await startReceiver(tenant, { events: ['key.*'] });
  const { body: ping } = await tenant.admin('POST', `${receiver.path}/ping`).expect(202);
  const { body: again } = await tenant.admin('POST', `${receiver.path}/deliveries/${ping.id}/redeliver`).expect(202);
  const log = await expectLog(
    receiver,
    [again, ping].map(({ id }) => ({ id, ...delivered('ping') })),
  );
  expect(receiver.messages()).toMatchObject([ping, ping].map(({ eventId }) => ({ id: eventId, type: 'ping' })));

  const pages = await allPages((path) => tenant.admin('GET', path), `${receiver.path}/deliveries?limit=1`);
  expect(pages.map(({ deliveries }) => deliveries)).toEqual(log.map((entry) => [entry]));
  expect([await receiver.log('?status=delivered'), await receiver.log('?status=failed')]).toEqual([log, []]);

  await tenant.admin('DELETE', receiver.path).expect(204);
  await tenant.admin('GET', `${receiver.path}/deliveries`).expect(404);
  await tenant.admin('POST', `${receiver.path}/ping`).expect(404);
});

test('a private address is refused unless it is allowed', async () => {
  const site = await startSite({ '/hook': {} }, '127.0.0.2');
  const { body } = await tenant.admin('POST', '/webhooks', { url: `${site.url}/hook` }).expect(422);
  expect(body.detail).toContain('FLEETCARD_EGRESS_ALLOW');
  await tenant.admin('GET', '/webhooks').expect(200, { webhooks: [] });
});

test('a name that leads to a private address is refused at delivery', async () => {
  const closed = await startServer();
  const { admin } = await createTenant(closed);
  const site = await startSite({ '/': {} });
  const { body } = await admin('POST', '/webhooks', { url: site.url.replace('127.0.0.1', 'localhost') }).expect(201);
  await admin('POST', `/webhooks/${body.id}/ping`).expect(202);
  await within(SOON_MS, async () => {
    const [delivery] = (await admin('GET', `/webhooks/${body.id}/deliveries`)).body.deliveries;
    expect(delivery.lastError).toContain('FLEETCARD_EGRESS_ALLOW');
  });
  expect(site.requests).toEqual([]);
  await closed.child.stop();
});

test('a redirect is a failure, and is not followed', async () => {
  const elsewhere = await startSite({ '/': {} });
  const receiver = await startReceiver(tenant, { answer: answering(307, { location: elsewhere.url }) });
  await publish('router');
  await expectLog(receiver, [{ status: 'pending', lastStatus: 307 }]);
  expect(elsewhere.requests).toEqual([]);
});

test("a receiver that hangs does not hold up the tenant's others", async () => {
  const dead = await startReceiver(tenant, { answer: hanging });
  const alive = await startReceiver(tenant);
  await publish('first');
  await within(SOON_MS, () => expect(dead.messages()).toHaveLength(1));
  await publish('second');
  await expectLog(alive, [delivered('agent.created'), delivered('agent.created')]);
  dead.site.stop();
});

test('a change that is rolled back sends nothing, and one committed just before a kill is delivered', async () => {
  const receiver = await startReceiver(tenant);
  await server.child.stop();
  // The tenant's counters are written last, after the events.
  await withStoredData(server.env, (db) =>
    db.query(`ALTER TABLE tenants ADD CHECK (id <> '${tenant.id}' OR agent_count < 2)`),
  );
  server = await startServer(server.env);
  const { body: agent } = await publish('kept');
  server = await server.restart({}, 'SIGKILL');
  expect((await tenant.put('undone', sampleCard('Undone'))).status).toBeGreaterThanOrEqual(500);
  await tenant.admin('DELETE', '/agents/kept').expect(204);
  await expectLog(receiver, [delivered('agent.deleted'), delivered('agent.created')], AFTER_CRASH_MS);
  expect(new Set(receiver.messages().map(({ data }) => data.subject))).toEqual(new Set([agent.id]));
});

// BullMQ fails a job on its second stall, which must free the job's id too.
test('a delivery survives being killed in the middle, twice', async () => {
  const receiver = await startReceiver(tenant, { answer: hanging });
  await publish('router');
  for (const attempts of [1, 2]) {
    await within(AFTER_CRASH_MS, () => expect(receiver.messages()).toHaveLength(attempts));
    if (attempts === 2) receiver.answer = answering(204);
    server = await server.restart({}, 'SIGKILL');
  }
  const [{ eventId }] = await expectLog(receiver, [delivered('agent.created')], AFTER_CRASH_MS);
  expect(receiver.messages().map(({ id }) => id)).toEqual([eventId, eventId, eventId]);
});

test("a suspended tenant's deliveries wait until it is active again", async () => {
  const [other, setStatus] = [
    await createTenant(server),
    (status) => server.operator('PATCH', `/v1/tenants/${tenant.id}`, { status }).expect(200),
  ];
  const receivers = [
    await startReceiver(tenant, { answer: answering(500) }),
    await startReceiver(other, { answer: answering(500) }),
  ];
  await publish('router');
  await expectLog(receivers[0], [{ attempts: 1 }]);
  await setStatus('suspended');
  const sent = receivers[0].site.requests.length;

  // The other tenant's first retry falls due after this one's.
  await other.put('router', sampleCard('Router')).expect(201);
  await expectLog(receivers[1], [{ attempts: 2 }]);
  expect(receivers[0].site.requests).toHaveLength(sent);
  receivers[0].answer = answering(204);
  await setStatus('active');
  await expectLog(receivers[0], [delivered('agent.created')]);
});
