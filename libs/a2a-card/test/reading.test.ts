import { readCard } from '../src/index.js';
import {
  ENDPOINT,
  adjustedPaths,
  currentCard,
  fullCard,
  olderCard,
  read,
  refusedPaths,
  skill,
  store,
  withParams,
} from './fixtures.js';

test('a card in the normal form is taken as it is', () => {
  expect(readCard(fullCard())).toEqual({ stored: { card: fullCard(), older: {} }, adjustments: [] });
});

test('a name and a url are enough', () => {
  const input = { name: 'Tiny', url: ENDPOINT };
  expect(read(input)).toEqual({
    name: 'Tiny',
    description: 'Tiny',
    version: '0.0.0',
    supportedInterfaces: [{ url: ENDPOINT, protocolBinding: 'JSONRPC', protocolVersion: '0.3' }],
    capabilities: {},
    defaultInputModes: ['text/plain'],
    defaultOutputModes: ['text/plain'],
    skills: [],
  });
  expect(adjustedPaths(input).sort()).toEqual([
    'capabilities',
    'defaultInputModes',
    'defaultOutputModes',
    'description',
    'skills',
    'url',
    'version',
  ]);
});

test.each([
  ['{card}', { card: currentCard(), signature: 'x' }],
  ['{agentCard}', { agentCard: currentCard() }],
  ['text with a byte-order mark', `\uFEFF${JSON.stringify(currentCard())}`],
])('finds the card in %s', (_, input) => {
  expect(read(input)).toEqual(currentCard());
});

test('a card with a field called card is not an envelope', () => {
  expect(read(currentCard({ card: { name: 'Visa' } }))).toEqual(currentCard());
});

test('snake_case keys are converted, but not inside params', () => {
  const params = { snake_case: null, flag: 'True', empty: '' };
  const card = read({
    name: 'Snake',
    supported_interfaces: [{ url: ENDPOINT, protocol_binding: 'GRPC', protocol_version: '1.0' }],
    default_input_modes: ['text/csv'],
    capabilities: { push_notifications: true, ...withParams(params).capabilities },
    skills: [skill('a', { output_modes: ['image/png'] })],
  });
  expect(card).toMatchObject({
    supportedInterfaces: [{ protocolBinding: 'GRPC', protocolVersion: '1.0' }],
    defaultInputModes: ['text/csv'],
    capabilities: { pushNotifications: true, extensions: [{ params }] },
    skills: [{ outputModes: ['image/png'] }],
  });
});

test('the A2A spelling wins over another, in either order', () => {
  const input = { default_input_modes: ['text/csv'], ...currentCard() };
  expect([read(input), adjustedPaths(input)]).toEqual([currentCard(), ['default_input_modes']]);
});

test('null means absent', () => {
  const input = currentCard({
    provider: null,
    iconUrl: null,
    security: null,
    skills: [null, skill('audit', { examples: null })],
  });
  expect(read(input)).toEqual(currentCard());
  expect(adjustedPaths(input).sort()).toEqual(['iconUrl', 'provider', 'security', 'skills[0]', 'skills[1].examples']);
});

test('keys that no version has are listed and not served', () => {
  const input = currentCard({ systemPrompt: 'Be brief', signatures: [{}], skills: [skill('audit', { price: 1 })] });
  expect(read(input)).toEqual(currentCard());
  expect(adjustedPaths(input)).toEqual(['skills[0].price', 'signatures', 'systemPrompt']);
});

describe('capabilities', () => {
  test.each([
    [
      { streaming: 'True', pushNotifications: 'false' },
      { streaming: true, pushNotifications: false },
    ],
    [{ streaming: 'sometimes' }, {}],
    [['streaming', { name: 'push_notifications' }, 'chat'], { streaming: true, pushNotifications: true }],
    [{ extensions: ['urn:a', { description: 'No uri' }] }, { extensions: [{ uri: 'urn:a' }] }],
    [
      { streaming: false, extensions: [{ uri: 'urn:a', required: false }] },
      { streaming: false, extensions: [{ uri: 'urn:a' }] },
    ],
  ])('%j becomes %j', (capabilities, expected) => {
    expect(read(currentCard({ capabilities })).capabilities).toEqual(expected);
    expect(adjustedPaths(currentCard({ capabilities }))).not.toEqual([]);
  });

  test('the older extended-card flag counts unless the 1.0 flag is set', () => {
    const flagWith = (capabilities) =>
      read(olderCard({ supportsAuthenticatedExtendedCard: true, capabilities })).capabilities.extendedAgentCard;
    expect([flagWith({}), flagWith({ extendedAgentCard: false })]).toEqual([true, false]);
  });

  test('stateTransitionHistory is kept beside the card', () => {
    const { card, older } = store(olderCard({ capabilities: { stateTransitionHistory: 'False' } }));
    expect([card.capabilities, older]).toEqual([{}, { stateTransitionHistory: false }]);
  });

  test('a required extension needs a uri', () => {
    expect(refusedPaths(currentCard({ capabilities: { extensions: [{ required: true }] } }))).toEqual([
      'capabilities.extensions[0].uri',
    ]);
  });
});

describe('skills', () => {
  const skillsOf = (skills) => read(currentCard({ skills })).skills;

  test.each([
    ['Match orders', { id: 'match-orders', name: 'Match orders', description: 'Match orders', tags: ['match-orders'] }],
    [{ id: 'po' }, { id: 'po', name: 'po', description: 'po', tags: ['po'] }],
    [
      { description: '对账', tags: [] },
      { id: '对账', name: '对账', description: '对账', tags: ['对账'] },
    ],
    [
      { id: 7, name: 'Seven', tags: 'a, b', examples: [{ q: 1 }] },
      { id: '7', name: 'Seven', description: 'Seven', tags: ['a', 'b'], examples: ['{"q":1}'] },
    ],
  ])('%j is filled from what it has', (written, expected) => {
    expect(skillsOf([written])).toEqual([expected]);
  });

  test('each filled field is reported', () => {
    expect(adjustedPaths(currentCard({ skills: [{ name: 'A' }] }))).toEqual([
      'skills[0].id',
      'skills[0].description',
      'skills[0].tags',
    ]);
  });

  test('ids are made unique, and a written id stays with its first owner', () => {
    expect(skillsOf(['a', { id: 'a' }, { id: 'a' }, { id: 'a-2' }]).map(({ id }) => id)).toEqual([
      'a-3',
      'a',
      'a-4',
      'a-2',
    ]);
  });

  test('an object is read as skills by id', () => {
    expect(skillsOf({ po: 'Finds orders', tax: { name: 'Tax' } })).toMatchObject([
      { id: 'po', description: 'Finds orders' },
      { id: 'tax', name: 'Tax' },
    ]);
  });
});

test('a provider needs an organization and a url', () => {
  const providerOf = (provider) => read(currentCard({ provider })).provider;
  expect(providerOf({ name: 'Acme', url: ENDPOINT })).toEqual({ organization: 'Acme', url: ENDPOINT });
  expect([providerOf({ organization: 'Acme' }), providerOf('Acme')]).toEqual([undefined, undefined]);
});
