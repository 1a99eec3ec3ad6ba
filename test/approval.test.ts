// With approval required, nothing that a publisher or a source does is served until an admin agrees.
import { startServer } from './support/product.js';
import { EGRESS_TO_SITES, startSite } from './support/site.js';
import { withStoredData } from './support/stored-data.js';
import { bearer, createTenant, LIST, sampleCard, WELL_KNOWN } from './support/tenants.js';

const OPEN = { a2aVisibility: 'external', publicCard: 'redacted' };
const ROUTES = [{ path: WELL_KNOWN, auth: 'optional' }];

let server, partner, tenant, publisherKey;

beforeAll(async () => {
  server = await startServer({
    ...EGRESS_TO_SITES,
    FLEETCARD_KEYLESS_ENABLED: 'true',
    FLEETCARD_ROUTES_ENABLED: 'true',
  });
  partner = await createTenant(server);
});

beforeEach(async () => {
  tenant = await createTenant(server);
  publisherKey = await tenant.apiKey('agents:write');
  await tenant.admin('PATCH', '/tenant', { requireApproval: true }).expect(200);
  await tenant.put('planner', sampleCard('First'), OPEN).expect(201);
  await tenant.put('planner', sampleCard('Second')).expect(200);
  await tenant.put('staff', sampleCard('Staff'), { a2aVisibility: 'tenant' }).expect(201);
});

const publisher = (method, path, body) => server.call(method, `/v1/admin${path}`, bearer(publisherKey.key), body);
const propose = async (...request) => (await publisher(...request).expect(202)).body.approval.id;
const proposeCard = (name, slug = 'planner') => propose('PUT', `/agents/${slug}`, { card: sampleCard(name) });
const decide = (id, verdict) => tenant.admin('POST', `/approvals/${id}/${verdict}`);
const read = async (path) => (await tenant.admin('GET', path).expect(200)).body;
const waiting = async () => (await read('/approvals')).approvals.map(({ id }) => id);
const liveName = async (slug) => (await server.get(tenant.cardPath(slug), tenant.reader).expect(200)).body.name;

/** What every discovery route gives every audience, and the settings that the gateway judges by. */
async function everythingServed() {
  const paths = [LIST, '/v1/a2a/changes', tenant.fleetPath];
  for (const slug of ['planner', 'staff', 'fresh']) {
    const card = tenant.cardPath(slug);
    paths.push(card, `${card}?revision=3`, `${LIST}/${slug}/card`, `/v1/gateway/${tenant.id}/${slug}/card`);
  }
  const answers = [tenant.reader, partner.reader, {}].flatMap((credential) =>
    paths.map(async (path) => {
      const { status, body } = await server.get(path, {
        ...credential,
        ...tenant.header,
        'x-forwarded-uri': WELL_KNOWN,
      });
      return [path, status === 200 ? { ...body, nextCursor: undefined } : status];
    }),
  );
  return [await Promise.all(answers), { ...(await tenant.admin('GET', '/agents/planner')).body, approvals: undefined }];
}

