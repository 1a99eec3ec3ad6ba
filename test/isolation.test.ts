// Every route in the OpenAPI document, called by one tenant with another's ids, slugs and cursors.
import { exportJWK, generateKeyPair } from 'jose';
import { rpc } from './support/directory.js';
import { dpopClient } from './support/dpop-client.js';
import { everythingOf, populatedTenant } from './support/populated.js';
import { startServer } from './support/product.js';
import { routesOf } from './support/routes.js';
import { EGRESS_TO_SITES, startSite } from './support/site.js';
import { bearer, createTenant, LIST, sampleCard, WELL_KNOWN } from './support/tenants.js';

/** Parameters that cannot name anything of a tenant's. */
const NEUTRAL = [
  'limit',
  'pageSize',
  'orderBy',
  'type',
  'dryRun',
  'status',
  'reachable',
  'since',
  'until',
  'A2A-Version',
  'If-Match',
  'If-None-Match',
  'DPoP',
];
const FORWARDED = { 'x-forwarded-method': 'GET', 'x-forwarded-uri': WELL_KNOWN };
const COLLECTIONS = ['agents', 'api-keys', 'clients', 'keys', 'publisher-keys', 'approvals', 'webhooks', 'audit'];

let server, victim, routes, before, callers, outsider, values, bodies, secrets;
const ids = {};

