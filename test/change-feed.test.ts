// A client that follows the feed holds exactly the list, and learns nothing of what is hidden from it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import fc from 'fast-check';
import { scratchDir } from './support/processes.js';
import { emptyEmbeddedStore, fleetcard, newMasterKey, newStore, OPERATOR_KEY, startServer } from './support/product.js';
import { bearer, createTenant, LIST, sampleCard } from './support/tenants.js';

const FEED = '/v1/a2a/changes';
const VISIBILITIES = ['internal', 'tenant', 'external'];

let server, owner, partner;

beforeAll(async () => {
  server = await startServer();
  partner = await createTenant(server);
});
beforeEach(async () => {
  owner = await createTenant(server);
});

const ask = (reader, query = {}, of = owner) => server.get(FEED, { ...reader.reader, ...of.header }).query(query);
const put = async (slug, a2aVisibility, name = slug) =>
  (await owner.put(slug, sampleCard(name), { a2aVisibility })).body;
const show = (slug, a2aVisibility) => owner.admin('PATCH', `/agents/${slug}`, { a2aVisibility });
const remove = (slug) => owner.admin('DELETE', `/agents/${slug}`);

/** A client that keeps its cursor, and a copy of the agents by id. */
function follower(reader, limit) {
  const client = {
    agents: new Map(),
    async page() {
      const { body } = await ask(reader, { cursor: client.cursor, limit }).expect(200);
      for (const { type, ...agent } of body.changes)
        if (type === 'removed') client.agents.delete(agent.id);
        else client.agents.set(agent.id, agent);
      Object.assign(client, { cursor: body.nextCursor, hasMore: body.hasMore });
      return body.changes.map(({ type, slug }) => `${type} ${slug}`);
    },
    async catchUp() {
      const changes = await client.page();
      return client.hasMore ? [...changes, ...(await client.catchUp())] : changes;
    },
  };
  return client;
}

test('starts with what each audience may see', async () => {
  for (const visibility of VISIBILITIES) await put(visibility, visibility);
  expect(await follower(owner).page()).toEqual(['changed tenant', 'changed external']);
  const { id } = await put('external', 'external');
  const { body, headers } = await ask(partner).expect(200);
  const cardUrl = server.url + owner.cardPath('external');
  expect(body.changes).toEqual([{ type: 'changed', id, slug: 'external', revision: 1, cardUrl }]);
  expect(headers['cache-control']).toMatch(/private|no-store/);
  expect((await server.get(FEED, owner.reader)).body.changes).toHaveLength(2);
  await server.get(FEED, owner.header).expect(401);
  await ask(partner, {}, { header: { 'x-tenant-id': 'ten_unknown' } }).expect(404);
});

test('resumes with one entry for each agent that changed, as often as a cursor is used', async () => {
  const client = follower(owner);
  expect(await client.page()).toEqual([]);
  for (const slug of ['still', 'busy']) await put(slug, 'tenant');
  await client.page();
  const { cursor } = client;
  for (const name of ['Two', 'Three']) await put('busy', 'tenant', name);
  expect([await client.page(), await client.page()]).toEqual([['changed busy'], []]);
  expect((await ask(owner, { cursor })).body.changes).toMatchObject([{ slug: 'busy', revision: 3 }]);
});

test('misses no change that is made between its pages', async () => {
  for (const slug of ['a', 'b', 'c', 'd']) await put(slug, 'tenant');
  const client = follower(owner, 2);
  expect([await client.page(), client.hasMore]).toEqual([['changed a', 'changed b'], true]);
  await put('a', 'tenant', 'Renamed');
  await show('c', 'internal');
  expect([await client.page(), client.hasMore]).toEqual([['changed d'], false]);
  expect(await client.catchUp()).toEqual(['changed a', 'removed c']);
});

test('reads a hidden agent as it does a deleted one', async () => {
  const [hidden, deleted] = [await put('hidden', 'external'), await put('deleted', 'external')];
  const [inside, outside] = [follower(owner), follower(partner)];
  await Promise.all([inside.page(), outside.page()]);
  await put('hidden', 'tenant', 'Secret');
  await remove('deleted');
  const { body } = await ask(partner, { cursor: outside.cursor });
  expect(body.changes).toEqual([hidden, deleted].map(({ id, slug }) => ({ type: 'removed', id, slug })));
  expect(await inside.page()).toEqual(['changed hidden', 'removed deleted']);
  expect(await follower(partner).page()).toEqual([]);
});

