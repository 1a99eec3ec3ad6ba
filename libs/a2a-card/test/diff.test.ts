import { diffCards } from '../src/index.js';
import { BEARER, ENDPOINT, currentCard, fullCard, jsonRpc, needs, skill, store } from './fixtures.js';

const OTHER = 'https://other.example.com';
const diff = (before, after) => diffCards(store(currentCard(before)), store(currentCard(after)));

test('the same card has no changes', () => {
  expect(diff(fullCard(), fullCard())).toEqual([]);
});

test('a first card adds each field and breaks nothing', () => {
  const changes = diffCards(undefined, store(currentCard()));
  expect(changes).toEqual(
    Object.entries(currentCard()).map(([path, after]) => ({ path, kind: 'added', after, breaking: false })),
  );
});

test('a change carries both values', () => {
  expect(diff({}, { version: '3' })).toEqual([
    { path: 'version', kind: 'changed', before: '2.1.0', after: '3', breaking: false },
  ]);
});

test.each([
  [{ skills: [] }, 'skills["audit"]', 'removed', true],
  [{ skills: [skill('new'), skill('audit')] }, 'skills["new"]', 'added', false],
  [{ skills: [skill('audit', { tags: ['tax'] })] }, 'skills["audit"].tags', 'changed', false],
  [{ skills: [skill('audit', { inputModes: ['text/csv'] })] }, 'skills["audit"].inputModes', 'added', true],
  [
    { skills: [skill('audit', { inputModes: ['text/csv', 'text/plain'] })] },
    'skills["audit"].inputModes',
    'added',
    false,
  ],
  [
    { skills: [skill('audit', { securityRequirements: [needs('s')] })] },
    'skills["audit"].securityRequirements',
    'added',
    true,
  ],
  [{ defaultOutputModes: ['text/html'] }, 'defaultOutputModes', 'changed', true],
  [{ defaultInputModes: ['text/csv', 'text/plain'] }, 'defaultInputModes', 'changed', false],
  [{ supportedInterfaces: [jsonRpc(OTHER), jsonRpc()] }, `supportedInterfaces["JSONRPC ${OTHER}"]`, 'added', false],
  [
    { supportedInterfaces: [jsonRpc(), jsonRpc(ENDPOINT, '0.3')] },
    `supportedInterfaces["JSONRPC ${ENDPOINT} 0.3"]`,
    'added',
    false,
  ],
  [
    { supportedInterfaces: [jsonRpc(ENDPOINT, '0.3')] },
    `supportedInterfaces["JSONRPC ${ENDPOINT}"].protocolVersion`,
    'changed',
    true,
  ],
  [{ securitySchemes: { s: BEARER } }, 'securitySchemes.s', 'added', true],
  [{ securityRequirements: [needs('s')] }, 'securityRequirements', 'added', true],
  [
    { capabilities: { streaming: true, stateTransitionHistory: true } },
    'capabilities.stateTransitionHistory',
    'added',
    false,
  ],
])('%j changes %s', (after, path, kind, breaking) => {
  expect(diff({}, after)).toMatchObject([{ path, kind, breaking }]);
});

test('a moved endpoint is a removal, which breaks callers, and an addition', () => {
  expect(diff({}, { supportedInterfaces: [jsonRpc(OTHER)] })).toMatchObject([
    { kind: 'removed', breaking: true },
    { kind: 'added', breaking: false },
  ]);
});

test('a new order is one harmless change', () => {
  const skills = [skill('a'), skill('b')];
  expect(diff({ skills }, { skills: skills.toReversed() })).toEqual([
    { path: 'skills', kind: 'changed', before: ['a', 'b'], after: ['b', 'a'], breaking: false },
  ]);
});
