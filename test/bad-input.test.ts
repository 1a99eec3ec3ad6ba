// Bad input gets problem details, never a 5xx, and changes nothing.
import { STATUS_CODES } from 'node:http';
import fc from 'fast-check';
import { OPERATOR_KEY, startServer } from './support/product.js';
import { rawRequest } from './support/raw-http.js';
import { routesOf } from './support/routes.js';
import { EGRESS_TO_SITES, startSite } from './support/site.js';
import { bearer, createTenant, LIST, sampleCard } from './support/tenants.js';

const MIB = 2 ** 20;
const KEYS = '/v1/admin/api-keys';
const NEW_KEY = '{"name": "Key", "scopes": ["agents:list"]}';

let server, tenant, admin;

beforeAll(async () => {
  server = await startServer({ ...EGRESS_TO_SITES, FLEETCARD_KEYLESS_ENABLED: 'true' });
  tenant = await createTenant(server);
  admin = bearer(tenant.adminKey);
  await tenant.put('planner', sampleCard('Planner'), { a2aVisibility: 'external', publicCard: 'full' }).expect(201);
});

function expectProblem({ status, headers, body }, expected, code, words = '') {
  expect({ status, body }).toMatchObject({
    status: expected,
    body: {
      type: 'about:blank',
      title: STATUS_CODES[expected],
      status: expected,
      code,
      detail: expect.stringContaining(words),
    },
  });
  expect(headers).toMatchObject({
    'content-type': 'application/problem+json',
    'cache-control': 'no-store',
    'x-request-id': body.requestId,
  });
}

const post = (body, headers) => server.call('POST', KEYS, { ...admin, ...headers }, body);
const nested = (depth) => `{"name": ${'['.repeat(depth)}${']'.repeat(depth)}}`;
const chunked = (text) => `${text.length.toString(16)}\r\n${text}\r\n0\r\n\r\n`;
const raw = (line, headers, body) => rawRequest(server, line, { ...admin, ...headers }, body);

