import { diffCards, readCard, verifyCard } from '../src/index.js';
import {
  BEARER,
  FLOWS,
  FORMS,
  adjustedPaths,
  currentCard,
  jsonRpc,
  jwks,
  nested,
  olderCard,
  read,
  refusalOf,
  refusedPaths,
  served,
  store,
  withParams,
} from './fixtures.js';

const PARAMS = 'capabilities.extensions[0].params';
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const keyed = (count, value) => Object.fromEntries(times(count, (index) => [`k${index}`, value]));

test.each([[null], [[]], [7], ['not JSON'], [undefined]])('%j is not a card', (input) => {
  expect(refusedPaths(input)).toEqual(['card']);
});

test('a refusal lists every problem at once', () => {
  expect(refusedPaths({})).toEqual(['name', 'supportedInterfaces']);
  expect(refusedPaths({ name: ' ', url: 'nope', version: '\0', authentication: 'magic' })).toEqual([
    'version',
    'name',
    'url',
    'authentication',
  ]);
});

test.each([
  ['NUL', { description: 'a\0' }, 'description'],
  ['NUL in a field that is not served', { notes: ['\0'] }, 'notes[0]'],
  ['NUL in a key', withParams({ '\0': 1 }), `${PARAMS}["\\u0000"]`],
  ['a lone surrogate', { name: 'a\ud83d' }, 'name'],
  ['a lone surrogate in a key', withParams({ '\udc00': 1 }), `${PARAMS}["\\udc00"]`],
  ['infinity', withParams(JSON.parse('{"n":1e999}')), `${PARAMS}.n`],
  ['an integer beyond 2^53', withParams({ n: [-(2 ** 53)] }), `${PARAMS}.n[0]`],
  ['an integer of 25 digits', withParams(JSON.parse('{"n":1234567890123456789012345}')), `${PARAMS}.n`],
  ['a function', withParams({ toJSON: () => 1 }), `${PARAMS}.toJSON`],
  ['__proto__ in params', withParams({ ['__proto__']: {} }), `${PARAMS}.__proto__`],
  ['__proto__ as a scheme', { securitySchemes: { ['__proto__']: BEARER } }, 'securitySchemes.__proto__'],
  ['__proto__ in a requirement', { security: [{ ['__proto__']: [] }] }, 'security[0].__proto__'],
  [
    '__proto__ as a scope',
    {
      securitySchemes: {
        o: { type: 'oauth2', flows: { password: { ...FLOWS.password, scopes: { ['__proto__']: '' } } } },
      },
    },
    'securitySchemes.o.flows.password.scopes',
  ],
])('%s is refused', (_, extra, path) => {
  expect(refusedPaths(currentCard(extra))).toEqual([path]);
});

test('a large float in params is kept', () => {
  expect(store(currentCard(withParams({ n: 6.022e23 }))).card.capabilities.extensions[0].params).toEqual({
    n: 6.022e23,
  });
});

test('__proto__ lends a card no fields', () => {
  expect(refusedPaths({ ['__proto__']: currentCard() })).toEqual(['name', 'supportedInterfaces']);
});

test.each(['constructor', 'toJSON', 'toString'])('%s is an ordinary name', async (name) => {
  const stored = store(
    currentCard({
      ...withParams({ [name]: { [name]: 1 } }),
      securitySchemes: {
        [name]: { type: 'oauth2', flows: { password: { ...FLOWS.password, scopes: { [name]: 'x' } } } },
      },
      security: [{ [name]: [name] }],
    }),
  );
  expect(Object.keys(stored.card.securitySchemes)).toEqual([name]);
  for (const form of FORMS) {
    await verifyCard(served(stored, form), jwks);
    expect(JSON.stringify(store(served(stored, form)))).toBe(JSON.stringify(stored));
  }
});

test.each(['javascript:alert(1)', 'data:image/png;base64,AAAA', '/docs', 'https://user:secret@example.com'])(
  'the link %s is left out',
  (url) => {
    const input = currentCard({ iconUrl: url, documentationUrl: url, provider: { organization: 'Acme', url } });
    expect(read(input)).toEqual(currentCard());
    expect(adjustedPaths(input)).toEqual(['provider.url', 'provider', 'documentationUrl', 'iconUrl']);
  },
);

test('nesting stops at 32, without overflowing the stack', () => {
  expect(refusalOf(currentCard(withParams(nested(28))))).toEqual([]);
  for (const depth of [29, 100_000]) {
    expect(refusalOf(currentCard(withParams(nested(depth))))).toMatchObject([
      { message: expect.stringContaining('32') },
    ]);
  }
});

test('nesting is measured as served, where a lone extension is inside a list', () => {
  expect(refusalOf(currentCard({ capabilities: { extensions: { uri: 'urn:a', params: nested(29) } } }))).toHaveLength(
    1,
  );
});

test('skills stop at 1,000', () => {
  expect(new Set(read(currentCard({ skills: times(1000, () => 'same') })).skills.map(({ id }) => id)).size).toBe(1000);
  expect(refusedPaths(currentCard({ skills: times(1001, () => 'same') }))).toEqual(['skills']);
});

test('findings are capped, and say how many are left', () => {
  const { adjustments } = readCard(currentCard(keyed(1000, 1)));
  expect([adjustments.length, adjustments.at(-1).message]).toEqual([201, '800 more adjustments are not listed.']);
  expect(refusalOf(currentCard(keyed(1000, '\0')))).toHaveLength(201);
});

test.each([
  [
    'flows that multiply',
    { securitySchemes: keyed(40, { type: 'oauth2', flows: FLOWS }), security: [keyed(40, [])] },
    'security[0]',
  ],
  ['a huge binding', { preferredTransport: 'b'.repeat(1000) }, 'preferredTransport'],
  ['a huge host name', { url: `https://${'请'.repeat(1000)}` }, 'url'],
])('%s would cost too much and is refused', (_, extra, path) => {
  expect(refusedPaths(olderCard(extra))).toEqual([path]);
});

test('a card with thousands of interfaces and schemes loses none', () => {
  const stored = store(
    currentCard({
      supportedInterfaces: times(3000, (index) => jsonRpc(`https://example.com/${index}`)),
      securitySchemes: keyed(3000, 'bearer'),
      authentication: times(3000, () => 'bearer'),
    }),
  );
  expect([stored.card.supportedInterfaces.length, stored.card.securityRequirements.length]).toEqual([3000, 3000]);
  expect(diffCards(stored, store(served(stored, '0.3')))).toEqual([]);
});
