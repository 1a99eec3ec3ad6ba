// The client library takes only what the expected tenant signed for the agent that was asked for.
import { generateKeyPairSync } from 'node:crypto';
import { Fleetcard, VerificationError } from 'fleetcard/client';
import { signCard } from '#a2a-card';
import { startServer } from './support/product.js';
import { startSite } from './support/site.js';
import { createTenant, LIST, sampleCard, V1 } from './support/tenants.js';

const OPEN = { a2aVisibility: 'external', publicCard: 'full' };

let server, acme, rival;

const fetched = async (path, headers) => (await server.get(path, { ...V1, ...headers }).expect(200)).body;
const envelopeOf = (tenant, slug, query = '') => fetched(`${LIST}/${slug}/card${query}`, tenant.reader);

/** A client behind a network that passes on key sets, and answers all else with `body`. */
const deceived = (body, options) =>
  new Fleetcard({
    url: server.url,
    tenantId: acme.id,
    fetch: (request, init) =>
      request.url.endsWith('jwks.json') ? fetch(request, init) : Promise.resolve(Response.json(body)),
    ...options,
  });

async function expectRefusal(attempt, message) {
  await expect(attempt).rejects.toBeInstanceOf(VerificationError);
  await expect(attempt).rejects.toThrow(message);
}

beforeAll(async () => {
  server = await startServer({ FLEETCARD_KEYLESS_ENABLED: 'true' });
  [acme, rival] = [await createTenant(server, 'Acme'), await createTenant(server, 'Rival')];
  for (const tenant of [acme, rival]) {
    await tenant.put('payer', sampleCard('Old payer'), OPEN).expect(201);
    await tenant.put('payer', sampleCard(`Payer of ${tenant.name} 🚚`)).expect(200);
    await tenant.put('other', sampleCard('Other'), OPEN).expect(201);
    await tenant.put('own', sampleCard('Own'), { a2aVisibility: 'tenant' }).expect(201);
  }
});

describe('with a credential', () => {
  const ask = (body, more) => deceived(body, { apiKey: acme.adminKey }).card('payer', more);

  test("a card is found by slug, id or list entry, in the caller's tenant or another", async () => {
    const fleetcard = new Fleetcard({ url: server.url, apiKey: acme.adminKey });
    const bySlug = await fleetcard.card('payer');
    const { keys } = await acme.keySet();
    expect(bySlug).toMatchObject({ tenantId: acme.id, slug: 'payer', revision: 2, keyId: keys[0].kid });
    expect(bySlug.card).toEqual(await fetched(acme.cardPath('payer'), acme.reader));
    expect(await fleetcard.card(bySlug.agentId)).toEqual(bySlug);
    expect((await fleetcard.card('payer', { version: '0.3' })).card.url).toBe('https://routes.example/a2a');
    expect((await fleetcard.card('payer', { tenantId: rival.id })).card.name).toBe('Payer of Rival 🚚');
    expect((await fleetcard.card({ tenantId: rival.id, slug: 'payer' })).tenantId).toBe(rival.id);
  });

  test("another tenant's, another agent's and another revision's envelope are refused", async () => {
    await expectRefusal(ask(await envelopeOf(rival, 'payer')), /^No key of the tenant ten_/);
    await expectRefusal(ask(await envelopeOf(acme, 'other')), 'is for the agent "other", but "payer" was asked for');
    await expectRefusal(ask(await envelopeOf(acme, 'payer', '?revision=1'), { revision: 2 }), 'is for the revision 1');
  });

  test('what stands beside the signature is not believed', async () => {
    const envelope = await envelopeOf(acme, 'payer');
    expect(await ask({ ...envelope, card: sampleCard('Forged'), revision: 9, keyId: 'key_1' })).toMatchObject({
      card: envelope.card,
      revision: 2,
      keyId: envelope.keyId,
    });
  });

  test.each([{}, [], { signature: 1 }, { signature: 'e30.e30.' }])('the answer %j is refused', (body) =>
    expectRefusal(ask(body), /signed this envelope/),
  );
});

