import fc from 'fast-check';
import { digestOf, diffCards, readCard, redact, serialize, signCard, toForm, verifyCard } from '../src/index.js';
import { asServedPayload, sdkPayload, specificationPayload } from '../src/signatures/payloads.js';
import {
  DISCOVERY,
  ENDPOINT,
  FLOWS,
  FORMS,
  SCHEMES,
  fullCard,
  jwks,
  olderCard,
  refusalOf,
  signer,
  skill,
  store,
} from './fixtures.js';

const RUNS = { seed: 8785, numRuns: 400 };

const WORDS = [
  ...[
    '',
    ' ',
    'True',
    'none',
    'bearer',
    'OAuth',
    'apiKey',
    'http',
    'header',
    'REST',
    'GRPC',
    '1.0.0',
    ENDPOINT,
    DISCOVERY,
    '\0',
    '\ud800',
  ],
  ...[
    '__proto__',
    'constructor',
    'toJSON',
    'card',
    'name',
    'id',
    'url',
    'uri',
    'type',
    'scheme',
    'schemes',
    'list',
    'flows',
    'scopes',
  ],
  ...[
    'required',
    'security',
    'security_schemes',
    'authentication',
    'credentials',
    'extensions',
    'params',
    'mtlsSecurityScheme',
  ],
];
const word = fc.oneof(
  { arbitrary: fc.constantFrom(...WORDS), weight: 4 },
  fc.string({ unit: 'grapheme', maxLength: 4 }),
);
const { value: anyValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    word,
    fc.constantFrom(null, true, false, 0, 1, 0.5, 2 ** 60, Infinity),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(word, tie('value'), { maxKeys: 3 }),
  ),
}));

const SEEDS = [
  fullCard(),
  toForm(store(fullCard()), '0.3'),
  olderCard({
    authentication: { schemes: ['bearer', 'apiKey'], header: 'X-Key' },
    capabilities: ['streaming'],
    skills: ['a', {}],
  }),
  olderCard({
    additionalInterfaces: [{ url: 'example.com:443', transport: 'grpc' }],
    securitySchemes: { ...Object.fromEntries(SCHEMES.slice(0, 4)), o: { type: 'oauth2', flows: FLOWS } },
    security: [{ o: ['read'], http: [] }],
    skills: [skill('a', { security: [{ o: [] }] })],
  }),
];

const containersIn = (value) =>
  typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(containersIn)] : [];

/** A valid card in which a few values, at any depth, were replaced or added. */
const damagedCard = fc
  .tuple(fc.constantFrom(...SEEDS), fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(), word), anyValue), { maxLength: 3 }))
  .map(([seed, edits]) => {
    const card = JSON.parse(JSON.stringify(seed));
    const containers = containersIn(card);
    for (const [where, which, value] of edits) {
      const target = containers[where % containers.length];
      const keys = Object.keys(target);
      const key =
        typeof which === 'number' ? (keys[which % keys.length] ?? 0) : Array.isArray(target) ? keys.length : which;
      Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
    }
    return card;
  });
const storedCard = damagedCard.filter((card) => refusalOf(card).length === 0).map(store);
const form = fc.constantFrom(...FORMS);

test('reading throws only refusals, which can be stored, and leaves its input alone', () => {
  const property = fc.property(fc.oneof(damagedCard, anyValue), (input) => {
    const before = JSON.stringify(input);
    for (const { path, message } of refusalOf(input)) {
      expect(path && message && (path + message).isWellFormed() && !(path + message).includes('\0')).toBe(true);
    }
    expect(JSON.stringify(input)).toBe(before);
  });
  fc.assert(property, RUNS);
});

test('reading is idempotent, in the normal form and in the default one', () => {
  const property = fc.property(storedCard, (stored) => {
    const again = readCard(stored.card);
    expect([again.stored.card, again.adjustments.filter(({ message }) => !message.startsWith('Kept'))]).toEqual([
      stored.card,
      [],
    ]);
    expect(digestOf(store(JSON.stringify(toForm(stored, '0.3'))))).toBe(digestOf(stored));
  });
  fc.assert(property, RUNS);
});

test("an accepted card is its own specification payload, and both forms share the SDK's", () => {
  const property = fc.property(storedCard, (stored) => {
    expect(specificationPayload(stored.card)).toBe(asServedPayload(stored.card));
    expect(sdkPayload(toForm(stored, '0.3'))).toBe(sdkPayload(stored.card));
  });
  fc.assert(property, RUNS);
});

test('two cards have no changes exactly when their digests are equal', () => {
  const property = fc.property(storedCard, storedCard, (a, b) => {
    expect(diffCards(a, b).length === 0).toBe(digestOf(a) === digestOf(b));
  });
  fc.assert(property, RUNS);
});

test('a changed byte breaks the first signature', async () => {
  const property = fc.asyncProperty(storedCard, form, fc.nat(), async (stored, chosenForm, where) => {
    const text = serialize(signCard(toForm(stored, chosenForm), signer));
    await verifyCard(JSON.parse(text), jwks);
    // Capitals occur only inside strings, so the changed text is still JSON.
    const capitals = [...text.slice(0, text.lastIndexOf('"signatures"')).matchAll(/[A-PR-Z]/g)];
    const { index } = capitals[where % capitals.length];
    await expect(verifyCard(JSON.parse(`${text.slice(0, index)}Q${text.slice(index + 1)}`), jwks)).rejects.toThrow(
      /changed/,
    );
  });
  await fc.assert(property, { ...RUNS, numRuns: 100 });
});

test('no marker planted in a private field reaches a redacted card', () => {
  const property = fc.property(storedCard, form, fc.uuid(), ({ card }, chosenForm, marker) => {
    const link = `https://example.com/${marker}`;
    const extensions = [`urn:${marker}`, 'urn:a:agent:identity:internal', 'urn:a:agent:identity:external'].map(
      (uri) => ({ uri, description: marker, params: { marker } }),
    );
    const stored = store({
      ...card,
      [marker]: marker,
      provider: { organization: marker, url: link },
      documentationUrl: link,
      iconUrl: link,
      authentication: { schemes: ['bearer'], credentials: marker },
      capabilities: { ...card.capabilities, [marker]: true, extensions },
      skills: [skill(marker, { examples: [marker], inputModes: [marker], security: [{ [marker]: [marker] }] })],
    });
    const textOf = (shown) => serialize(signCard(toForm(shown, chosenForm), signer));
    expect(textOf(stored)).toContain(marker);
    expect(textOf(redact(stored, []))).not.toContain(marker);
  });
  fc.assert(property, { ...RUNS, numRuns: 100 });
});
