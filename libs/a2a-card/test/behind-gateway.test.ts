import { behindGateway } from '../src/index.js';
import { currentCard, jsonRpc, skill, store, withParams } from './fixtures.js';

const [INSIDE, OUTSIDE] = ['http://upstream.internal:9000', 'https://gateway.example'];
const SECURITY = {
  securitySchemes: { key: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
  securityRequirements: [{ schemes: { key: {} } }],
};
const grpc = (url) => ({ ...jsonRpc(url), protocolBinding: 'GRPC' });

const guarded = (extra, publicUrl = OUTSIDE) =>
  behindGateway(store(currentCard({ supportedInterfaces: [jsonRpc(`${INSIDE}/a2a`)], ...extra })), publicUrl, SECURITY)
    .card;
const urlsOf = (supportedInterfaces, publicUrl) =>
  guarded({ supportedInterfaces }, publicUrl).supportedInterfaces.map(({ url }) => url);

test.each([
  [['/a2a', '/rest?v=1'], '/', ['/a2a', '/rest?v=1']],
  [['/a2a', '/rest'], '/team/a2a', ['/team/a2a', '/team/rest']],
  [['/', '/rest'], '/team', ['/team', '/team/rest']],
  [['/a2a', '/a2a/rest', '/a2a-admin', '/rest'], '/planner', ['/planner', '/planner/rest']],
  [['/a2a', '/a2a/'], '/planner/', ['/planner/']],
])('the interfaces at %j, behind %s, are at %j', (inside, path, outside) => {
  const interfaces = inside.map((one) => jsonRpc(INSIDE + one));
  expect(urlsOf(interfaces, OUTSIDE + path)).toEqual(outside.map((one) => OUTSIDE + one));
});

test('an interface that goes around the gateway is left out, even when it is the first', () => {
  const around = [grpc('https://upstream.internal:50051'), grpc('upstream.internal:50052')];
  const interfaces = [...around, jsonRpc(`${INSIDE}/a2a`), jsonRpc('https://second.internal/a2a')];
  expect(urlsOf(interfaces)).toEqual([`${OUTSIDE}/a2a`]);
});

test('an agent without an HTTP interface keeps its first, at the public URL', () => {
  const card = guarded({ supportedInterfaces: [grpc('upstream.internal:50051')], iconUrl: `${INSIDE}/icon.png` });
  expect(card.supportedInterfaces).toEqual([grpc(OUTSIDE)]);
  expect(card).not.toHaveProperty('iconUrl');
});

test.each([
  [`${INSIDE}/docs#start`, `${OUTSIDE}/docs#start`],
  ['https://docs.example/planner', 'https://docs.example/planner'],
  ['http://UPSTREAM.internal:8080/docs', undefined],
])('the link %s becomes %s', (url, expected) => {
  const card = guarded({ documentationUrl: url, iconUrl: url, provider: { organization: 'Vans', url } });
  expect([card.documentationUrl, card.iconUrl, card.provider.url]).toEqual([expected, expected, expected ?? OUTSIDE]);
});

test("a link to the gateway stays when it shares the upstream's host", () => {
  const gateway = 'http://upstream.internal:8080';
  expect(guarded({ documentationUrl: `${gateway}/docs` }, gateway).documentationUrl).toBe(`${gateway}/docs`);
});

test("URLs in an extension's params move too", () => {
  const params = (origin, socket) => ({
    n: 1,
    hooks: [{ at: `POST ${origin}/hook` }],
    socket,
    site: 'https://a.example',
  });
  const { extensions } = guarded(withParams(params(INSIDE, 'ws://upstream.internal:9001'))).capabilities;
  expect(extensions).toEqual([{ uri: 'urn:example:ext', params: params(OUTSIDE, OUTSIDE) }]);
});

test("the gateway's security replaces the card's and its skills', and the stored card is untouched", () => {
  const securityRequirements = [{ schemes: { own: {} } }];
  const stored = store(
    currentCard({
      securitySchemes: { own: { mtlsSecurityScheme: {} } },
      securityRequirements,
      skills: [skill('audit', { securityRequirements })],
    }),
  );
  const before = JSON.stringify(stored);
  expect(behindGateway(stored, OUTSIDE, SECURITY).card).toEqual(
    currentCard({ supportedInterfaces: [jsonRpc(`${OUTSIDE}/a2a`)], ...SECURITY }),
  );
  expect(JSON.stringify(stored)).toBe(before);
});