test.each([
  [
    'a body over 1 MiB',
    413,
    'body_too_large',
    '1 MiB',
    () => post(NEW_KEY.padEnd(MIB + 1), { connection: 'keep-alive' }),
  ],
  [
    'the same without Content-Length',
    413,
    'body_too_large',
    '1 MiB',
    () => raw(`POST ${KEYS}`, { 'transfer-encoding': 'chunked' }, chunked(NEW_KEY.padEnd(MIB + 1))),
  ],
  [
    'a huge Content-Length alone',
    413,
    'body_too_large',
    '1 MiB',
    () => raw(`POST ${KEYS}`, { 'content-length': 2 ** 40 }),
  ],
  ['nesting of 33', 422, 'too_deep', '32 levels', () => post(nested(33))],
  ['nesting of 400,000', 422, 'too_deep', '32 levels', () => post(nested(400_000))],
  ['nesting of 32 in a text field', 400, 'invalid_request', 'must be text', () => post(nested(32))],
  [
    'a misspelt field',
    400,
    'invalid_request',
    'a2aVisiblity',
    () => tenant.admin('PATCH', '/agents/planner', { a2aVisiblity: 'internal' }),
  ],
  ['the field __proto__', 400, 'invalid_request', '__proto__', () => post(NEW_KEY.replace('{', '{"__proto__": {},'))],
  [
    'a query on a route without one',
    400,
    'invalid_request',
    'dryRun',
    () => tenant.admin('DELETE', '/agents/planner?dryRun=true'),
  ],
  [
    'a body on a route without one',
    400,
    'invalid_request',
    'dryRun',
    () => tenant.admin('DELETE', '/agents/planner', { dryRun: true }),
  ],
  ['NUL in a search', 400, 'invalid_request', 'q: must be', () => tenant.admin('GET', '/agents?q=a%00')],
  [
    'a preview of a bad card',
    422,
    'invalid_card',
    '',
    () => tenant.admin('POST', '/agents/planner/preview', { card: [] }),
  ],
  ['a preview of no card', 404, 'not_found', 'agent', () => tenant.admin('POST', '/agents/missing/preview', {})],
  ['a POST to the console', 405, 'method_not_allowed', 'GET', () => server.call('POST', '/console')],
  ['an unknown filter', 400, 'invalid_request', 'skil', () => server.get(`${LIST}?skil=x`, admin)],
  ['a repeated limit', 400, 'invalid_request', 'limit', () => server.get(`${KEYS}?limit=1&limit=2`, admin)],
  ['a limit over the maximum', 400, 'invalid_request', 'limit', () => server.get(`${LIST}?limit=1001`, admin)],
  ['bad JSON', 400, 'invalid_json', 'line 3, column 3', () => post('{\n  "name": "Key"\n  "scopes": []\n}')],
  ['JSON that is no object', 400, 'invalid_request', 'JSON object', () => post('null')],
  ['Latin-1', 400, 'invalid_request', 'UTF-8', () => post(Buffer.from(NEW_KEY.replace('Key', 'Clé'), 'latin1'))],
  ['UTF-16', 400, 'invalid_request', 'UTF-8', () => post(Buffer.from(`\ufeff${NEW_KEY}`, 'utf16le'))],
  [
    'a compressed body',
    400,
    'invalid_request',
    'Content-Encoding',
    () => post(NEW_KEY, { 'content-encoding': 'gzip' }),
  ],
  ['an unknown path', 404, 'not_found', '/docs', () => raw('GET //v1/../nothing')],
  ['a path that does not decode', 400, 'invalid_request', 'path', () => raw(`GET ${KEYS}/%E0%A4%A`)],
  ['NUL in a path', 400, 'invalid_request', 'NUL', () => raw(`GET ${KEYS}/a%00b`)],
  ['a very long slug', 404, 'not_found', 'agent', () => raw(`GET ${LIST}/${'a'.repeat(5000)}/card`)],
  ['a target that is no path', 400, 'invalid_request', 'target', () => raw('OPTIONS *')],
  ['a URL with a broken host', 404, 'not_found', '', () => raw('GET http://[broken/nothing')],
  ['an unknown method', 400, 'invalid_request', 'HTTP', () => raw('BREW /')],
  [
    'a control character in a header',
    400,
    'invalid_request',
    'HTTP',
    () => raw(`GET ${LIST}`, { 'x-tenant-id': 'a\x01' }),
  ],
  ['very long headers', 431, 'headers_too_large', '', () => raw(`GET ${LIST}`, { cookie: 'a'.repeat(20_000) })],
  ['an unknown expectation', 417, 'expectation_failed', '', () => raw(`GET ${LIST}`, { expect: 'nothing' })],
  [
    'a range outside a file',
    416,
    'range_not_satisfiable',
    '',
    () => raw('GET /docs/swagger-ui.css', { range: 'bytes=99999999-' }),
  ],
  [
    'an unmet condition on a file',
    412,
    'precondition_failed',
    '',
    () => raw('GET /docs/swagger-ui.css', { 'if-match': '"x"' }),
  ],
])('%s gets %i %s', async (_, status, code, words, send) => {
  const before = await tenant.admin('GET', '/audit');
  expectProblem(await send(), status, code, words);
  expect((await tenant.admin('GET', '/audit')).body).toEqual(before.body);
});

test('a body of exactly 1 MiB, a byte-order mark and a missing media type are accepted', async () => {
  await post(NEW_KEY.padEnd(MIB)).expect(201);
  await post(`\ufeff${NEW_KEY}`).expect(201);
  expect((await raw(`POST ${KEYS}`, { 'content-length': NEW_KEY.length }, NEW_KEY)).status).toBe(201);
});

