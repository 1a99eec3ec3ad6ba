import { generateKeyPairSync } from 'node:crypto';
import { canonicalizeAgentCard, generateAgentCardSignature } from '@a2a-js/sdk';
import { FlattenedSign } from 'jose';
import { CardRefusal, canonicalJson, checkPinnedKey, checkPublisherSignature } from '../src/index.js';
import { specificationPayload } from '../src/signatures/payloads.js';
import {
  BEARER,
  currentCard,
  fullCard,
  jwks,
  needs,
  nested,
  olderCard,
  served,
  skill,
  store,
  withParams,
} from './fixtures.js';

const PAIRS = {
  ES256: generateKeyPairSync('ec', { namedCurve: 'P-256' }),
  RS256: generateKeyPairSync('rsa', { modulusLength: 2048 }),
  EdDSA: generateKeyPairSync('ed25519'),
};
const jwkOf = (key) => key.export({ format: 'jwk' });
const pinned = Object.entries(PAIRS).map(([id, { publicKey }]) => ({ id, jwk: jwkOf(publicKey) }));
const check = (card, keys = pinned) => checkPublisherSignature(card, keys);
const invalid = (reason) => ({ status: 'invalid', reason: expect.stringContaining(reason) });

async function signed(card, payloadOf, header = {}, key = PAIRS[header.alg ?? 'EdDSA'].privateKey) {
  const signing = new FlattenedSign(new TextEncoder().encode(payloadOf(card)));
  const { payload, ...signature } = await signing
    .setProtectedHeader({ alg: 'EdDSA', kid: 'publisher', ...header })
    .sign(key);
  return { ...card, signatures: [signature] };
}

/** A card whose three payloads all differ. */
const sparseCard = () => currentCard({ skills: [], capabilities: { extensions: [{ uri: 'urn:a', required: false }] } });

describe.each(Object.keys(PAIRS))('%s', (alg) => {
  test.each([
    ['as-served', canonicalJson],
    ['specification', specificationPayload],
    ['sdk', canonicalizeAgentCard],
  ])('is verified in the %s form', async (form, payloadOf) => {
    const card = await signed(sparseCard(), payloadOf, { alg });
    expect(await check(card)).toEqual({ status: 'verified', keyId: alg, form });
    expect(await check({ ...card, name: 'Changed' })).toEqual(invalid('changed after signing'));
  });

  test('can be pinned, without whatever else was sent', async () => {
    const jwk = { ...jwkOf(PAIRS[alg].publicKey), kid: 'publisher' };
    expect(await checkPinnedKey({ ...jwk, alg, use: 'sig', x5u: 'https://example.com' })).toEqual(jwk);
  });
});

test('a card signed by the official SDK is verified', async () => {
  const card = await generateAgentCardSignature(PAIRS.ES256.privateKey, { alg: 'ES256', kid: 'p', typ: 'JOSE' })(
    sparseCard(),
  );
  expect(await check(card)).toMatchObject({ status: 'verified', form: 'sdk' });
});

test('an older card is verified inside an envelope, or as text', async () => {
  const card = await signed(olderCard({ authentication: 'bearer' }), canonicalJson);
  for (const input of [{ agentCard: card }, `\uFEFF${JSON.stringify(card)}`]) {
    expect(await check(input)).toMatchObject({ status: 'verified', form: 'as-served' });
  }
});

test("another registry's card is verified by its first signature only", async () => {
  const keys = [{ id: 'registry', jwk: jwks.keys[0] }];
  const card = served(store(fullCard()), '0.3');
  expect(await check(card, keys)).toEqual({ status: 'verified', keyId: 'registry', form: 'as-served' });
  expect(await check({ ...JSON.parse(canonicalizeAgentCard(card)), signatures: card.signatures }, keys)).toMatchObject({
    status: 'invalid',
  });
});

describe.each([
  ['specification', specificationPayload],
  ['sdk', canonicalizeAgentCard],
])('beside a signature in the %s form', (form, payloadOf) => {
  test.each([
    [{ url: 'https://other.example.com' }, 'supportedInterfaces'],
    [{ additionalInterfaces: [{ url: 'https://other.example.com' }] }, 'supportedInterfaces'],
    [{ security: [{}] }, 'securityRequirements'],
    [{ authentication: { schemes: ['basic'] } }, 'securitySchemes'],
    [{ supportsAuthenticatedExtendedCard: true }, 'extendedAgentCard'],
    [{ capabilities: { streaming: true, stateTransitionHistory: true } }, 'stateTransitionHistory'],
    [{ skills: [skill('audit', { security: [{}] })] }, 'skills["audit"].securityRequirements'],
  ])('adding %j makes the card invalid', async (extra, path) => {
    expect(await check({ ...(await signed(currentCard(), payloadOf)), ...extra })).toEqual(invalid(path));
  });

  test('adding what is never served changes nothing', async () => {
    const card = { ...(await signed(sparseCard(), payloadOf)), notes: 'x' };
    expect(await check(card)).toMatchObject({ status: 'verified', form });
  });
});