test('shows no trace of changes to hidden agents', async () => {
  const client = follower(partner, 1);
  await client.page();
  const { cursor } = client;
  for (const slug of ['a', 'b', 'c']) await put(slug, 'tenant');
  await put('a', 'internal', 'Renamed');
  await remove('b');
  for (const visibility of ['external', 'tenant']) await show('c', visibility);
  expect([await client.page(), client.hasMore, client.cursor.length]).toEqual([[], false, cursor.length]);
  // Nor does a cursor that stays the same tell that nothing happened.
  const { cursor: idle } = client;
  await client.page();
  expect(client.cursor).not.toBe(idle);
});

test("refuses another audience's cursor, another tenant's and a made-up one", async () => {
  const [inside, outside] = [(await ask(owner)).body.nextCursor, (await ask(partner)).body.nextCursor];
  for (const [reader, cursor, of] of [
    [partner, inside, owner],
    [owner, outside, owner],
    [partner, inside, partner],
    [owner, outside, partner],
    ...['0', '[0]', 'a.b.c.d', inside.slice(0, -4), `${inside.split('.')[0]}...`].map((made) => [owner, made, owner]),
  ]) {
    const { body } = await ask(reader, { cursor }, of).expect(400);
    expect(body.errors).toMatchObject([{ path: 'cursor' }]);
  }
});

test('leaves a follower with exactly the list, whatever happens between its reads', async () => {
  const step = fc.record({
    action: fc.constantFrom('put', 'put', 'show', 'show', 'remove', 'page', 'page', 'check'),
    slug: fc.constantFrom('a', 'b', 'c', 'd', 'e'),
    visibility: fc.constantFrom(...VISIBILITIES),
  });
  const clients = [owner, partner].flatMap((reader) => [1, 3].map((limit) => [reader, follower(reader, limit)]));

  async function check([reader, client]) {
    // A span that was under way ends where it was going to, so what came after it takes another round.
    if (client.hasMore) await client.catchUp();
    await client.catchUp();
    const { agents } = (await server.get(LIST, { ...reader.reader, ...owner.header })).body;
    const revisions = new Map(
      (await owner.admin('GET', '/agents')).body.agents.map(({ id, revision }) => [id, revision]),
    );
    expect(client.agents).toEqual(
      new Map(agents.map(({ id, slug, cardUrl }) => [id, { id, slug, cardUrl, revision: revisions.get(id) }])),
    );
  }
  const actions = {
    put,
    show,
    remove,
    page: () => Promise.all(clients.map(([, client]) => client.page())),
    check: () => Promise.all(clients.map(check)),
  };
  for (const [index, { action, slug, visibility }] of fc.sample(step, { seed: 2027, numRuns: 120 }).entries())
    await actions[action](slug, visibility, `Card ${index}`);
  await actions.check();
});

test('refuses a cursor from a future that a restored backup does not have', async () => {
  const keys = { FLEETCARD_MASTER_KEY: newMasterKey(), FLEETCARD_OPERATOR_KEY: OPERATOR_KEY };
  const file = join(scratchDir(), 'backup.jsonl.gz');
  async function run(command, env) {
    const child = fleetcard([command, file], env);
    assert.equal(await child.exited, 0, child.output);
  }
  let current = await startServer({ ...emptyEmbeddedStore(), ...keys });
  const admin = bearer((await createTenant(current)).adminKey);
  const publish = (slug) =>
    current
      .call('PUT', `/v1/admin/agents/${slug}`, admin, { card: sampleCard(slug), a2aVisibility: 'tenant' })
      .expect(201);
  const resume = (cursor) => current.get(FEED, admin).query({ cursor });

  await publish('kept');
  const early = (await resume()).body.nextCursor;
  await current.child.stop();
  await run('backup', current.env);
  current = await startServer(current.env);
  await publish('lost');
  const late = (await resume(early)).body.nextCursor;
  await current.child.stop();

  const target = { ...(await newStore()), ...keys };
  await run('restore', target);
  current = await startServer(target);
  await resume(late).expect(400);
  for (const slug of ['new', 'newer']) await publish(slug);
  await resume(late).expect(400);
  expect((await resume(early).expect(200)).body.changes).toMatchObject([{ slug: 'new' }, { slug: 'newer' }]);
}, 180_000);
