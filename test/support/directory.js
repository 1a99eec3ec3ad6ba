import assert from 'node:assert/strict';
import { dpopClient } from './dpop-client.js';
import { bearer, createTenant, sampleCard } from './tenants.js';

const checker = (name, tags) =>
  sampleCard(name, {
    description: 'Checks invoices against purchase orders',
    skills: [{ id: 'match-po', name: 'Match an order', description: 'Finds the order of an invoice', tags }],
  });

/** A tenant with an invoice agent of each visibility, and a way to call as each kind of caller. */
export async function invoiceTenant(server) {
  const [tenant, other] = [await createTenant(server, 'Books'), await createTenant(server, 'Other')];
  const put = async (slug, card, a2aVisibility) => (await tenant.put(slug, card, { a2aVisibility }).expect(201)).body;
  const agents = {
    draft: await put('draft', checker('Draft', ['finance']), 'internal'),
    staff: await put('staff', checker('Staff', ['finance', 'audit']), 'tenant'),
    open: await put('open', checker('Café Open', ['finance']), 'external'),
    vans: await put('vans', sampleCard('Vans'), 'external'),
  };
  const client = await dpopClient(server, tenant);
  const credentials = {
    'its own key': () => tenant.reader,
    'its own admin key': () => bearer(tenant.adminKey),
    'its own DPoP client': (url, method) => client.headers(new URL(url).pathname, { method }),
    "another tenant's key": () => other.reader,
    'no credential': () => ({}),
  };
  const fetchAs =
    (who) =>
    async (url, init = {}) => {
      const headers = {
        ...Object.fromEntries(new Headers(init.headers)),
        ...(await credentials[who](url, init.method)),
      };
      return fetch(url, { ...init, headers });
    };
  return { tenant, other, agents, fetchAs };
}

/** Each caller, with the invoice agents that it may see. */
export const CALLERS = [
  ['its own key', ['open', 'staff']],
  ['its own admin key', ['open', 'staff']],
  ['its own DPoP client', ['open', 'staff']],
  ["another tenant's key", ['open']],
];

export const rpc = (method, params) => ({ jsonrpc: '2.0', id: 7, method, params });

const ODD_VALUES = [null, true, -1, 1e308, '', '\0', '\ud800', [], [null], {}, { toString: 1 }, 'x'.repeat(3000)];

/** Every copy of a JSON value in which one place holds an odd value. */
export function* mutationsOf(value) {
  yield* ODD_VALUES;
  if (typeof value !== 'object') return;
  for (const [key, inner] of Object.entries(value))
    for (const changed of mutationsOf(inner)) yield Object.assign(structuredClone(value), { [key]: changed });
}

/** Refusals that come before either protocol: what is sent, and the HTTP status, JSON-RPC code and product code. */
export const REFUSALS = [
  ['no credential', { headers: {} }, 401, -32000, 'credential_required'],
  ['a wrong key', { headers: bearer('wrong') }, 401, -32000, 'invalid_token'],
  ['a key without the scope', { scope: 'agents:invoke' }, 403, -32000, 'insufficient_scope'],
  ['an unknown tenant', { tenantId: 'ten_missing' }, 404, -32000, 'not_found'],
  ['GET', { method: 'GET' }, 405, -32000, 'method_not_allowed'],
  ['DELETE', { method: 'DELETE' }, 405, -32000, 'method_not_allowed'],
  ['bad JSON', { body: '{"jsonrpc"' }, 400, -32700, 'invalid_json'],
  ['a batch', { body: [rpc('ping')] }, 400, -32600, 'invalid_request'],
  ['a body over 1 MiB', { body: '{}'.padEnd(2 ** 20 + 1) }, 413, -32600, 'body_too_large'],
  ['nesting of 33', { body: `{"params":${'['.repeat(33)}${']'.repeat(33)}}` }, 422, -32600, 'too_deep'],
];

/** Sends one of `REFUSALS`, checks the answer's headers, and returns its JSON-RPC error. */
export async function refusalAt(server, tenant, door, sent, status) {
  const { method = 'POST', tenantId = tenant.id, scope = 'agents:list', body = rpc('ping') } = sent;
  const headers = { connection: 'keep-alive', ...(sent.headers ?? bearer((await tenant.apiKey(scope)).key)) };
  const answer = await server
    .call(method, `/t/${tenantId}/${door}`, headers, method === 'POST' ? body : undefined)
    .expect(status)
    .expect('content-type', 'application/json')
    .expect('cache-control', 'no-store');
  if (status === 401) assert.match(answer.headers['www-authenticate'], /Bearer .*resource_metadata=/);
  const { error, ...envelope } = answer.body;
  assert.equal(JSON.stringify(envelope), '{"jsonrpc":"2.0","id":null}');
  return { error, requestId: answer.headers['x-request-id'] };
}