beforeAll(async () => {
  server = await startServer({ ...EGRESS_TO_SITES, FLEETCARD_KEYLESS_ENABLED: 'true' });
  routes = await routesOf(server);
  victim = await populatedTenant(server, 'Victim');
  await victim.put('staff', sampleCard('Payroll draft')).expect(201);
  await victim.put('staff', sampleCard('Payroll'), { a2aVisibility: 'tenant', publicCard: 'full' }).expect(200);
  before = await everythingOf(server, victim);

  const cursors = [(await server.get(`${LIST}?limit=1`, victim.reader)).body.nextCursor];
  for (const collection of COLLECTIONS) {
    const [items] = Object.values((await victim.admin('GET', `/${collection}`).expect(200)).body);
    ids[collection] = items.map(({ id, clientId }) => id ?? clientId);
    cursors.push((await victim.admin('GET', `/${collection}?limit=1`)).body.nextCursor ?? ids[collection][0]);
  }
  ids.deliveries = (await victim.receiver.log()).map(({ id }) => id);
  cursors.push(...ids.deliveries, (await server.get('/v1/a2a/changes', victim.reader).expect(200)).body.nextCursor);
  const [hiddenId, routerId, staffId] = ids.agents;
  values = {
    't/{tenantId}': [victim.id],
    'tenants/{tenantId}': [victim.id],
    'agents/{slug}': ['staff', 'hidden', staffId, hiddenId],
    'agents/{identifier}': ['staff', 'hidden'].map((slug) => `urn:air:127.0.0.1:${victim.id}.${slug}`),
    filter: ['displayName:payroll', 'displayName:hidden'],
    pageToken: [(await server.get(`/t/${victim.id}/ard/agents?pageSize=1`, victim.reader).expect(200)).body.pageToken],
    'gateway/{tenantId}': [victim.id],
    '{tenantId}/{slug}': ['staff', 'hidden', staffId, hiddenId],
    'ext-authz/{path}': [WELL_KNOWN.slice(1), 'a2a'],
    'X-Forwarded-Method': [FORWARDED['x-forwarded-method']],
    'X-Forwarded-Uri': [FORWARDED['x-forwarded-uri']],
    'revisions/{revision}': ['1'],
    'deliveries/{deliveryId}': ids.deliveries,
    revision: ['1'],
    from: ['1'],
    to: ['1'],
    ...Object.fromEntries(COLLECTIONS.map((collection) => [`${collection}/{id}`, ids[collection].slice(0, 3)])),
    'X-Tenant-Id': [victim.id],
    cursor: cursors,
    tenants: ['all'],
    subject: [victim.id, routerId],
    actor: ids['api-keys'],
    a2aVisibility: ['internal', 'tenant'],
    q: ['payroll', 'hidden', 'routes'],
    skill: ['plan-route'],
    tag: ['logistics'],
    inputMode: ['text/plain'],
    outputMode: ['application/json'],
  };
  const { keys, agents, ...unpublished } = ids;
  secrets = {
    anywhere: [
      'Payroll',
      'Hidden',
      'Build server',
      'Proposed',
      victim.site.url,
      victim.receiver.url,
      hiddenId,
      staffId,
      ...Object.values(unpublished).flat(),
    ],
    underAdmin: [victim.id, 'Victim', ...agents, ...keys],
  };

  const credential = { name: 'Planted', scopes: ['agents:list'] };
  bodies = {
    'POST /v1/tenants': { name: 'Planted' },
    'PATCH /v1/tenants/{tenantId}': { status: 'suspended' },
    'PATCH /v1/admin/tenant': { publicExtensions: ['urn:example:planted'] },
    'PUT /v1/admin/agents/{slug}': { card: sampleCard('Planted') },
    'PATCH /v1/admin/agents/{slug}': { a2aVisibility: 'external' },
    'POST /v1/admin/agents/{slug}/preview': { a2aVisibility: 'external', publicCard: 'full' },
    'POST /v1/admin/agents/{slug}/rollback': { revision: 1 },
    'POST /v1/admin/webhooks': {
      url: `${(await startSite({ '/planted': {} })).url}/planted`,
      events: ['approval.rejected'],
    },
    'POST /v1/admin/api-keys': credential,
    'POST /v1/admin/clients': credential,
    'POST /v1/admin/publisher-keys': { name: 'Planted' },
    'POST /v1/admin/keys/rotate': { immediate: true },
    'POST /v1/admin/fleet-secret/rotate': { immediate: true },
    'POST /t/{tenantId}/a2a': rpc('message/send', {
      message: { messageId: '1', role: 'user', parts: [{ kind: 'text', text: '' }] },
    }),
    'POST /t/{tenantId}/mcp': rpc('tools/call', { name: 'search_agents', arguments: { query: '' } }),
    'POST /t/{tenantId}/ard/search': { query: { text: 'payroll hidden routes' } },
    'POST /t/{tenantId}/ard/explore': { resultType: { facets: [{ field: 'displayName' }] } },
    'POST /v1/admin/catalogs/import': { url: (await startSite({ '/.well-known/ard.json': { entries: [] } })).url },
    'POST /v1/oauth/token': undefined,
  };

  outsider = await createTenant(server, 'Outsider');
  const client = await dpopClient(server, outsider, { scopes: ['tenant:admin'] });
  callers = {
    'an admin key': () => bearer(outsider.adminKey),
    'a DPoP client': (path, method) => client.headers(path, { method }),
    'no credential': () => ({}),
  };
});

function valuesFor(parameter, route) {
  if (values[parameter]?.length) return values[parameter];
  throw new Error(`Give this test the victim's values for ${parameter} in ${route.name}`);
}

/** The route's path with each mix of the victim's names, alone and with each query parameter. */
function targetsOf(route) {
  let paths = [route.path];
  for (const [, inContext, parameter] of route.path.matchAll(/(?<=\/)(?=([^/]*\/(\{\w+\})))/g)) {
    paths = paths.flatMap((path) => valuesFor(inContext, route).map((value) => path.replace(parameter, value)));
  }
  const queries = [''];
  for (const { name, in: place } of route.operation.parameters ?? []) {
    if (place === 'path' || NEUTRAL.includes(name)) continue;
    const given = valuesFor(name, route);
    if (place === 'query') queries.push(...given.map((value) => `?${name}=${value}`));
  }
  return paths.flatMap((path) => queries.map((query) => path + query));
}

