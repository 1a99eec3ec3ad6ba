// Imported cards follow their sources, but never to a broken card, and to a risky one only once an admin agrees.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import canonicalize from 'canonicalize';
import express from 'express';
import { FlattenedSign } from 'jose';
import { onCleanUp, within } from './support/processes.js';
import { startServer } from './support/product.js';
import { EGRESS_TO_SITES, startSite } from './support/site.js';
import { answer, endpointAt, importedAgent, importFrom } from './support/sources.js';
import { createTenant, LIST, sampleCard, slugsOf, WELL_KNOWN } from './support/tenants.js';

const [FIRST, SECOND] = [sampleCard('First'), sampleCard('Second')];
const MOVED = sampleCard('Moved', endpointAt('https://elsewhere.example/a2a'));

let server, tenant;
const soon = (assertion) => within(20_000, assertion);
const becomes = (read, shape) => soon(async () => expect(await read()).toMatchObject(shape));
const decide = ({ approvals }, decision) => tenant.admin('POST', `/approvals/${approvals[0].id}/${decision}`);
const pin = async (key) =>
  (await tenant.admin('POST', '/publisher-keys', { name: 'Publisher', ...key }).expect(201)).body;

function newPublisher(kid) {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  async function sign(card) {
    const jws = await new FlattenedSign(Buffer.from(canonicalize(card)))
      .setProtectedHeader({ alg: 'EdDSA', typ: 'JOSE', kid })
      .sign(privateKey);
    return { ...card, signatures: [{ protected: jws.protected, signature: jws.signature }] };
  }
  return { jwk: { ...publicKey.export({ format: 'jwk' }), kid }, sign };
}

const withEtag = (card) => (request, response) => {
  const etag = `"${card.name}"`;
  answer(request.headers['if-none-match'] === etag ? 304 : 200, JSON.stringify(card), { etag })(request, response);
};

beforeAll(async () => {
  server = await startServer({
    ...EGRESS_TO_SITES,
    FLEETCARD_REFRESH_SECONDS: '1',
    FLEETCARD_OUTBOUND_TIMEOUT_SECONDS: '60',
  });
});
beforeEach(async () => {
  tenant = await createTenant(server);
});
afterEach(() => server.operator('DELETE', `/v1/tenants/${tenant.id}`).expect(204));

describe('on a schedule', () => {
  test('an Express site answers 304 until its card changes', async () => {
    let card = FIRST;
    const statuses = [];
    const site = express()
      .get(WELL_KNOWN, (_, response) => statuses.push(response.json(card).statusCode))
      .listen(0, '127.0.0.1');
    onCleanUp(() => site.close().closeAllConnections());
    await once(site, 'listening');
    await importFrom(tenant, 'agent', `http://127.0.0.1:${site.address().port}`).expect(201);
    await soon(() => expect(statuses.slice(0, 3)).toEqual([200, 304, 304]));
    card = SECOND;
    await becomes(async () => (await tenant.admin('GET', '/agents/agent')).body, { name: 'Second', revision: 2 });
  });

  test('a source with only a date is asked by date', async () => {
    const date = new Date(0).toUTCString();
    const { site } = await importedAgent(
      tenant,
      'agent',
      answer(200, JSON.stringify(FIRST), { 'last-modified': date }),
    );
    await soon(() => expect(site.requests[1].headers['if-modified-since']).toBe(date));
  });

  test('lists show and filter on whether the source is reachable', async () => {
    const settings = { a2aVisibility: 'tenant' };
    await tenant.put('by-hand', FIRST, settings).expect(201);
    await importedAgent(tenant, 'up', FIRST, settings);
    const down = await importedAgent(tenant, 'down', withEtag(FIRST), settings);
    const lists = [
      (query) => tenant.admin('GET', `/agents${query}`),
      (query) => server.get(LIST + query, tenant.reader),
    ];
    async function expectHealth(health) {
      for (const list of lists) {
        expect(
          Object.fromEntries((await list('')).body.agents.map(({ slug, reachable }) => [slug, reachable])),
        ).toEqual(health);
        for (const wanted of [true, false])
          expect(slugsOf((await list(`?reachable=${wanted}`)).body).sort()).toEqual(
            Object.keys(health).filter((slug) => health[slug] === wanted),
          );
      }
    }
    await expectHealth({ down: true, up: true });
    down.serve(answer(503));
    await soon(() => expectHealth({ down: false, up: true }));
    down.serve(withEtag(FIRST));
    await soon(() => expectHealth({ down: true, up: true }));
  });

  test("one tenant's stalled hosts do not hold up another's refresh", async () => {
    const slow = await createTenant(server, 'Slow');
    const site = await startSite({ '/card.json': FIRST });
    for (let index = 0; index < 20; index++)
      await importFrom(slow, `slow-${index}`, `${site.url}/card.json`).expect(201);
    const stalled = [];
    site.pages['/card.json'] = (_, response) => stalled.push(response);
    await soon(() => expect(stalled.length).toBeGreaterThan(0));

    const agent = await importedAgent(tenant, 'agent');
    agent.serve(SECOND);
    await becomes(agent.read, { name: 'Second' });
    expect(stalled.length).toBeLessThanOrEqual(8);
    expect(stalled.filter(({ closed }) => closed)).toEqual([]);
    await server.operator('DELETE', `/v1/tenants/${slow.id}`);
    site.stop();
  });
});

