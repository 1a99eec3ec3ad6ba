import { ENDPOINT, adjustedPaths, currentCard, jsonRpc, olderCard, read, refusalOf, refusedPaths } from './fixtures.js';

const OTHER = 'https://other.example.com/a2a';
const interfacesOf = (card) => read(card).supportedInterfaces;

test('the older fields become interfaces, in order and without duplicates', () => {
  const card = olderCard({
    protocolVersion: '0.2.9',
    preferredTransport: 'GRPC',
    additionalInterfaces: [
      { url: ENDPOINT, transport: 'GRPC' },
      { url: OTHER, transport: 'JSONRPC' },
      { url: ENDPOINT, transport: 'JSONRPC' },
    ],
  });
  expect(interfacesOf(card)).toEqual([
    { ...jsonRpc(ENDPOINT, '0.2'), protocolBinding: 'GRPC' },
    jsonRpc(OTHER, '0.2'),
    jsonRpc(ENDPOINT, '0.2'),
  ]);
});

test.each([
  ['jsonrpc', 'JSONRPC'],
  ['json-rpc', 'JSONRPC'],
  ['REST', 'HTTP+JSON'],
  ['http+json', 'HTTP+JSON'],
  ['gRPC', 'GRPC'],
  ['Carrier-Pigeon', 'Carrier-Pigeon'],
  ['constructor', 'constructor'],
])('the binding %s is served as %s', (preferredTransport, expected) => {
  expect(interfacesOf(olderCard({ preferredTransport }))[0].protocolBinding).toBe(expected);
});

test.each([
  ['1.0.0', '1.0'],
  ['v0.3', '0.3'],
  [1, '1.0'],
  [undefined, '0.3'],
  ['latest', '0.3'],
  ['2025-06', '0.3'],
])('the version %s is served as %s', (protocolVersion, expected) => {
  expect(interfacesOf(olderCard({ protocolVersion }))[0].protocolVersion).toBe(expected);
});

test('a url that restates an interface gives way to it', () => {
  expect(interfacesOf(currentCard({ url: ENDPOINT, protocolVersion: '0.3.0' }))).toEqual([jsonRpc()]);
});

test('a url that names another endpoint is kept after the interfaces', () => {
  expect(interfacesOf(currentCard({ url: OTHER }))).toEqual([jsonRpc(), jsonRpc(OTHER, '0.3')]);
});

test('an incomplete interface is completed from the older fields', () => {
  const card = olderCard({
    supportedInterfaces: [{ url: ENDPOINT }],
    preferredTransport: 'GRPC',
    protocolVersion: '1.0',
  });
  expect(interfacesOf(card)).toEqual([{ ...jsonRpc(), protocolBinding: 'GRPC' }]);
  expect(adjustedPaths(card)).toContain('supportedInterfaces[0].protocolBinding');
});

test('one address may serve two versions, but not the same one twice', () => {
  const both = [jsonRpc(), jsonRpc(ENDPOINT, '0.3')];
  expect(interfacesOf(currentCard({ supportedInterfaces: [...both, jsonRpc()] }))).toEqual(both);
});

test.each([
  ['http://localhost:8000/', 'JSONRPC'],
  ['HTTP://[::1]:8080/a2a', 'HTTP+JSON'],
  ['https://café.example/a2a', 'JSONRPC'],
  ['grpc.example.com:443', 'GRPC'],
  ['wss://agents.example.com/a2a', 'WEBSOCKET'],
])('%s is accepted as written for %s', (url, preferredTransport) => {
  expect(interfacesOf(olderCard({ url, preferredTransport }))[0].url).toBe(url);
});

test.each([
  'not-a-url',
  '',
  '/a2a',
  '${AGENT_URL}',
  'https://${HOST}/a2a',
  'https://<your-host>/',
  'https://$HOST/',
  'javascript:alert(1)',
  'ftp://example.com',
  'example.com:443',
  'https:///a2a',
  'https://a.example\\b.example',
  'https://a.example/\nb',
  'https://user:secret@example.com',
])('the endpoint %j is refused', (url) => {
  expect(refusedPaths(olderCard({ url }))).toEqual(['url']);
  expect(refusedPaths(currentCard({ supportedInterfaces: [jsonRpc(url)] }))).toEqual(['supportedInterfaces[0].url']);
});

test('beside a working endpoint, a local one is left out but a broken one is refused', () => {
  const beside = (url) => currentCard({ supportedInterfaces: [jsonRpc(url), jsonRpc()] });
  expect(interfacesOf(beside('stdio://agent'))).toEqual([jsonRpc()]);
  expect(adjustedPaths(beside('stdio://agent'))).toEqual(['supportedInterfaces[0].url']);
  expect(refusedPaths(beside('https://${HOST}'))).toEqual(['supportedInterfaces[0].url']);
});

test('a password in a URL is refused and never repeated', () => {
  const errors = refusalOf(olderCard({ additionalInterfaces: [{ url: 'https://user:hunter2@example.com' }] }));
  expect(errors).toEqual([{ path: 'additionalInterfaces[0].url', message: expect.not.stringContaining('hunter2') }]);
});
