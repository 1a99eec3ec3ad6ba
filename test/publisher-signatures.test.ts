// Only a key that the tenant pinned can vouch for a card, and only for the card as it was signed.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { canonicalizeAgentCard } from '@a2a-js/sdk';
import canonicalize from 'canonicalize';
import { FlattenedSign } from 'jose';
import { startServer } from './support/product.js';
import { bearer, createTenant, sampleCard, V1 } from './support/tenants.js';
import { verifyCard } from './support/verify.js';

function newKey(alg, type, options) {
  const { publicKey, privateKey } = generateKeyPairSync(type, options);
  return { alg, privateKey, jwk: publicKey.export({ format: 'jwk' }) };
}

const KEYS = {
  ES256: newKey('ES256', 'ec', { namedCurve: 'P-256' }),
  RS256: newKey('RS256', 'rsa', { modulusLength: 2048 }),
  EdDSA: newKey('EdDSA', 'ed25519'),
};
const STRANGER = newKey('EdDSA', 'ed25519');

// Its three payloads differ: the specification drops `required: false`, and the SDK the empty skills too.
const withExtension = (extension) => sampleCard('Signed', { skills: [], capabilities: { extensions: [extension] } });
const CARD = withExtension({ uri: 'urn:example:ext', required: false });
const PAYLOADS = {
  'as-served': canonicalize(CARD),
  specification: canonicalize(withExtension({ uri: 'urn:example:ext' })),
  sdk: canonicalizeAgentCard(CARD),
};

async function signed({ alg, privateKey }, form = 'as-served', header = {}) {
  const jws = await new FlattenedSign(Buffer.from(PAYLOADS[form]))
    .setProtectedHeader({ alg, typ: 'JOSE', kid: 'publisher', ...header })
    .sign(privateKey);
  return { ...CARD, signatures: [{ protected: jws.protected, signature: jws.signature }] };
}

const MOVED = { supportedInterfaces: [{ ...CARD.supportedInterfaces[0], url: 'https://elsewhere.example/a2a' }] };

let server, tenant;
const keyIds = {};
const pin = (owner, jwk) => owner.admin('POST', '/publisher-keys', { name: 'Release key', jwk });
const verdictOn = async (card, owner = tenant) =>
  (await owner.put('trial?dryRun=true', card).expect(200)).body.publisherSignature;

beforeAll(async () => {
  server = await startServer();
  tenant = await createTenant(server);
  for (const { alg, jwk } of Object.values(KEYS)) keyIds[alg] = (await pin(tenant, jwk).expect(201)).body.id;
});

describe('pinning', () => {
  test.each([
    ['a private key', STRANGER.privateKey.export({ format: 'jwk' }), 'jwk.d'],
    ['a shared secret', { kty: 'oct', k: 'c2VjcmV0' }, 'jwk.kty'],
    ['a short RSA key', newKey('RS256', 'rsa', { modulusLength: 1024 }).jwk, 'jwk.n'],
    ['another curve', newKey('ES384', 'ec', { namedCurve: 'P-384' }).jwk, 'jwk.kty'],
    ['a point off the curve', { ...KEYS.ES256.jwk, y: KEYS.ES256.jwk.x }, 'jwk'],
    ['an encryption key', { ...KEYS.RS256.jwk, use: 'enc' }, 'jwk.use'],
    ['a key set', { keys: [STRANGER.jwk] }, 'jwk.keys'],
  ])('refuses %s', async (_, jwk, path) => {
    expect((await pin(tenant, jwk).expect(422)).body).toMatchObject({ code: 'invalid_key', errors: [{ path }] });
    const { publisherKeys } = (await tenant.admin('GET', '/publisher-keys').expect(200)).body;
    expect(publisherKeys.map(({ id }) => id).sort()).toEqual(Object.values(keyIds).sort());
  });

  test('is not open to a credential that only publishes', async () => {
    const publisher = bearer((await tenant.apiKey('agents:write')).key);
    await server.call('POST', '/v1/admin/publisher-keys', publisher, { name: 'Mine', jwk: STRANGER.jwk }).expect(403);
  });

  test('holds for one tenant, until the key is deleted', async () => {
    const [other, card] = [await createTenant(server), await signed(KEYS.EdDSA)];
    expect((await verdictOn(card, other)).status).toBe('invalid');
    const { id } = (await pin(other, KEYS.EdDSA.jwk).expect(201)).body;
    await other.put('signed', card).expect(201);
    await other.admin('DELETE', `/publisher-keys/${id}`).expect(204);
    expect((await verdictOn(card, other)).status).toBe('invalid');
    expect((await other.admin('GET', '/agents/signed/revisions/1')).body.publisherSignature).toMatchObject({
      status: 'verified',
      keyId: id,
    });
  });
});

