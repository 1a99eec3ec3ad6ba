// The time of one request to each remaining route, on a small and a large input.
import { setTimeout as sleep } from 'node:timers/promises';
import { exportJWK, generateKeyPair } from 'jose';
import { OPERATOR_KEY } from '../test/support/product.js';
import { bearer, createTenant, LIST, V1, WELL_KNOWN } from '../test/support/tenants.js';
import { publishing } from './at-scale.js';
import { variedCard } from './cards.js';
import { latencies, send } from './http-client.js';
import { table } from './report.js';

const ROUNDS = 9;
/** The longest that the server rests between two huge answers. */
const REST_MS = 500;

const as = (key) => (method, path, body) => ({
  method,
  path,
  headers: bearer(key),
  body: body && JSON.stringify(body),
});
const operator = as(OPERATOR_KEY);

/** Each gets a tenant and the skills that its cards have, and returns what makes the request of a round. */
function tenantRoutes(server, tenant, skills) {
  const admin = (method, path, body) => as(tenant.adminKey)(method, `/v1/admin${path}`, body);
  const created = async (path, body) => (await tenant.admin('POST', path, body).expect(201)).body;
  const after = (first, then) => async (n) => (
    await send(server, first(n)),
    await sleep(skills > 100 ? REST_MS : 0),
    then(n)
  );
  const revise = (n) => publishing(tenant, 'timed', variedCard(Math.floor(Math.random() * 1e6) + n, skills));
  const credential = { name: 'Timed', scopes: ['agents:list'] };
  const read = (path) => ({ path, headers: tenant.reader });
  const door = (path, body, headers) => ({
    method: body ? 'POST' : 'GET',
    path: `/t/${tenant.id}${path}`,
    headers: { ...tenant.reader, 'content-type': 'application/json', 'accept-encoding': 'gzip', ...headers },
    body: body && JSON.stringify(body),
  });
  const rpc = (path, method, params, headers) => door(path, { jsonrpc: '2.0', id: 1, method, params }, headers);
  const tool = (name, input) =>
    rpc('/mcp', 'tools/call', { name, arguments: input }, { accept: 'application/json, text/event-stream' });
  const words = (n) => `invoice parcel ${n}`;
  return {
    'Publish a new revision': revise,
    'Publish, dry run': (n) => ({ ...revise(n), path: '/v1/admin/agents/timed?dryRun=true' }),
    'Preview each audience': () =>
      admin('POST', '/agents/timed/preview', { a2aVisibility: 'external', publicCard: 'full' }),
    'Change visibility': (n) => admin('PATCH', '/agents/timed', { publicCard: n % 2 ? 'off' : 'full' }),
    'Read an agent': () => admin('GET', '/agents/timed'),
    'Read its source': () => admin('GET', '/agents/timed/source'),
    'List its revisions': () => admin('GET', '/agents/timed/revisions'),
    'Compare two revisions': () => admin('GET', '/agents/timed/diff'),
    'Roll back': (n) => admin('POST', '/agents/timed/rollback', { revision: n + 1 }),
    'The change feed, from its start': () => read('/v1/a2a/changes'),
    'First read of a changed card': after(revise, () => read(`${LIST}/timed/card`)),
    'First read of a changed list': after(revise, () => read(LIST)),
    'First read of a changed fleet card': after(revise, () => door(WELL_KNOWN)),
    'First read of a changed ARD manifest': after(revise, () => door('/.well-known/ard.json')),
    'First read of a changed AI Catalog': after(revise, () => door('/.well-known/ai-catalog.json')),
    'ARD search': (n) => door('/ard/search', { query: { text: words(n) } }),
    'ARD facets': () => door('/ard/explore', { resultType: { facets: [{ field: 'tags' }] } }),
    'ARD list, sorted': () => door('/ard/agents?orderBy=displayName'),
    'A2A `SendMessage`': (n) =>
      rpc('/a2a', 'SendMessage', { message: { messageId: '1', role: 'ROLE_USER', parts: [{ text: words(n) }] } }, V1),
    'MCP `search_agents`': (n) => tool('search_agents', { query: words(n) }),
    'MCP `get_agent_card`': () => tool('get_agent_card', { slug: 'timed' }),
    'A filtered list, cold': (n) => read(`${LIST}?tag=absent-${n}`),
    'Delete an agent': after(revise, () => admin('DELETE', '/agents/timed')),
    'List agents as admin': () => admin('GET', '/agents'),
    'Search agents as admin': (n) => admin('GET', `/agents?limit=50&q=absent-${n}`),
    'Read the audit log': () => admin('GET', '/audit'),
    'Create an API key': () => admin('POST', '/api-keys', credential),
    'Delete a client': async () => admin('DELETE', `/clients/${(await created('/clients', credential)).clientId}`),
    'Pin a publisher key': async () =>
      admin('POST', '/publisher-keys', {
        name: 'Timed',
        jwk: await exportJWK((await generateKeyPair('ES256')).publicKey),
      }),
    'Delete a webhook': async () =>
      admin('DELETE', `/webhooks/${(await created('/webhooks', { url: server.url })).id}`),
    'Rotate the signing key': () => admin('POST', '/keys/rotate', { immediate: true }),
    'Rotate the fleet secret': () => admin('POST', '/fleet-secret/rotate'),
  };
}

export async function otherRoutes({ server, tenants: [big], only }) {
  const row = table('Other routes, in ms', ['Route', 'A new tenant, 3 skills', '10,000 agents, 1,000 skills']);
  const little = await createTenant(server);
  const [small, large] = [tenantRoutes(server, little, 3), tenantRoutes(server, big, 1000)];
  await little.put('timed', variedCard(1, 3), { a2aVisibility: 'external' }).expect(201);
  for (const document of ['agent-card.json', 'ard.json', 'ai-catalog.json']) {
    const first =
      ({ id, reader }) =>
      () => ({ path: `/t/${id}/.well-known/${document}`, headers: reader });
    row(`The very first \`${document}\``, ...(await latencies(server, 1, first(little), first(big))));
  }
  for (const name of Object.keys(small).filter((route) => only.test(route)))
    row(name, ...(await latencies(server, ROUNDS, small[name], large[name])));

  const global = {
    'Create a tenant': () => operator('POST', '/v1/tenants', { name: 'Timed' }),
    'List 1,000 tenants': () => operator('GET', '/v1/tenants'),
    'Search 1,000 tenants': (n) => operator('GET', `/v1/tenants?limit=50&q=absent-${n}`),
    'A filtered list of all tenants, cold': (n) => ({
      path: `${LIST}?tenants=all&tag=absent-${n}`,
      headers: big.reader,
    }),
    '`/metrics`': () => operator('GET', '/metrics'),
    '`/openapi.json`': () => ({ path: '/openapi.json' }),
    "The console's script": () => ({ path: '/console/main.js', headers: { 'accept-encoding': 'gzip' } }),
    '`/health/ready`': () => ({ path: '/health/ready' }),
  };
  for (const [name, request] of Object.entries(global).filter(([route]) => only.test(route)))
    row(name, ...(await latencies(server, ROUNDS, request)), '');

  if (!only.test('Delete a tenant')) return;
  const deleting = (tenant) => () => operator('DELETE', `/v1/tenants/${tenant.id}`);
  row('Delete a tenant', ...(await latencies(server, 1, deleting(await createTenant(server)), deleting(big))));
}