describe("a publisher's change", () => {
  test.each([
    ['a new agent', 'PUT', 'fresh', () => ({ card: sampleCard('Fresh'), ...OPEN })],
    ['a new card', 'PUT', 'planner', () => ({ card: sampleCard('Third') })],
    ['a new card that also hides', 'PUT', 'planner', () => ({ card: sampleCard('Third'), a2aVisibility: 'tenant' })],
    ['a wider visibility', 'PATCH', 'staff', () => ({ a2aVisibility: 'external' })],
    ['a fuller public card', 'PATCH', 'planner', () => ({ publicCard: 'full' })],
    ['an invoker', 'PATCH', 'planner', () => ({ invokers: [partner.id] })],
    ['a public URL', 'PATCH', 'planner', () => ({ publicUrl: 'https://agents.example' })],
    ['an open route', 'PATCH', 'planner', () => ({ routes: ROUTES })],
    ['a rollback', 'POST', 'planner/rollback', () => ({ revision: 1 })],
    ['a deletion', 'DELETE', 'planner', () => undefined],
  ])('waits if it is %s', async (_, method, path, request) => {
    const before = await everythingServed();
    const { approval, createdAt, updatedAt, ...promised } = (
      await publisher(method, `/agents/${path}`, request()).expect(202)
    ).body;
    expect(approval.reasons).toEqual(['The tenant requires approval.']);
    expect(await everythingServed()).toEqual(before);

    expect((await decide(approval.id, 'approve').expect(200)).body).toMatchObject(promised);
    const after = await tenant.admin('GET', `/agents/${promised.slug}`);
    expect(after.body).toMatchObject(method === 'DELETE' ? { code: 'not_found' } : promised);
    expect(await everythingServed()).not.toEqual(before);
    expect(await waiting()).toEqual([]);
  });

  test('acts at once if it only hides, even when it repeats the other settings', async () => {
    await tenant.admin('PATCH', '/agents/planner', { invokers: [partner.id], routes: ROUTES }).expect(200);
    for (const settings of [{ invokers: [] }, { publicCard: 'off', routes: ROUTES }, { a2aVisibility: 'tenant' }])
      expect((await publisher('PATCH', '/agents/planner', settings).expect(200)).body).toMatchObject(settings);
    await server.get(tenant.cardPath('planner'), partner.reader).expect(404);
    await publisher('PUT', '/agents/planner', { card: sampleCard('Second'), a2aVisibility: 'internal' }).expect(200);
    await server.get(tenant.cardPath('planner'), tenant.reader).expect(404);
    await publisher('PATCH', '/agents/planner', OPEN).expect(202);
  });

  test('does not wait if it changes nothing, is a dry run or is refused', async () => {
    await publisher('PUT', '/agents/planner', { card: sampleCard('Second'), ...OPEN }).expect(200);
    const dryRun = (name) => publisher('PUT', '/agents/planner?dryRun=true', { card: sampleCard(name) }).expect(200);
    expect((await dryRun('Third')).body.approvalReasons).toEqual(['The tenant requires approval.']);
    expect((await dryRun('Second')).body.approvalReasons).toEqual([]);
    await publisher('PUT', '/agents/planner', { card: { name: 'Third' } }).expect(422);
    await publisher('PATCH', '/agents/planner', { publicCard: 'full' }).set('if-match', '"0-0"').expect(412);
    await publisher('DELETE', '/agents/fresh').expect(404);
    expect([await waiting(), await liveName('planner')]).toEqual([[], 'Second']);
  });

  test('does not wait once approval is no longer required', async () => {
    await tenant.admin('PATCH', '/tenant', { requireApproval: false }).expect(200);
    await publisher('PUT', '/agents/planner', { card: sampleCard('Third') }).expect(200);
    expect(await liveName('planner')).toBe('Third');
  });

  test('is filed once however often it is sent, and at most ten wait for an agent', async () => {
    const ids = [];
    for (let count = 0; count < 10; count++) ids.push(await proposeCard(`Try ${count}`));
    expect(await proposeCard('Try 0')).toBe(ids[0]);
    expect(await waiting()).toEqual(ids);
    const refused = await publisher('PUT', '/agents/planner', { card: sampleCard('One more') });
    expect(refused.body.code).toBe('limit_reached');
    await publisher('PATCH', '/agents/planner', { publicCard: 'off' }).expect(200);
    await decide(ids[0], 'reject').expect(204);
    await proposeCard('One more');
  });
});