describe('on demand', () => {
  test('only a real change makes a revision', async () => {
    const agent = await importedAgent(tenant, 'agent');
    agent.serve(answer(200, JSON.stringify(Object.fromEntries(Object.entries(FIRST).reverse()), null, 2)));
    expect((await agent.refresh()).revision).toBe(1);
    agent.serve(SECOND);
    expect(await agent.refresh()).toMatchObject({ revision: 2, card: SECOND });
  });

  test.each([
    ['it answered 500', answer(500)],
    ['its card is refused', { ...SECOND, name: undefined }],
    ['nested more than', answer(200, `{"\\u0000":${'['.repeat(99)}`)],
    ['the connection failed', (_, response) => response.destroy()],
  ])('the last good card stays when "%s"', async (reason, page) => {
    const agent = await importedAgent(tenant, 'agent');
    const { checkedAt } = (await agent.read()).source;
    agent.serve(page);
    const failed = await agent.refresh();
    expect(failed).toMatchObject({
      revision: 1,
      card: FIRST,
      reachable: false,
      source: { error: expect.stringContaining(reason) },
    });
    expect(failed.source.checkedAt > checkedAt).toBe(true);
    agent.serve(FIRST);
    expect(await agent.refresh()).toMatchObject({ revision: 1, reachable: true, source: { error: null } });
  });

  test("a card that vanishes from its path is not replaced by the origin's", async () => {
    const site = await startSite({ [`/mine${WELL_KNOWN}`]: FIRST, [WELL_KNOWN]: SECOND });
    await importFrom(tenant, 'agent', `${site.url}/mine`).expect(201);
    delete site.pages[`/mine${WELL_KNOWN}`];
    expect((await tenant.admin('POST', '/agents/agent/refresh')).body).toMatchObject({
      name: 'First',
      reachable: false,
    });
  });

  test('publishing a card by hand ends the import', async () => {
    await importedAgent(tenant, 'agent');
    expect((await tenant.put('agent', SECOND).expect(200)).body.reachable).toBeUndefined();
    expect((await tenant.admin('POST', '/agents/agent/refresh')).body.code).toBe('no_source');
  });
});

describe("an admin's say", () => {
  const guarded = sampleCard('First', {
    securitySchemes: { token: { httpAuthSecurityScheme: { scheme: 'bearer' } } },
    securityRequirements: [{ schemes: { token: {} } }],
  });
  const publisher = newPublisher('release');

  test.each([
    ['new origin', () => FIRST, MOVED],
    ['lets callers in with less', () => guarded, SECOND],
    ["lacks the verified publisher's signature", () => publisher.sign(FIRST), SECOND],
  ])('"%s" waits for approval', async (reason, before, after) => {
    await pin({ jwk: publisher.jwk });
    const agent = await importedAgent(tenant, 'agent', await before());
    agent.serve(after);
    const held = await agent.refresh();
    expect(held).toMatchObject({
      name: 'First',
      revision: 1,
      approvals: [{ reasons: [expect.stringContaining(reason)] }],
    });
    expect((await agent.refresh()).approvals).toEqual(held.approvals);
    await decide(held, 'approve').expect(200);
    expect(await agent.refresh()).toMatchObject({ card: after, revision: 2, approvals: [] });
  });

  test('a rejected card is not proposed again, and one that the source takes back is withdrawn', async () => {
    const agent = await importedAgent(tenant, 'agent');
    agent.serve(MOVED);
    await decide(await agent.refresh(), 'reject');
    expect(await agent.refresh()).toMatchObject({ revision: 1, approvals: [] });
    agent.serve({ ...MOVED, version: '2' });
    expect((await agent.refresh()).approvals).toHaveLength(1);
    agent.serve(FIRST);
    expect(await agent.refresh()).toMatchObject({ revision: 1, approvals: [] });
  });

  test('a rollback holds, through a change of pinned keys too, until the source has something new', async () => {
    const agent = await importedAgent(tenant, 'agent');
    agent.serve(await publisher.sign(SECOND));
    await agent.refresh();
    await tenant.admin('POST', '/agents/agent/rollback', { revision: 1 }).expect(200);
    expect(await agent.refresh()).toMatchObject({ name: 'First', revision: 3 });
    await pin({ jwk: publisher.jwk });
    expect(await agent.refresh()).toMatchObject({ name: 'First', revision: 3, approvals: [] });
    agent.serve(sampleCard('Third'));
    expect(await agent.refresh()).toMatchObject({ name: 'Third', revision: 4 });
  });
});

describe('a pinned key set', () => {
  const [old, next] = [newPublisher('old'), newPublisher('next')];

  test('a card signed with a new key goes live once the set has that key', async () => {
    const site = await startSite({ '/jwks': { keys: [old.jwk, { kty: 'oct', k: 'c2VjcmV0' }] } });
    expect((await pin({ jwksUrl: `${site.url}/jwks` })).keys).toMatchObject([{ x: old.jwk.x }]);
    const agent = await importedAgent(tenant, 'agent', await old.sign(FIRST));
    agent.serve(withEtag(await next.sign(SECOND)));
    await becomes(agent.read, { name: 'First', approvals: [{}] });
    site.pages['/jwks'] = { keys: [old.jwk, next.jwk] };
    await becomes(agent.read, { name: 'Second', approvals: [], publisherSignature: { status: 'verified' } });
  });

  test.each([
    ['it answered 500', answer(500)],
    ['not a JWK set', { keys: 'none' }],
    ['nested more than', answer(200, `{"\\u0000":${'['.repeat(99)}`)],
  ])('keeps its keys when "%s", and cannot be pinned then', async (reason, page) => {
    const site = await startSite({ '/jwks': { keys: [old.jwk] } });
    const { id, keys, jwksUrl } = await pin({ jwksUrl: `${site.url}/jwks` });
    site.pages['/jwks'] = page;
    const { body } = await tenant.admin('POST', `/publisher-keys/${id}/refresh`).expect(200);
    expect(body).toMatchObject({ keys, error: expect.stringContaining(reason) });
    await tenant.admin('POST', '/publisher-keys', { name: 'Again', jwksUrl }).expect(422);
  });
});
