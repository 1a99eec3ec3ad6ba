import { generateKeyPairSync } from 'node:crypto';
import { canonicalizeAgentCard, verifyAgentCardSignature } from '@a2a-js/sdk';
import { jest } from '@jest/globals';
import fc from 'fast-check';
import { canonicalJson, redact, serialize, signAround, signCard, stretchOf, toForm, verifyCard } from '../src/index.js';
import { asServedPayload, specificationPayload } from '../src/signatures/payloads.js';
import {
  FORMS,
  currentCard,
  fullCard,
  headerOf,
  jwks,
  publicKey,
  served,
  signer,
  store,
  withParams,
} from './fixtures.js';

// The SDK logs each signature that it passes over.
beforeAll(() => jest.spyOn(console, 'debug').mockImplementation(() => {}));

describe('canonical form', () => {
  test('RFC 8785 3.2.2: primitives', () => {
    const input = String.raw`{"numbers":[333333333.33333329,1E30,4.50,2e-3,0.000000000000000000000000001],"string":"\u20ac$\u000F\u000aA'\u0042\u0022\u005c\\\"\/","literals":[null,true,false]}`;
    expect(canonicalJson(JSON.parse(input))).toBe(
      String.raw`{"literals":[null,true,false],"numbers":[333333333.3333333,1e+30,4.5,0.002,1e-27],"string":"€$\u000f\nA'B\"\\\\\"/"}`,
    );
  });

  test('RFC 8785 3.2.3: keys sort by UTF-16 code unit', () => {
    const input = { '\u20ac': 4, '\r': 0, '\ufb33': 6, '1': 1, '\ud83d\ude00': 5, '\u0080': 2, '\u00f6': 3 };
    expect(canonicalJson(input)).toBe('{"\\r":0,"1":1,"\u0080":2,"\u00f6":3,"\u20ac":4,"\ud83d\ude00":5,"\ufb33":6}');
  });

  test.each([
    ['8000000000000000', '0'],
    ['0000000000000001', '5e-324'],
    ['7fefffffffffffff', '1.7976931348623157e+308'],
    ['4340000000000000', '9007199254740992'],
    ['444b1ae4d6e2ef50', '1e+21'],
    ['3eb0c6f7a0b5ed8d', '0.000001'],
  ])('RFC 8785 appendix B: %s is %s', (bits, text) => {
    expect(canonicalJson(Buffer.from(bits, 'hex').readDoubleBE())).toBe(text);
  });

  test('A2A 8.4.1: the worked example', () => {
    const fragment = {
      name: 'Example Agent',
      description: '',
      capabilities: { streaming: false, pushNotifications: false, extensions: [] },
      skills: [],
    };
    expect(specificationPayload(fragment)).toBe(
      '{"capabilities":{"pushNotifications":false,"streaming":false},"description":"","name":"Example Agent","skills":[]}',
    );
  });

  test('text is literal UTF-8, and 1.0 is 1', () => {
    const text = serialize(
      signCard(toForm(store(currentCard({ name: 'Café', ...withParams(JSON.parse('{"n":1.0}')) })), '1.0'), signer),
    );
    expect(text).toMatch(/"params":\{"n":1\}.*"name":"Café"/);
  });
});

describe.each([
  ['plain', store(currentCard())],
  ['extended', store(fullCard())],
  ['redacted', redact(store(fullCard()), [])],
  [
    'fleet',
    store(currentCard(withParams({ audience: 'public', agents: [{ slug: 'a', description: '', skills: [] }] }))),
  ],
  ['empty fleet', store(currentCard(withParams({ agents: [] })))],
  [
    'false flags',
    store(currentCard({ capabilities: { streaming: false, extensions: [{ uri: 'urn:a', required: false }] } })),
  ],
])('the %s card', (_, stored) => {
  test.each(FORMS)('verifies as served and in the official SDK, in the %s form', async (form) => {
    const card = served(stored, form);
    await expect(verifyCard(card, jwks)).resolves.toEqual({ kid: signer.kid });
    await expect(verifyAgentCardSignature(async () => publicKey)(card)).resolves.toBeUndefined();
  });

  test("has the specification's payload as its first, in the 1.0 form", () => {
    expect(asServedPayload(served(stored, '1.0'))).toBe(specificationPayload(served(stored, '1.0')));
  });
});