describe('a waiting change', () => {
  test('shows an admin who asked for what', async () => {
    const id = await propose('PUT', '/agents/planner', { card: sampleCard('Third'), publicCard: 'full' });
    const shown = await read(`/approvals/${id}`);
    expect(shown).toMatchObject({
      slug: 'planner',
      actor: publisherKey.id,
      card: { name: 'Third' },
      deletesAgent: false,
    });
    expect(shown.settings).toEqual({ publicCard: 'full' });
    expect(shown.changes).toContainEqual(expect.objectContaining({ path: 'name', before: 'Second', after: 'Third' }));
    expect((await publisher('GET', '/agents/planner')).body.approvals).toMatchObject([{ id }]);
  });

  test('names its risks, whatever made it wait', async () => {
    const supportedInterfaces = [
      { url: 'https://other.example/a2a', protocolBinding: 'JSONRPC', protocolVersion: '1.0' },
    ];
    const moved = await propose('PUT', '/agents/planner', { card: sampleCard('Second', { supportedInterfaces }) });
    expect((await read(`/approvals/${moved}`)).risks).toEqual([
      'It has an endpoint on a new origin, https://other.example.',
    ]);
    expect((await read(`/approvals/${await proposeCard('Third')}`)).risks).toEqual([]);
  });

  test("is out of reach of its publisher and of another tenant's admin", async () => {
    const id = await proposeCard('Third');
    for (const [method, path] of [
      ['GET', id],
      ['POST', `${id}/approve`],
      ['POST', `${id}/reject`],
    ]) {
      await publisher(method, `/approvals/${path}`).expect(403);
      await partner.admin(method, `/approvals/${path}`).expect(404);
    }
    await publisher('PATCH', '/tenant', { requireApproval: false }).expect(403);
    await publisher('POST', '/api-keys', { name: 'Mine', scopes: ['tenant:admin'] }).expect(403);
    expect([await waiting(), await liveName('planner')]).toEqual([[id], 'Second']);
  });

  test('is decided once, and leaves no revision if it is rejected', async () => {
    const [rejected, approved] = [await proposeCard('Bad'), await proposeCard('Good')];
    await decide(rejected, 'reject').expect(204);
    await decide(rejected, 'approve').expect(404);
    const answers = await Promise.all([decide(approved, 'approve'), decide(approved, 'approve')]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 404]);
    expect(await read('/agents/planner')).toMatchObject({ revision: 3, name: 'Good', approvals: [] });
  });

  test('does not undo a hiding that it says nothing about', async () => {
    const id = await proposeCard('Third');
    await publisher('PATCH', '/agents/planner', { a2aVisibility: 'internal' }).expect(200);
    expect((await decide(id, 'approve').expect(200)).body.a2aVisibility).toBe('internal');
  });

  test("meets the tenant's limits as they are when it is approved", async () => {
    const id = await proposeCard('Fresh', 'fresh');
    await server.operator('PATCH', `/v1/tenants/${tenant.id}`, { maxAgents: 2 }).expect(200);
    expect((await decide(id, 'approve')).body.code).toBe('limit_reached');
    expect(await waiting()).toEqual([id]);
  });

  test('is withdrawn, on the record, when its agent is deleted', async () => {
    const id = await proposeCard('Third');
    await tenant.admin('DELETE', '/agents/planner').expect(204);
    await decide(id, 'approve').expect(404);
    const { events } = await read(`/audit?subject=${id}`);
    expect(events.map(({ type }) => type)).toEqual(['approval.withdrawn', 'approval.requested']);
  });
});

