// The token endpoint and the documents that lead a stock client to it.
import { calculateJwkThumbprint, createRemoteJWKSet, customFetch, decodeJwt, exportJWK, jwtVerify } from 'jose';
import * as oauth from 'oauth4webapi';
import { dpopClient } from './support/dpop-client.js';
import { startServer } from './support/product.js';
import { createTenant, LIST } from './support/tenants.js';

const ISSUER = 'https://cards.example/registry';
const TOKEN = '/v1/oauth/token';
const GRANT = 'grant_type=client_credentials';
const SHARED = {
  scopes_supported: ['agents:list', 'agents:invoke', 'agents:write', 'tenant:admin'],
  dpop_signing_alg_values_supported: ['ES256', 'EdDSA', 'Ed25519', 'RS256', 'PS256'],
};

let server, tenant, client, metadata;

const throughProxy = (url, init) => fetch(server.url + new URL(url).pathname.replace(/^\/registry/, ''), init);
const options = { [oauth.customFetch]: throughProxy };

beforeAll(async () => {
  server = await startServer({ FLEETCARD_PUBLIC_URL: ISSUER });
  tenant = await createTenant(server);
  client = await dpopClient(server, tenant, { scopes: ['agents:list', 'agents:write'] });
  const found = await oauth.discoveryRequest(new URL(ISSUER), { ...options, algorithm: 'oauth2' });
  metadata = await oauth.processDiscoveryResponse(new URL(ISSUER), found);
});

const basic = (id, secret) => ({ authorization: `Basic ${btoa(`${id}:${secret}`)}` });
const proof = async (claims) =>
  (await client.headers(TOKEN, { method: 'POST', claims: { ath: undefined, ...claims } })).dpop;

/** A right request but for `changes`, in which an undefined header is left out. */
async function ask(form, changes) {
  const headers = {
    'content-type': 'application/x-www-form-urlencoded',
    ...basic(client.clientId, client.clientSecret),
    dpop: await proof(),
    ...changes,
  };
  return server.call('POST', TOKEN, JSON.parse(JSON.stringify(headers)), form);
}

test('the server metadata is where RFC 8414 puts it, and under the public URL too', async () => {
  expect(metadata).toEqual({
    issuer: ISSUER,
    token_endpoint: ISSUER + TOKEN,
    jwks_uri: `${ISSUER}/v1/oauth/jwks.json`,
    grant_types_supported: ['client_credentials'],
    response_types_supported: [],
    token_endpoint_auth_methods_supported: ['client_secret_basic', 'client_secret_post'],
    ...SHARED,
  });
  expect((await server.get('/.well-known/oauth-authorization-server', { host: 'other.example' })).body).toEqual(
    metadata,
  );
});

test('the resource metadata is where RFC 9728 puts it', async () => {
  const found = await oauth.resourceDiscoveryRequest(new URL(ISSUER), options);
  expect(await oauth.processResourceDiscoveryResponse(new URL(ISSUER), found)).toMatchObject({
    resource: ISSUER,
    authorization_servers: [ISSUER],
    bearer_methods_supported: ['header'],
    dpop_bound_access_tokens_required: true,
    ...SHARED,
  });
});

test.each(['ClientSecretBasic', 'ClientSecretPost'])('%s gets a bound RFC 9068 token', async (method) => {
  const { clientId, clientSecret, keys } = client;
  const stock = { client_id: clientId };
  const answer = await oauth.clientCredentialsGrantRequest(
    metadata,
    stock,
    oauth[method](clientSecret),
    {},
    { ...options, DPoP: oauth.DPoP(stock, keys) },
  );
  expect([answer.headers.get('cache-control'), answer.headers.get('pragma')]).toEqual(['no-store', 'no-cache']);
  const { access_token, ...rest } = await answer.json();
  expect(rest).toEqual({ token_type: 'DPoP', expires_in: 900, scope: 'agents:list agents:write' });

  const keySet = createRemoteJWKSet(new URL(metadata.jwks_uri), { [customFetch]: throughProxy });
  const expected = { issuer: ISSUER, audience: ISSUER, typ: 'at+jwt', algorithms: ['ES256'] };
  const { payload, protectedHeader } = await jwtVerify(access_token, keySet, expected);
  expect(payload).toMatchObject({
    sub: clientId,
    client_id: clientId,
    tenantId: tenant.id,
    scope: rest.scope,
    jti: expect.any(String),
    exp: payload.iat + 900,
    cnf: { jkt: await calculateJwkThumbprint(await exportJWK(keys.publicKey)) },
  });
  expect(keySet.jwks().keys.filter((key) => 'd' in key)).toEqual([]);
  expect((await tenant.keySet()).keys.map(({ kid }) => kid)).not.toContain(protectedHeader.kid);
});