describe.each(Object.keys(KEYS))('%s', (alg) => {
  test.each(Object.keys(PAYLOADS))('verifies over the %s payload, until the card is changed', async (form) => {
    const card = await signed(KEYS[alg], form);
    expect(await verdictOn(card)).toEqual({ status: 'verified', keyId: keyIds[alg], form });
    for (const change of [MOVED, { url: 'https://elsewhere.example/a2a' }]) {
      expect((await verdictOn({ ...card, ...change })).status).toBe('invalid');
    }
  });
});

test("each revision records its verdict, and the publisher's signature stays in the source", async () => {
  const card = await signed(KEYS.ES256);
  const [{ signature }] = card.signatures;
  const keySet = await tenant.keySet();
  for (const revision of [CARD, card, { ...card, ...MOVED }]) {
    await tenant.put('history', revision, { a2aVisibility: 'tenant' });
    expect((await tenant.admin('GET', '/agents/history/source')).body).toEqual(revision);
    for (const form of [{}, V1]) {
      const { body, text } = await server.get(tenant.cardPath('history'), { ...tenant.reader, ...form }).expect(200);
      expect(text).not.toContain(signature);
      await verifyCard(body, keySet);
    }
  }
  const { revisions } = (await tenant.admin('GET', '/agents/history/revisions').expect(200)).body;
  expect(revisions.map(({ publisherSignature }) => publisherSignature)).toEqual([
    { status: 'invalid', reason: expect.stringContaining('changed after signing') },
    { status: 'verified', keyId: keyIds.ES256, form: 'as-served' },
    { status: 'unsigned' },
  ]);
});

test('a key or key set that the card names proves nothing, and is not fetched', async () => {
  let requests = 0;
  const keyHost = createServer((_, response) => {
    requests++;
    response.end(JSON.stringify({ keys: [{ ...STRANGER.jwk, kid: 'publisher' }] }));
  }).listen(0, '127.0.0.1');
  await once(keyHost, 'listening');
  try {
    const jku = `http://127.0.0.1:${keyHost.address().port}/jwks.json`;
    for (const header of [{ jku }, { jwk: STRANGER.jwk }, { kid: keyIds.EdDSA }]) {
      expect((await verdictOn(await signed(STRANGER, 'as-served', header))).status).toBe('invalid');
    }
    expect(requests).toBe(0);
  } finally {
    keyHost.close();
  }
});

test('requireSignedCards admits only verified cards', async () => {
  const strict = await createTenant(server);
  await pin(strict, KEYS.RS256.jwk).expect(201);
  await strict.admin('PATCH', '/tenant', { requireSignedCards: true }).expect(200);
  const card = await signed(KEYS.RS256);
  await strict.put('signed', card).expect(201);

  for (const refused of [CARD, { ...card, ...MOVED }, await signed(STRANGER), { ...CARD, signatures: [{}] }]) {
    for (const slug of ['signed', 'signed?dryRun=true', 'new']) {
      expect((await strict.put(slug, refused).expect(422)).body.errors).toEqual([
        { path: 'signatures', message: expect.stringContaining('requires a signature') },
      ]);
    }
  }
  expect((await strict.admin('GET', '/agents')).body.agents).toMatchObject([{ slug: 'signed', revision: 1 }]);
});
