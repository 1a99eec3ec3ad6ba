// Every route is closed unless this file lists it as open, and the OpenAPI document knows them all.
import { Validator } from '@seriousme/openapi-schema-validator';
import { dpopClient } from './support/dpop-client.js';
import { OPERATOR_KEY, startServer } from './support/product.js';
import { routesOf } from './support/routes.js';
import { bearer, createTenant, sampleCard, WELL_KNOWN } from './support/tenants.js';

const PUBLIC = [
  'GET /.well-known/oauth-authorization-server',
  'GET /.well-known/oauth-protected-resource',
  'GET /console',
  'GET /console/',
  'GET /console/icon.svg',
  'GET /console/main.css',
  'GET /console/main.js',
  'GET /docs',
  'GET /health/live',
  'GET /health/ready',
  'GET /openapi.json',
  'GET /v1/oauth/jwks.json',
  'POST /v1/oauth/token',
];
/** Open to anonymous callers, but a credential must be good. */
const ANONYMOUS = [
  'GET /.well-known/agent-card.json',
  'GET /.well-known/ai-catalog.json',
  'GET /.well-known/ard.json',
  'GET /.well-known/jwks.json',
  'GET /a2a/agent-card',
  'GET /t/{tenantId}/.well-known/agent-card.json',
  'GET /t/{tenantId}/.well-known/ai-catalog.json',
  'GET /t/{tenantId}/.well-known/ard.json',
  'GET /t/{tenantId}/.well-known/jwks.json',
  'GET /t/{tenantId}/ard/agents',
  'GET /t/{tenantId}/ard/agents/{identifier}',
  'POST /t/{tenantId}/ard/explore',
  'POST /t/{tenantId}/ard/search',
];
const SCOPES = ['agents:list', 'agents:invoke', 'agents:write', 'tenant:admin'];

const isGateway = ({ path }) => path.startsWith('/v1/gateway/');
const FORWARDED = { 'x-forwarded-method': 'GET', 'x-forwarded-uri': WELL_KNOWN };

/** Who may call a route, judged from its path and not from what it declares. */
function needs({ path }) {
  if (path.endsWith('/jwks.json')) return undefined;
  if (isGateway({ path })) return path.endsWith('/card') ? 'agents:list' : 'agents:invoke';
  if (path.startsWith('/v1/admin/agents')) return 'agents:write';
  if (path.startsWith('/v1/admin/')) return 'tenant:admin';
  return /^\/(v1\/a2a|a2a|t|\.well-known)\//.test(path) ? 'agents:list' : 'operator';
}

let server, tenant, routes, guarded, closed;

beforeAll(async () => {
  server = await startServer({ NODE_OPTIONS: `--import=${new URL('support/print-routes.js', import.meta.url)}` });
  tenant = await createTenant(server);
  await tenant.put('planner', sampleCard('Planner'), { a2aVisibility: 'external', publicCard: 'full' }).expect(201);
  routes = await routesOf(server);
  guarded = routes.filter(({ name }) => !PUBLIC.includes(name));
  closed = guarded.filter(({ name }) => !ANONYMOUS.includes(name));
});

const pathOf = (route) =>
  route.at({
    tenantId: tenant.id,
    slug: 'planner',
    identifier: `urn:air:127.0.0.1:${tenant.id}.planner`,
    path: WELL_KNOWN.slice(1),
  });
const audit = async () => (await tenant.admin('GET', '/audit').expect(200)).body;

/** A2A and MCP carry the code inside a JSON-RPC error. */
function codeOf({ path }, body) {
  if (path === '/t/{tenantId}/a2a') return body.error.data[0].metadata.code;
  return path === '/t/{tenantId}/mcp' ? body.error.data.code : body.code;
}

async function expectAll(some, status, code, send) {
  expect(some.length).toBeGreaterThan(0);
  const auditBefore = await audit();
  for (const route of some) {
    const answer = await send(route.method, pathOf(route));
    expect([route.name, answer.status, codeOf(route, answer.body)]).toEqual([route.name, status, code]);
    if (code !== 'credential_too_strong')
      expect(answer.headers['www-authenticate']).toMatch(/Bearer .*DPoP |DPoP .*Bearer /);
  }
  expect(await audit()).toEqual(auditBefore);
}

const sending = (headers) => (method, path) =>
  server.call(method, path, { ...tenant.header, ...FORWARDED, ...headers });

test('the routes listed as open exist and are open', async () => {
  expect(
    routes
      .filter(({ access }) => access === 'public')
      .map(({ name }) => name)
      .sort(),
  ).toEqual(PUBLIC);
  for (const name of [...PUBLIC, ...ANONYMOUS].filter((open) => open.startsWith('GET'))) {
    await server.get(pathOf(routes.find((route) => route.name === name)), tenant.header).expect(200);
  }
});