describe('the keyless path', () => {
  test.each(['POST', 'PUT', 'PATCH', 'DELETE'])(
    'answers %s with 405, whether or not the agent exists',
    async (method) => {
      for (const slug of ['planner', 'missing']) {
        expectProblem(
          await server.call(method, tenant.cardPath(slug)).expect('allow', 'GET, HEAD, OPTIONS'),
          405,
          'method_not_allowed',
        );
      }
    },
  );

  test('answers HEAD with the headers of GET', async () => {
    const [get, head] = await Promise.all(
      ['GET', 'HEAD'].map((method) => rawRequest(server, `${method} ${tenant.cardPath('planner')}`)),
    );
    expect(head).toEqual({ status: 200, headers: { ...get.headers, date: head.headers.date }, body: undefined });
  });

  test('answers a CORS preflight', async () => {
    const asked = { origin: 'https://app.example', 'access-control-request-method': 'GET' };
    expect((await server.call('OPTIONS', tenant.cardPath('planner'), asked).expect(204)).headers).toMatchObject({
      'access-control-allow-origin': '*',
      'access-control-allow-methods': 'GET, HEAD, OPTIONS',
      'access-control-allow-headers': 'Authorization, *',
    });
  });
});

test('no route answers random input with a 5xx', async () => {
  const { components } = (await server.get('/openapi.json')).body;
  const text = fc.oneof(
    fc.constantFrom('', '\0', '-1', '1', '1e9', '9'.repeat(30), '2147483648', '__proto__', "'", 'x'.repeat(3000)),
    fc.string({ unit: 'binary' }),
  );
  const value = fc.oneof(
    text,
    fc.constantFrom('\ud800', 1e308, -1, true, null, ['\0'], { '\0': '\0' }),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const segment = fc.oneof(text.map(encodeURIComponent), fc.constantFrom('%', '%ff', '%2F', '..', '%ED%A0%80'));
  const header = fc.oneof(fc.constantFrom('', '*', '"', 'W/"9999999999"', '\xff\xfe', '__proto__'), fc.string());
  const some = (names, arbitrary) =>
    fc.record(Object.fromEntries(names.map((name) => [name, arbitrary])), { requiredKeys: [] });

  // A field that the server would request gets a path on this test's own site, or a value that is no URL at all.
  const site = await startSite();
  const address = fc.oneof(
    text.map((rest) => `${site.url}/${rest}`),
    value.filter((given) => typeof given !== 'string' || !URL.canParse(given)),
  );
  const fieldsOf = ({ properties }) =>
    fc.record(
      Object.fromEntries(Object.keys(properties).map((field) => [field, /url$/i.test(field) ? address : value])),
      { requiredKeys: [] },
    );

  for (const { name, method, path, access, operation, at } of await routesOf(server)) {
    const named = (place) => (operation.parameters ?? []).filter((one) => one.in === place).map((one) => one.name);
    const declared = operation.requestBody?.content['application/json']?.schema;
    const schema = declared?.$ref ? components.schemas[declared.$ref.split('/').pop()] : declared;
    // Real ids let the input get past the look-up; a DELETE would leave nothing for the routes after it.
    const real = method === 'DELETE' ? {} : { tenantId: tenant.id, slug: 'planner' };
    const requests = fc.record({
      target: fc.tuple(fc.constantFrom(real, {}), segment).map((parts) => at(...parts)),
      query: some(named('query'), text),
      headers: some(
        [...named('header'), 'accept-encoding', 'if-none-match', 'x-request-id', 'x-forwarded-for'],
        header,
      ),
      body: schema
        ? fc.oneof(
            fieldsOf(schema),
            value.filter((given) => !/url":/i.test(JSON.stringify(given))),
          )
        : fc.constant(undefined),
    });
    const credential = access === 'operator' ? bearer(OPERATOR_KEY) : admin;
    for (const request of fc.sample(requests, { seed: path.length, numRuns: 20 })) {
      const body = Buffer.from(JSON.stringify(request.body) ?? '').toString('latin1');
      const line = `${method} ${request.target}?${new URLSearchParams(request.query)}`;
      const { status } = await rawRequest(
        server,
        line,
        { ...credential, ...request.headers, 'content-length': body.length },
        body,
      );
      expect({ name, request, status, handled: status < 500 }).toEqual({ name, request, status, handled: true });
    }
  }
  expect(server.child.output).not.toContain('"level":"error"');
});