test.each([
  ['an anonymous alternative', { securityRequirements: [{ schemes: { s: { list: ['read'] } } }, {}] }],
  ['an alternative without scopes', { securityRequirements: [{ schemes: { s: { list: ['read'] } } }, needs('s')] }],
  ['an empty parameter', withParams({ a: 1, allowed: [] })],
])('the sdk form does not vouch for %s', async (_, extra) => {
  const card = currentCard({
    ...withParams({ a: 1 }),
    securitySchemes: { s: BEARER },
    securityRequirements: [{ schemes: { s: { list: ['read'] } } }],
  });
  expect(await check({ ...(await signed(card, canonicalizeAgentCard)), ...extra })).toEqual(invalid('does not cover'));
});

test('a key that comes with the card proves nothing', async () => {
  const own = generateKeyPairSync('ed25519');
  const header = { jwk: jwkOf(own.publicKey), jku: 'https://other.example.com/jwks.json' };
  expect(await check(await signed(currentCard(), canonicalJson, header, own.privateKey))).toEqual(
    invalid('another key'),
  );
});

test('a symmetric signature is not checked against a public key', async () => {
  const secret = new TextEncoder().encode(pinned[2].jwk.x);
  expect(await check(await signed(currentCard(), canonicalJson, { alg: 'HS256' }, secret))).toEqual(
    invalid('algorithm'),
  );
});

test('work is bounded, and a kid finds its key among many', async () => {
  const card = await signed(currentCard(), canonicalJson);
  const others = Array.from({ length: 70 }, (_, id) => ({ id: `${id}`, jwk: jwks.keys[0] }));
  expect(await check(card, [...others, pinned[2]])).toEqual(invalid('Only 64 keys'));
  expect(await check(card, [...others, { id: 'named', jwk: { ...pinned[2].jwk, kid: 'publisher' } }])).toMatchObject({
    keyId: 'named',
  });
});

test.each([[currentCard()], [currentCard({ signatures: [] })], [null], ['text']])(
  'an input without signatures is unsigned (%#)',
  async (input) => {
    expect(await check(input)).toEqual({ status: 'unsigned' });
  },
);

test.each(
  [
    { signatures: 'x' },
    { signatures: [null, {}] },
    { name: '\ud800' },
    { skills: [null] },
    { deep: nested(50_000) },
  ].map((extra) => [extra]),
)('a malformed card is invalid (%#)', async (extra) => {
  expect(await check({ ...(await signed(currentCard(), canonicalJson)), ...extra })).toMatchObject({
    status: 'invalid',
  });
});

test('without pinned keys a signed card is invalid', async () => {
  expect(await check(await signed(currentCard(), canonicalJson), [])).toEqual(invalid('no publisher keys'));
});

test.each([
  [/JSON object/, 'text'],
  [/private/, jwkOf(PAIRS.EdDSA.privateKey)],
  [/symmetric/, { kty: 'oct', k: 'AAAA' }],
  [/key set/, jwks],
  [/type of key/, jwkOf(generateKeyPairSync('ec', { namedCurve: 'P-384' }).publicKey)],
  [/algorithm/, { ...pinned[1].jwk, alg: 'PS256' }],
  [/purpose/, { ...pinned[0].jwk, use: 'enc' }],
  [/key id/, { ...pinned[0].jwk, kid: '\0' }],
  [/damaged/, { ...pinned[0].jwk, y: pinned[0].jwk.x }],
  [/1024 bits/, jwkOf(generateKeyPairSync('rsa', { modulusLength: 1024 }).publicKey)],
  [/exponent/, { ...pinned[1].jwk, e: 'AQ' }],
])('a key is not pinned: %s', async (cause, jwk) => {
  await expect(checkPinnedKey(jwk)).rejects.toThrow(CardRefusal);
  await expect(checkPinnedKey(jwk)).rejects.toThrow(cause);
});