test('every other route needs a credential', () => expectAll(closed, 401, 'credential_required', sending({})));

test('HEAD is closed wherever GET is', async () => {
  for (const route of closed.filter(({ method }) => method === 'GET'))
    await server.call('HEAD', pathOf(route), FORWARDED).expect(401);
});

test.each([
  ['a wrong API key', () => `Bearer ${tenant.adminKey.slice(0, -4)}AAAA`, 'invalid_token'],
  ['a wrong operator key', () => `Bearer ${OPERATOR_KEY}x`, 'invalid_token'],
  ['an API key under the DPoP scheme', () => `DPoP ${tenant.adminKey}`, 'invalid_token'],
  ['an API key under another scheme', () => `Basic ${tenant.adminKey}`, 'credential_required'],
  ['an empty header', () => '', 'credential_required'],
])('%s gets 401, never the anonymous view', (_, authorization, code) =>
  expectAll(guarded, 401, code, sending({ authorization: authorization() })),
);

test('a key in the query or the body opens nothing', async () => {
  for (const key of [tenant.adminKey, OPERATOR_KEY]) {
    await expectAll(closed, 401, 'credential_required', (method, path) =>
      server.call(
        method,
        `${path}?access_token=${key}`,
        FORWARDED,
        method === 'GET' ? undefined : { access_token: key },
      ),
    );
  }
});

test.each(SCOPES)('the scope %s opens its own routes and no others', async (scope) => {
  const opens = (route) =>
    [undefined, scope].includes(needs(route)) || (scope === 'tenant:admin' && needs(route) !== 'operator');
  const canWrite = ['agents:write', 'tenant:admin'].includes(scope);
  const judged = guarded.filter((route) => !(canWrite && isGateway(route)));
  const shut = judged.filter((route) => !opens(route));
  const withKey = sending(bearer((await tenant.apiKey(scope)).key));
  const client = await dpopClient(server, tenant, { scopes: [scope] });
  const withToken = async (method, path) => {
    const claims = isGateway({ path }) ? { htu: `https://routes.example${WELL_KNOWN}` } : {};
    return sending(await client.headers(path, { method, claims }))(method, path);
  };
  for (const send of [withKey, withToken]) {
    await expectAll(shut, 403, 'insufficient_scope', send);
    if (canWrite) await expectAll(guarded.filter(isGateway), 403, 'credential_too_strong', send);
    for (const route of judged.filter((one) => opens(one) && one.method === 'GET')) {
      expect(`${route.name} ${(await send('GET', pathOf(route))).status}`).toMatch(/ (200|404)$/);
    }
  }
});

test("the operator key opens no tenant's route", async () => {
  const send = sending(bearer(OPERATOR_KEY));
  const scoped = guarded.filter((route) => SCOPES.includes(needs(route)) && !isGateway(route));
  await expectAll(scoped, 403, 'insufficient_scope', send);
  await expectAll(guarded.filter(isGateway), 403, 'credential_too_strong', send);
});

describe('the OpenAPI document', () => {
  test('is valid, with unique operation ids and every path parameter described', async () => {
    expect(await new Validator().validate(JSON.parse((await server.get('/openapi.json')).text))).toEqual({
      valid: true,
    });
    expect(new Set(routes.map(({ operation }) => operation.operationId)).size).toBe(routes.length);
    for (const { name, path, operation } of routes) {
      const described = (operation.parameters ?? []).filter((one) => one.in === 'path').map((one) => `{${one.name}}`);
      expect([name, described.sort()]).toEqual([name, (path.match(/\{\w+\}/g) ?? []).sort()]);
    }
  });

  test('has exactly the routes that Express and the listener were given', () => {
    const given = [...server.child.output.matchAll(/^route: (.*)$/gm)]
      .map(([, name]) => name.replace(/:(\w+)/g, '{$1}').replace('*', '{path}'))
      .filter((name) => !name.startsWith('GET /docs/'));
    expect([...new Set(given)].sort()).toEqual(routes.map(({ name }) => name).sort());
  });

  test.each(['/docs', '/docs/'])('is shown at %s, with every file that the page loads', async (path) => {
    const { text } = await server.get(path).expect(200).expect('content-type', /html/);
    const files = [...text.matchAll(/(?:src|href)=["']([^"']+)/g)].map(([, file]) => new URL(file, server.url + path));
    let loaded = '';
    for (const { origin, pathname } of files) {
      expect(origin).toBe(server.url);
      loaded += (await server.get(pathname).buffer().expect(200)).text;
    }
    for (const route of routes) expect(loaded.includes(`"${route.path}"`)).toBe(true);
  });
});
