// What publishing does to the cards that people write, and that none of them can break a reader.
import canonicalize from 'canonicalize';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { startServer } from './support/product.js';
import { createTenant, fleetOf, LIST, sampleCard, slugsOf, V1 } from './support/tenants.js';
import { verifyCard } from './support/verify.js';

const ENDPOINT = 'https://routes.example/a2a';
const PUBLIC = { a2aVisibility: 'external', publicCard: 'redacted' };
const withParams = (params) => ({ capabilities: { extensions: [{ uri: 'urn:example:ext', params }] } });
const nested = (depth) => JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`);
const pathsOf = (findings) => findings.map(({ path }) => path);

let server, tenant, keySet;

beforeAll(async () => {
  server = await startServer({ FLEETCARD_KEYLESS_ENABLED: 'true' });
  tenant = await createTenant(server);
  keySet = await tenant.keySet();
});

async function verified(path, headers) {
  const answer = await server.get(path, headers).expect(200);
  await verifyCard(answer.body, keySet);
  return answer;
}

async function expectListings(isListed, slug) {
  expect(slugsOf((await server.get(LIST, tenant.reader).expect(200)).body).includes(slug)).toBe(isListed);
  for (const headers of [{}, V1, tenant.reader, { ...tenant.reader, ...V1 }]) {
    expect(slugsOf(fleetOf((await verified(tenant.fleetPath, headers)).body)).includes(slug)).toBe(isListed);
  }
}

let published = 0;

/** Publishes a card and verifies every view of it. Returns its two extended forms. */
async function publish(card) {
  const slug = `agent-${++published}`;
  const { adjustments } = (await tenant.put(slug, card, PUBLIC).expect(201)).body;
  await expectListings(true, slug);
  const path = tenant.cardPath(slug);
  for (const form of [{}, V1]) expect((await verified(path, form)).body.skills).toEqual([]);
  const older = await verified(path, tenant.reader);
  const normal = await verified(path, { ...tenant.reader, ...V1 });
  const envelope = (await server.get(`${LIST}/${slug}/card`, { ...tenant.reader, ...V1 }).expect(200)).body;
  const { payload } = await jwtVerify(envelope.signature, createLocalJWKSet(keySet));
  expect(canonicalize(payload.card)).toBe(canonicalize(normal.body));
  return { slug, adjustments, older: older.body, normal: normal.body, text: normal.text };
}

describe('inputs that are easy to get wrong', () => {
  test('supportedInterfaces without url keeps the endpoint, and the default form gains a url', async () => {
    const { normal, older, adjustments } = await publish(sampleCard('Plain'));
    expect(normal).toEqual({ ...sampleCard('Plain'), signatures: expect.any(Array) });
    expect([older.url, older.preferredTransport, adjustments]).toEqual([ENDPOINT, 'JSONRPC', []]);
  });

  test('an older requirement survives beside supportedInterfaces', async () => {
    const { normal, older } = await publish(sampleCard('Guarded', { security: [{ g: ['openid'] }] }));
    expect(normal.securityRequirements).toEqual([{ schemes: { g: { list: ['openid'] } } }]);
    expect(older.security).toEqual([{ g: ['openid'] }]);
  });

  test('text is signed as literal UTF-8, and a whole number without a fraction', async () => {
    const { text } = await publish(sampleCard('Café', withParams({ n: 1 })));
    expect(text).toContain('"name":"Café"');
    expect(text).toContain('"params":{"n":1}');
  });

  test('required: false is omitted and streaming: false is kept', async () => {
    const capabilities = { streaming: false, extensions: [{ uri: 'urn:example:ext', required: false }] };
    const { normal } = await publish(sampleCard('Flags', { capabilities }));
    expect(normal.capabilities).toEqual({ streaming: false, extensions: [{ uri: 'urn:example:ext' }] });
  });

  test('a signature that the card arrived with is not served', async () => {
    const { normal: signed } = await publish(sampleCard('Moved'));
    signed.supportedInterfaces[0].url = 'https://elsewhere.example/a2a';
    const { text, adjustments } = await publish(signed);
    expect(text).toContain('elsewhere.example');
    expect(text).not.toContain(signed.signatures[0].signature);
    expect(pathsOf(adjustments)).toEqual(['signatures']);
  });

  test.each([
    [{}, ['name', 'supportedInterfaces']],
    [{ name: 'Lost', url: 'not-a-url' }, ['url']],
  ])('%j is refused by field', async (card, paths) => {
    const { body } = await tenant
      .put('refused', card)
      .expect(422)
      .expect('content-type', /problem\+json/);
    expect([body.code, pathsOf(body.errors)]).toEqual(['invalid_card', paths]);
  });
});

test('each change is reported with its path, and unknown keys are not served', async () => {
  const { adjustments, normal, older } = await publish({
    ...sampleCard('Untidy'),
    capabilities: { push_notifications: 'True' },
    skills: [{ name: 'Plan', description: 'Plans', tags: ['vans'] }],
    systemPrompt: 'private words',
  });
  expect(new Set(pathsOf(adjustments))).toEqual(
    new Set(['capabilities.push_notifications', 'skills[0].id', 'systemPrompt']),
  );
  expect([normal.capabilities, normal.skills[0].id]).toEqual([{ pushNotifications: true }, 'plan']);
  expect(JSON.stringify([normal, older, adjustments])).not.toContain('private words');
});

test('a refusal lists every problem, each with its fix', async () => {
  const card = {
    url: 'https://${HOST}/a2a',
    securitySchemes: { key: { type: 'apiKey', name: 'k', in: 'body' } },
    authentication: 'magic',
  };
  expect((await tenant.put('refused', card).expect(422)).body.errors).toEqual([
    { path: 'name', message: expect.stringContaining('Add one') },
    { path: 'url', message: expect.stringMatching(/placeholder.*Write the agent's address/) },
    { path: 'securitySchemes.key.in', message: expect.stringContaining('Write "header"') },
    { path: 'authentication', message: expect.stringContaining('Declare it in securitySchemes') },
  ]);
});

test('the source is returned byte for byte', async () => {
  const source = `{\r\n\t"url" : "${ENDPOINT}",  "name":"Caf\\u00e9 请",\n "x": [1.50, 1e2, 12345678901234567890], "x2": "\\/" }`;
  await tenant.admin('PUT', '/agents/original', `{ "card": ${source} }`).expect(201);
  expect((await tenant.admin('GET', '/agents/original/source').expect(200)).text).toBe(source);
});

describe('a dry run', () => {
  const state = () =>
    Promise.all(
      ['/agents', '/agents/live/source', '/agents/live/revisions', '/audit'].map(
        async (path) => (await tenant.admin('GET', path).expect(200)).text,
      ),
    );

  beforeAll(() => tenant.put('live', sampleCard('Live')).expect(201));

  test('shows the result and the difference, and leaves no trace', async () => {
    const before = await state();
    const card = sampleCard('Live', { version: '2.0.0', skills: [] });
    const { body } = await tenant.put('live?dryRun=true', { ...card, notes: 'x' }, PUBLIC).expect(200);
    expect([body.dryRun, body.revision, body.card, pathsOf(body.adjustments)]).toEqual([true, 2, card, ['notes']]);
    expect(body.changes).toEqual([
      { path: 'version', kind: 'changed', before: '1.2.0', after: '2.0.0', breaking: false },
      { path: 'skills["plan-route"]', kind: 'removed', before: sampleCard('Live').skills[0], breaking: true },
    ]);
    await tenant.put('unborn?dryRun=true', card, PUBLIC).expect(200);
    expect(await state()).toEqual(before);
    await expectListings(false, 'unborn');
  });

  test('of the live card shows no difference', async () => {
    expect((await tenant.put('live?dryRun=true', sampleCard('Live')).expect(200)).body).toMatchObject({
      revision: 1,
      changes: [],
    });
  });

  test('refuses what publishing would', () => tenant.put('live?dryRun=true', {}).expect(422));
});

test.each([
  ['NUL', '"description":"a\\u0000"', 'description'],
  ['NUL in a key that is not served', '"x":{"\\u0000":1}', 'x["\\u0000"]'],
  ['half a surrogate pair', '"skills":[{"name":"\\ud83d"}]', 'skills[0].name'],
  [
    'infinity',
    '"capabilities":{"extensions":[{"uri":"u","params":{"n":1e999}}]}',
    'capabilities.extensions[0].params.n',
  ],
  ['a script as the endpoint', '"url":"javascript:alert(1)"', 'url'],
  [
    'a script as a sign-in URL',
    '"securitySchemes":{"s":{"type":"openIdConnect","openIdConnectUrl":"javascript:alert(1)"}}',
    'securitySchemes.s.openIdConnectUrl',
  ],
])('%s is refused at the door', async (_, member, path) => {
  const body = `{"a2aVisibility":"external","card":{"name":"Odd","url":"${ENDPOINT}",${member}}}`;
  expect(pathsOf((await tenant.admin('PUT', '/agents/odd', body).expect(422)).body.errors)).toEqual([path]);
  await expectListings(false, 'odd');
});

test('links that are not http(s) are left out', async () => {
  const links = {
    iconUrl: 'data:image/png;base64,AAAA',
    documentationUrl: 'javascript:alert(1)',
    provider: { organization: 'Acme', url: 'file:///acme' },
  };
  const { normal, adjustments } = await publish(sampleCard('Links', links));
  expect(normal).toEqual({ ...sampleCard('Links'), signatures: expect.any(Array) });
  expect(pathsOf(adjustments)).toEqual(['provider.url', 'provider', 'documentationUrl', 'iconUrl']);
});

test.each([
  ['Unicode', sampleCard('请 🧾 e\u0301 \u2028\u202e\uffff\u007f\u0001', withParams({ '🧾': 1, '\ufb33': 2, '': 3 }))],
  [
    'names that JavaScript objects have',
    sampleCard('constructor', {
      ...withParams({ constructor: { prototype: 1 }, toJSON: 'x', toString: [] }),
      securitySchemes: { constructor: { httpAuthSecurityScheme: { scheme: 'bearer' } } },
      securityRequirements: [{ schemes: { constructor: { list: ['valueOf'] } } }],
      skills: [{ id: 'constructor', name: 'toString', description: 'valueOf', tags: ['constructor', '__proto__'] }],
    }),
  ],
  ['empty params', sampleCard('Empty', withParams({}))],
  ['empty values in params', sampleCard('Hollow', withParams({ a: null, b: '', c: [], d: {}, e: [null, [], 0] }))],
  ['the deepest params', sampleCard('Deep', withParams(nested(28)))],
  ['a member named signatures', sampleCard('Decoy', withParams({ a: 1e-7, signatures: [{ signature: 'x' }] }))],
])('a card with %s is served unchanged', async (_, card) => {
  const { normal, slug } = await publish(card);
  expect(canonicalize({ ...normal, signatures: undefined })).toBe(canonicalize(card));
  expect(canonicalize((await tenant.admin('GET', `/agents/${slug}`).expect(200)).body.card)).toBe(canonicalize(card));
});