async function bodyFor({ name, path, operation }) {
  if (!operation.requestBody) return undefined;
  if (!(name in bodies)) throw new Error(`Give this test a valid body for ${name}`);
  if (!path.endsWith('/publisher-keys')) return bodies[name];
  return { ...bodies[name], jwk: await exportJWK((await generateKeyPair('ES256')).publicKey) };
}

function allowedStatuses({ method, path, access }, target, anonymous) {
  const namesResource = /\{(slug|id)\}/.test(path);
  if (access === 'public') return method === 'GET' ? [200] : [400, 401, 415];
  // ARD serves entries to anonymous callers too, so a hidden one is as missing for them as for anyone.
  if (path.endsWith('/{identifier}')) return [404];
  if (anonymous && (namesResource || !access.startsWith('optional'))) return [401];
  if (access === 'operator') return [403];
  // The slug is free in the caller's own tenant, and an id is no slug.
  if (method === 'PUT') return target.includes('agt_') ? [400] : [201];
  // Another list's cursor may be malformed here, and a route may need X-Tenant-Id or refuse it.
  const malformed = target.includes('?') || (method === 'GET' && !path.includes('{')) ? [400] : [];
  return [...(namesResource ? [404] : [200, 201]), ...malformed];
}

test("the victim's own credentials find something at each path that this test tries", async () => {
  const caller = { ...bearer((await victim.apiKey('agents:list', 'agents:invoke')).key), ...FORWARDED };
  before = await everythingOf(server, victim);
  for (const route of routes.filter(({ method, path }) => method === 'GET' && /\{(slug|id|identifier)\}/.test(path))) {
    const { status } = await server.get(
      targetsOf(route)[0],
      route.access === 'gateway' ? caller : bearer(victim.adminKey),
    );
    expect([route.name, status]).toEqual([route.name, 200]);
  }
});

test('a route with an unknown parameter or body fails this test', async () => {
  const route = { name: 'New route', path: '/v1/admin/tenant', operation: {} };
  expect(() => targetsOf({ ...route, path: '/v1/admin/widgets/{id}' })).toThrow('widgets/{id}');
  expect(() => targetsOf({ ...route, operation: { parameters: [{ name: 'owner', in: 'query' }] } })).toThrow('owner');
  await expect(bodyFor({ ...route, operation: { requestBody: {} } })).rejects.toThrow('New route');
});

test.each(['an admin key', 'a DPoP client', 'no credential'])(
  "with %s, no route shows or changes another tenant's data",
  async (who) => {
    const faults = [];
    for (const route of routes) {
      const { method } = route;
      const hidden = [...secrets.anywhere, ...(route.path.startsWith('/v1/admin') ? secrets.underAdmin : [])];
      for (const target of targetsOf(route)) {
        for (const named of [{}, victim.header]) {
          const headers = { ...(await callers[who](target, method)), ...FORWARDED, ...named };
          const { status, text = '' } = await server.call(method, target, headers, await bodyFor(route));
          const shown = hidden.filter((secret) => text.includes(secret) && !target.includes(secret));
          if (shown.length || !allowedStatuses(route, target, !headers.authorization).includes(status))
            faults.push({ method, target, named, status, shown });
          if (method === 'PUT' && status === 201) await server.call('DELETE', target, bearer(outsider.adminKey));
        }
      }
    }
    expect(faults).toEqual([]);
    expect(await everythingOf(server, victim)).toEqual(before);
  },
);

test("a key or client secret rewritten to name another tenant is nobody's", async () => {
  const rewrite = (secret) => secret.replace(outsider.id.slice(4), victim.id.slice(4));
  const { clientSecret } = await dpopClient(server, outsider);
  for (const secret of [outsider.adminKey, clientSecret]) {
    expect(rewrite(secret)).not.toBe(secret);
    await server.get(LIST, bearer(rewrite(secret))).expect(401);
  }
});