test('a second signature is added only where the SDK needs one', () => {
  const header = { alg: 'EdDSA', typ: 'JOSE', kid: signer.kid, jku: signer.jku };
  const stored = store(currentCard());
  expect(served(stored, '1.0').signatures.map(headerOf)).toEqual([header]);
  expect(served(redact(stored, []), '1.0').signatures.map(headerOf)).toEqual([header, { ...header, form: 'sdk' }]);
});

test.each(FORMS)('the %s form has the same bytes whatever order its keys were stored in', (form) => {
  const stored = store(fullCard());
  const text = serialize(signCard(toForm(stored, form), signer));
  expect(serialize(signCard(toForm(JSON.parse(canonicalJson(stored)), form), signer))).toBe(text);
  expect(serialize(JSON.parse(text))).toBe(text);
});

test("the publisher's stale signature is not served", () => {
  const published = served(store(currentCard()), '0.3');
  const { signatures } = served(store({ ...published, url: 'https://moved.example.com' }), '0.3');
  for (const stale of published.signatures) expect(signatures).not.toContainEqual(stale);
});

describe('verifyCard', () => {
  const card = served(store(currentCard({ authentication: 'bearer' })), '1.0');
  const stranger = { ...generateKeyPairSync('ed25519').publicKey.export({ format: 'jwk' }), kid: 'key_2' };

  test.each([
    [/JSON object/, 'text', jwks],
    [/not signed/, currentCard(), jwks],
    [/no well-formed signature/, { ...card, signatures: [{ protected: '!', signature: '' }, null] }, jwks],
    [/changed/, { ...card, url: 'https://other.example.com' }, jwks],
    [/no key "key_1"/, card, { keys: [stranger] }],
  ])('says why it rejects: %s', async (reason, input, keys) => {
    await expect(verifyCard(input, keys)).rejects.toThrow(reason);
  });

  test('rejects a card that was stripped down to what the second signature covers', async () => {
    const stripped = { ...JSON.parse(canonicalizeAgentCard(card)), signatures: card.signatures };
    expect(stripped.securityRequirements).toBeUndefined();
    await expect(verifyCard(stripped, jwks)).rejects.toThrow(/changed/);
  });
});

test.each(FORMS)('a list signed in stretches gives the bytes of the card signed whole, in form %s', (form) => {
  const text = fc.string({ unit: 'grapheme', maxLength: 8 });
  const item = fc.record({ id: fc.uuid(), name: text, skills: fc.array(text), reachable: fc.boolean() });
  const empty = store(currentCard());
  const cardAround = (agents) => {
    const capabilities = { extensions: [{ uri: 'urn:example:list', params: { before: '"]', agents, z: '' } }] };
    return toForm({ ...empty, card: { ...empty.card, capabilities } }, form);
  };
  fc.assert(
    fc.property(fc.array(fc.array(item, { maxLength: 3 }), { maxLength: 4 }), (batches) => {
      const stretches = batches.map((items) => stretchOf(items, cardAround));
      expect(signAround(stretches, cardAround, signer).toString()).toBe(
        serialize(signCard(cardAround(batches.flat()), signer)),
      );
    }),
    { seed: 5, numRuns: 100 },
  );
});

test.each([49_151, 49_152, 49_153, 200_000])('a card with %i bytes of text verifies', async (length) => {
  const card = served(store(currentCard(withParams({ text: 'x'.repeat(length) }))), '1.0');
  expect(await verifyCard(card, jwks)).toEqual({ kid: signer.kid });
});