test('a token may ask for fewer scopes, and then has only those', async () => {
  const { body } = await ask(`${GRANT}&scope=agents:write&unknown=ignored`);
  expect([body.scope, decodeJwt(body.access_token).scope]).toEqual(['agents:write', 'agents:write']);
  client.token = body.access_token;
  expect([(await client.get('/v1/admin/agents')).status, (await client.get(LIST)).status]).toEqual([200, 403]);
});

test.each([
  ['a scope that the client lacks', 400, 'invalid_scope', () => ask(`${GRANT}&scope=agents:list+tenant:admin`)],
  ['an unknown scope', 400, 'invalid_scope', () => ask(`${GRANT}&scope=operator`)],
  ['another grant', 400, 'unsupported_grant_type', () => ask('grant_type=password')],
  ['no grant', 400, 'invalid_request', () => ask('scope=agents:list')],
  ['a repeated parameter', 400, 'invalid_request', () => ask(`${GRANT}&${GRANT}`)],
  ['JSON', 400, 'invalid_request', () => ask('{}', { 'content-type': 'application/json' })],
  ['two ways to log in', 400, 'invalid_request', () => ask(`${GRANT}&client_secret=${client.clientSecret}`)],
  ['two client ids', 400, 'invalid_request', () => ask(`${GRANT}&client_id=cli_other`)],
  ['no login', 401, 'invalid_client', () => ask(GRANT, { authorization: undefined })],
  ['a wrong id', 401, 'invalid_client', () => ask(GRANT, basic('cli_other', client.clientSecret))],
  [
    'a secret with more after it',
    401,
    'invalid_client',
    () => ask(GRANT, basic(client.clientId, `${client.clientSecret}:x`)),
  ],
  [
    'an API key as the secret',
    401,
    'invalid_client',
    () => tenant.apiKey('agents:list').then(({ id, key }) => ask(GRANT, basic(id, key))),
  ],
  ['no proof', 400, 'invalid_dpop_proof', () => ask(GRANT, { dpop: undefined })],
  [
    'a proof for another URL',
    400,
    'invalid_dpop_proof',
    async () => ask(GRANT, { dpop: await proof({ htu: server.url + TOKEN }) }),
  ],
  ['an old proof', 400, 'invalid_dpop_proof', async () => ask(GRANT, { dpop: await proof({ iat: 1 }) })],
  ['GET', 405, 'invalid_request', () => server.get(TOKEN)],
])('%s gets %i %s', async (_, status, error, send) => {
  const answer = await send();
  expect([answer.status, answer.body.error]).toEqual([status, error]);
  // RFC 6749 section 5.2 allows only these characters.
  expect(answer.body.error_description).toMatch(/^[ !#-[\]-~]+$/);
  expect(answer.headers).toMatchObject({ 'content-type': 'application/json', 'cache-control': 'no-store' });
  expect(answer.headers['www-authenticate']).toBe(status === 401 ? 'Basic realm="fleetcard"' : undefined);
});

test('one proof buys one token, even when sent many times at once', async () => {
  const dpop = await proof();
  const answers = await Promise.all(Array.from({ length: 20 }, () => ask(GRANT, { dpop })));
  expect(answers.map(({ body }) => body.error ?? 'issued').sort()).toEqual([
    ...Array(19).fill('invalid_dpop_proof'),
    'issued',
  ]);
});

test("a suspended tenant's client gets no token, and cannot use the one it has", async () => {
  await server.operator('PATCH', `/v1/tenants/${tenant.id}`, { status: 'suspended' }).expect(200);
  expect(await ask(GRANT)).toMatchObject({ status: 400, body: { error: 'unauthorized_client' } });
  expect((await client.get('/v1/admin/agents')).body.code).toBe('tenant_suspended');
});