describe('without a credential', () => {
  const ask = (body) => deceived(body).card('payer');

  test('the public card verifies, once the tenant is named', async () => {
    const fleetcard = new Fleetcard({ url: server.url });
    expect(await fleetcard.card('payer', { tenantId: acme.id })).toMatchObject({
      slug: 'payer',
      card: { name: 'Payer of Acme 🚚' },
    });
    await expect(fleetcard.card('payer')).rejects.toThrow(/Name the tenant/);
  });

  test("a changed card, an unsigned one, another tenant's and another agent's are refused", async () => {
    const card = await fetched(acme.cardPath('payer'));
    await expectRefusal(ask({ ...card, url: 'https://forged.example' }), /was changed after/);
    await expectRefusal(ask({ ...card, signatures: undefined }), /not signed/);
    await expectRefusal(ask(await fetched(rival.cardPath('payer'))), /has no key/);
    await expectRefusal(ask(await fetched(acme.cardPath('other'))), 'is for the agent "other"');
    await expectRefusal(ask(await fetched(acme.fleetPath)), 'names no agent');
  });

  test("a card's own jku is never fetched", async () => {
    const { publicKey, privateKey } = generateKeyPairSync('ed25519');
    const site = await startSite({ '/keys': { keys: [{ ...publicKey.export({ format: 'jwk' }), kid: 'forged' }] } });
    const signer = { kid: 'forged', jku: `${site.url}/keys`, agent: 'payer', privateKey };
    await expectRefusal(ask(signCard(sampleCard('Forged'), signer)), /has no key "forged"/);
    expect(site.requests).toEqual([]);
  });
});

describe('a fleet card', () => {
  test('gives the agents of its audience', async () => {
    const view = async (options) => {
      const { audience, agents } = await new Fleetcard({ url: server.url, tenantId: acme.id, ...options }).fleet();
      return [audience, ...agents.map(({ slug }) => slug)];
    };
    expect(await view({ apiKey: acme.adminKey })).toEqual(['tenant', 'other', 'own', 'payer']);
    expect(await view({ apiKey: rival.adminKey })).toEqual(['public', 'other', 'payer']);
    expect(await view()).toEqual(['public', 'other', 'payer']);
  });

  test("is refused if it is another tenant's, or an agent's card that poses as one", async () => {
    await expectRefusal(deceived(await fetched(rival.fleetPath)).fleet(), /has no key/);
    const extensions = [
      { uri: 'urn:fleetcard:fleet:v1', params: { tenantId: acme.id, audience: 'public', agents: [] } },
    ];
    await acme.put('poser', sampleCard('Poser', { capabilities: { extensions } }), { a2aVisibility: 'tenant' });
    await expectRefusal(
      deceived(await fetched(acme.cardPath('poser'), acme.reader)).fleet(),
      /agent "poser", not a fleet/,
    );
  });

  test('has its HMAC checked, with either secret of an overlap and also after a 304', async () => {
    const fleetcard = new Fleetcard({ url: server.url, tenantId: rival.id });
    const withSecret = async (fleetSecret) => (await fleetcard.fleet({ fleetSecret })).tenantId;
    expect(await withSecret(rival.fleetSecret)).toBe(rival.id);
    await expectRefusal(withSecret(acme.fleetSecret), /does not match/);
    await expectRefusal(withSecret(''), /is empty/);

    const { fleetSecret } = (await rival.admin('POST', '/fleet-secret/rotate')).body;
    expect([await withSecret(fleetSecret), await withSecret(rival.fleetSecret)]).toEqual([rival.id, rival.id]);
    await rival.admin('POST', '/fleet-secret/rotate', { immediate: true }).expect(200);
    await expectRefusal(withSecret(fleetSecret), /does not match/);
    await expectRefusal(
      deceived(await fetched(acme.fleetPath)).fleet({ fleetSecret: acme.fleetSecret }),
      /does not match/,
    );
  });
});

test('a new signing key is picked up at once, and the revoked one is then refused', async () => {
  const before = await envelopeOf(acme, 'payer');
  let replay = null;
  const fleetcard = new Fleetcard({
    url: server.url,
    apiKey: acme.adminKey,
    fetch: async (request, init) =>
      replay && request.url.endsWith('/card') ? Response.json(replay) : fetch(request, init),
  });
  expect((await fleetcard.card('payer')).keyId).toBe(before.keyId);
  await acme.admin('POST', `/keys/${before.keyId}/revoke`).expect(200);
  expect((await fleetcard.card('payer')).keyId).toBe((await acme.keySet()).keys[0].kid);
  replay = before;
  await expectRefusal(fleetcard.card('payer'), /^No key of the tenant/);
});
