// The card on an agent's own host, and how a public URL changes every card that is served.
import { DefaultAgentCardResolver } from '@a2a-js/sdk/client';
import * as olderSdk from 'a2a-sdk-0.3/client';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { dpopClient } from './support/dpop-client.js';
import { comparable, proofFor, PUBLIC_ORIGIN, verdictOf } from './support/gateway-checks.js';
import { startServer } from './support/product.js';
import { bearer, createTenant, LIST, sampleCard, V1, WELL_KNOWN } from './support/tenants.js';
import { verifyCard } from './support/verify.js';

const UPSTREAM = 'http://upstream.internal:9000';
const PUBLIC_URL = `${PUBLIC_ORIGIN}/planner`;
const EXTENDED = '/planner/extendedAgentCard';
const INTERNAL_IDENTITY = 'urn:example:agent:identity:internal';
const CARD = sampleCard('Planner', {
  supportedInterfaces: [
    { url: `${UPSTREAM}/a2a`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' },
    { url: `${UPSTREAM}/a2a/v03`, protocolBinding: 'JSONRPC', protocolVersion: '0.3' },
    { url: 'upstream.internal:50051', protocolBinding: 'GRPC', protocolVersion: '1.0' },
  ],
  provider: { organization: 'Vans', url: UPSTREAM },
  documentationUrl: 'http://upstream.internal/docs',
  iconUrl: `${UPSTREAM}/a2a/icon.png`,
  capabilities: {
    extensions: [{ uri: INTERNAL_IDENTITY }, { uri: 'urn:example:hooks', params: { at: [`${UPSTREAM}/a2a/hook`] } }],
  },
  securitySchemes: { own: { type: 'openIdConnect', openIdConnectUrl: `${UPSTREAM}/oidc` } },
  security: [{ own: [] }],
  skills: [{ ...sampleCard('').skills[0], security: [{ own: ['plan'] }] }],
});

let server, tenant, keySet, client, partner, partnerClient;

beforeAll(async () => {
  server = await startServer({ FLEETCARD_KEYLESS_ENABLED: 'true' });
  [tenant, partner] = [await createTenant(server), await createTenant(server)];
  await tenant.admin('PATCH', '/tenant', { publicExtensions: ['urn:example:hooks'] }).expect(200);
  for (const [slug, a2aVisibility, publicCard] of [
    ['planner', 'external', 'redacted'],
    ['full', 'external', 'full'],
    ['off', 'external', 'off'],
    ['staff', 'tenant', 'full'],
    ['hidden', 'internal', 'full'],
  ])
    await tenant.put(slug, CARD, { a2aVisibility, publicCard, publicUrl: PUBLIC_URL }).expect(201);
  keySet = await tenant.keySet();
  [client, partnerClient] = [await dpopClient(server, tenant), await dpopClient(server, partner)];
});

const routeOf = (slug) => `/v1/gateway/${tenant.id}/${slug}/card`;
const get = async (slug, path, headers) => server.get(routeOf(slug), { 'x-forwarded-uri': path, ...(await headers) });
const verdict = async (...request) => verdictOf(await get(...request));

describe('the card route', () => {
  test.each([WELL_KNOWN, `/any/prefix${WELL_KNOWN}?x=1`])('gives anyone the redacted card at %s', async (path) => {
    const { body, text, headers } = await get('planner', path);
    expect(body).toMatchObject({ name: 'Planner', skills: [], capabilities: { extendedAgentCard: true } });
    expect(text).toBe((await server.get(tenant.cardPath('planner'))).text);
    expect(headers['cache-control']).toBe('public, max-age=60');
    expect(headers.vary).toMatch(/Authorization.*A2A-Version/);
    expect((await get('planner', path, { 'if-none-match': headers.etag })).status).toBe(304);
  });

  test.each([WELL_KNOWN, EXTENDED])('gives a credential the extended card at %s', async (path) => {
    const { text } = await server.get(tenant.cardPath('staff'), tenant.reader).expect(200);
    expect(text).toContain(INTERNAL_IDENTITY);
    for (const credential of [tenant.reader, proofFor(client, 'GET', path)]) {
      const answer = await get('staff', path, credential);
      expect([answer.text, answer.headers['cache-control']]).toEqual([text, expect.stringContaining('private')]);
    }
  });

  test('gives another tenant the card without the internal identity, and only with DPoP', async () => {
    const { body, text } = await get('off', EXTENDED, proofFor(partnerClient, 'GET', EXTENDED));
    expect([body.skills.length, text.includes(INTERNAL_IDENTITY)]).toEqual([1, false]);
    expect(await verdict('off', EXTENDED, partner.reader)).toBe('401 invalid_token');
  });

  test.each(['x-forwarded-uri', 'x-replaced-path', 'x-envoy-original-path'])(
    'checks a proof against the path in %s, once',
    async (name) => {
      const send = async (proof) => verdictOf(await server.get(routeOf('staff'), { [name]: EXTENDED, ...proof }));
      const proof = await proofFor(client, 'GET', EXTENDED);
      expect([await send(proof), await send(proof)]).toEqual(['200', '401 invalid_dpop_proof']);
      for (const wrong of [
        proofFor(client, 'GET', WELL_KNOWN),
        proofFor(client, 'POST', EXTENDED),
        proofFor(client, 'GET', EXTENDED, UPSTREAM),
        client.headers(routeOf('staff')),
      ])
        expect(await send(await wrong)).toBe('401 invalid_dpop_proof');
    },
  );

  test('gives no card for a proof that was made for a call', async () => {
    expect(await verdict('staff', '/planner', proofFor(client, 'GET', '/planner'))).toBe('404 not_found');
    const call = { ...(await proofFor(client, 'POST', EXTENDED)), 'x-forwarded-method': 'POST' };
    expect(await verdict('staff', EXTENDED, call)).toBe('405 method_not_allowed');
  });

  test('refuses what it must', async () => {
    expect(await verdict('planner', EXTENDED)).toBe('401 credential_required');
    expect(await verdict('planner', WELL_KNOWN, bearer('wrong'))).toBe('401 invalid_token');
    expect(await verdict('planner', WELL_KNOWN, bearer(tenant.adminKey))).toBe('403 credential_too_strong');
    await server.call('POST', routeOf('planner')).expect(405);
    await server.call('HEAD', routeOf('planner')).expect(200);
  });

  test.each([
    ['no credential', () => ({}), 401, ['hidden', 'staff', 'off']],
    ["the tenant's key", () => tenant.reader, 404, ['hidden']],
    ["another tenant's key", () => partner.reader, 404, ['hidden', 'staff']],
    ["another tenant's proof", () => proofFor(partnerClient, 'GET', WELL_KNOWN), 404, ['hidden', 'staff']],
    ['a proof for elsewhere', () => proofFor(partnerClient, 'GET', WELL_KNOWN, UPSTREAM), 404, ['hidden', 'staff']],
  ])('with %s, a hidden agent looks like a missing one', async (_, credential, status, slugs) => {
    const missing = await get('missing', WELL_KNOWN, credential());
    expect(missing.status).toBe(status);
    for (const slug of slugs) expect(comparable(await get(slug, WELL_KNOWN, credential()))).toBe(comparable(missing));
  });
});

describe.each([
  ['1.0', V1],
  ['default', {}],
])('a public URL, in the %s form', (form, version) => {
  test.each([
    ['redacted', () => [routeOf('planner')]],
    ['full', () => [tenant.cardPath('full')]],
    ['extended', () => [routeOf('planner'), tenant.reader]],
    ['partner', () => [tenant.cardPath('planner'), partner.reader]],
    ['enveloped', () => [`${LIST}/planner/card`, tenant.reader]],
  ])('replaces the upstream in the %s card', async (view, request) => {
    const [path, credential] = request();
    const { body, text } = await server.get(path, { ...credential, ...version }).expect(200);
    const card = body.card ?? body;
    await verifyCard(card, keySet);
    if (body.card) expect((await jwtVerify(body.signature, createLocalJWKSet(keySet))).payload.card).toEqual(card);
    expect(text).not.toMatch(/upstream\.internal|"own"/);
    expect(card.supportedInterfaces.map(({ url }) => url)).toEqual([PUBLIC_URL, `${PUBLIC_URL}/v03`]);
    expect(card.securitySchemes.oauth.oauth2SecurityScheme.flows.clientCredentials.tokenUrl).toBe(
      `${server.url}/v1/oauth/token`,
    );
    const invoke = { list: ['agents:invoke'] };
    expect(card.securityRequirements).toEqual([
      { schemes: { oauth: invoke, dpop: invoke } },
      { schemes: { apiKey: invoke } },
    ]);

    const copy = `copy-${view}-${form.replace('.', '')}`;
    await tenant.put(copy, card).expect(201);
    const { supportedInterfaces, securityRequirements } = card;
    const reread = (await tenant.admin('GET', `/agents/${copy}`)).body.card;
    expect(reread).toMatchObject({ supportedInterfaces, securityRequirements });
  });
});

test('both SDKs resolve the card on the host, each to the public endpoint of its version', async () => {
  const fetchImpl = (url, init) =>
    fetch(server.url + routeOf('planner'), { headers: { ...init?.headers, 'x-forwarded-uri': new URL(url).pathname } });
  const current = await new DefaultAgentCardResolver({ fetchImpl }).resolve(PUBLIC_ORIGIN);
  expect(current.supportedInterfaces[0].url).toBe(PUBLIC_URL);
  const older = await new olderSdk.DefaultAgentCardResolver({ fetchImpl }).resolve(PUBLIC_ORIGIN);
  expect(older).toMatchObject({
    url: `${PUBLIC_URL}/v03`,
    protocolVersion: '0.3',
    securitySchemes: {
      oauth: { type: 'oauth2', flows: { clientCredentials: { tokenUrl: `${server.url}/v1/oauth/token` } } },
      dpop: { type: 'http', scheme: 'DPoP' },
      apiKey: { type: 'http', scheme: 'Bearer' },
    },
    security: [{ oauth: ['agents:invoke'], dpop: ['agents:invoke'] }, { apiKey: ['agents:invoke'] }],
  });
  await new olderSdk.ClientFactory().createFromAgentCard(older);
});

test('a public URL outlasts a new card, makes no revision, and is undone by null', async () => {
  const endpoint = async () => (await get('moving', WELL_KNOWN, tenant.reader)).body.supportedInterfaces[0].url;
  const patch = (publicUrl) => tenant.admin('PATCH', '/agents/moving', { publicUrl }).expect(200);
  await tenant.put('moving', CARD, { a2aVisibility: 'tenant' }).expect(201);
  expect(await endpoint()).toBe(`${UPSTREAM}/a2a`);
  expect((await patch(PUBLIC_ORIGIN)).body.revision).toBe(1);
  expect(await endpoint()).toBe(`${PUBLIC_ORIGIN}/a2a`);
  await tenant.put('moving', { ...CARD, version: '2' }).expect(200);
  expect(await endpoint()).toBe(`${PUBLIC_ORIGIN}/a2a`);
  expect((await tenant.admin('GET', '/agents/moving')).body.card.supportedInterfaces[0].url).toBe(`${UPSTREAM}/a2a`);
  await patch(null);
  expect(await endpoint()).toBe(`${UPSTREAM}/a2a`);
});