describe('an imported card', () => {
  let site;
  beforeEach(async () => {
    site = await startSite({ [WELL_KNOWN]: sampleCard('Imported') });
    await tenant.admin('PUT', '/agents/imported', { sourceUrl: site.url, ...OPEN }).expect(201);
  });

  async function refreshTo(name, caller = publisher) {
    site.pages[WELL_KNOWN] = name && sampleCard(name);
    return (await caller('POST', '/agents/imported/refresh').expect(200)).body.approvals.map(({ id }) => id);
  }

  test('waits whoever asks for the refresh, and only the newest waits', async () => {
    const [first] = await refreshTo('Second', tenant.admin);
    expect(await refreshTo('Second')).toEqual([first]);
    const [second] = await refreshTo('Third');
    expect([await waiting(), await liveName('imported')]).toEqual([[second], 'Imported']);
    await decide(first, 'approve').expect(404);
    await decide(second, 'approve').expect(200);
    expect([await refreshTo('Third'), await liveName('imported')]).toEqual([[], 'Third']);
  });

  test('is not offered again after a rejection or a rollback, until it changes', async () => {
    await decide((await refreshTo('Second'))[0], 'reject').expect(204);
    expect(await refreshTo('Second')).toEqual([]);
    await decide((await refreshTo('Third'))[0], 'approve').expect(200);
    await tenant.admin('POST', '/agents/imported/rollback', { revision: 1 }).expect(200);
    expect([await refreshTo('Third'), await liveName('imported')]).toEqual([[], 'Imported']);
  });

  test('waits when a publisher imports it again, or moves or ends the import', async () => {
    const elsewhere = await startSite({ [WELL_KNOWN]: sampleCard('Imported') });
    site.pages[WELL_KNOWN] = sampleCard('Second');
    for (const request of [{ sourceUrl: site.url }, { sourceUrl: elsewhere.url }, { card: sampleCard('Imported') }])
      await propose('PUT', '/agents/imported', request);
    expect(await read('/agents/imported')).toMatchObject({ revision: 1, source: { url: `${site.url}/` } });
  });

  test('is withdrawn, on the record, when the import ends', async () => {
    const [id] = await refreshTo('Second');
    await tenant.put('imported', sampleCard('By hand')).expect(200);
    expect((await read('/audit?type=approval.withdrawn')).events).toMatchObject([{ subject: id }]);
  });

  test('is recorded as reachable again when importing it again works', async () => {
    await refreshTo(undefined);
    site.pages[WELL_KNOWN] = sampleCard('Imported');
    await publisher('PUT', '/agents/imported', { sourceUrl: site.url }).expect(200);
    expect((await read('/audit?type=agent.reachable')).events).toMatchObject([{ details: { slug: 'imported' } }]);
  });
});

test("proposals that differ in a source's secret header are two, and the store holds no hash of it", async () => {
  const { url } = await startSite({ '/card.json': sampleCard('Imported') });
  const withSecret = (value) =>
    propose('PUT', '/agents/fresh', { sourceUrl: `${url}/card.json`, sourceHeader: { name: 'X-Key', value } });
  const ids = [await withSecret('one'), await withSecret('two'), await withSecret('one')];
  expect(await waiting()).toEqual(expect.arrayContaining(ids));
  expect([ids[1] === ids[0], ids[2] === ids[0]]).toEqual([false, true]);

  await server.child.stop();
  const { rows } = await withStoredData(server.env, (db) =>
    db.query('SELECT DISTINCT digest FROM proposals WHERE id = ANY($1)', [ids]),
  );
  server = await server.restart();
  expect(rows).toHaveLength(1);
});

test('an approval can insist on the agent that was reviewed', async () => {
  const etagNow = async () => (await tenant.admin('GET', '/agents/staff')).headers.etag;
  const [id, newId, reviewed] = [
    await proposeCard('Next', 'staff'),
    await proposeCard('New', 'fresh'),
    await etagNow(),
  ];
  await tenant.admin('PATCH', '/agents/staff', OPEN).expect(200);
  await tenant.put('fresh', sampleCard('Taken'), OPEN).expect(201);
  await decide(id, 'approve').set('if-match', reviewed).expect(412);
  await decide(newId, 'approve').set('if-none-match', '*').expect(412);
  expect([await waiting(), await liveName('staff')]).toEqual([[id, newId], 'Staff']);
  await decide(id, 'approve')
    .set('if-match', await etagNow())
    .expect(200);
  expect(await liveName('staff')).toBe('Next');
});
