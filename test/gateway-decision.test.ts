// Who may call an agent. nginx and Traefik ask in one way and Envoy in another, and both get the same verdicts.
import { dpopClient } from './support/dpop-client.js';
import { CHECKS, comparable, proofFor, PUBLIC_ORIGIN, verdictOf } from './support/gateway-checks.js';
import { OPERATOR_KEY, startServer } from './support/product.js';
import { rawRequest } from './support/raw-http.js';
import { bearer, createTenant, LIST, sampleCard, WELL_KNOWN } from './support/tenants.js';

const INVOKE = { scopes: ['agents:invoke'] };
const [ALLOWED, MISSING, NO_CREDENTIAL] = ['200', '404 not_found', '401 credential_required'];
const [BAD_TOKEN, BAD_PROOF, NOT_LISTED] = ['401 invalid_token', '401 invalid_dpop_proof', '403 not_an_invoker'];

let server, owner, partner, ownKey, ownClient, partnerClient, callers;

const publish = (slug, settings, tenant = owner, card = sampleCard(slug)) =>
  tenant.put(slug, card, { publicUrl: PUBLIC_ORIGIN, ...settings }).expect(201);
const keyOf = async (tenant, ...scopes) => bearer((await tenant.apiKey(...scopes)).key);

beforeAll(async () => {
  server = await startServer({ FLEETCARD_KEYLESS_ENABLED: 'true' });
  [owner, partner] = [await createTenant(server, 'Owner'), await createTenant(server, 'Partner')];
  const invokers = [partner.id];
  await publish('internal', { invokers, publicCard: 'full' });
  await publish('tenant', { a2aVisibility: 'tenant', invokers, publicCard: 'full' });
  await publish('external', { a2aVisibility: 'external', publicCard: 'redacted' });
  await publish('shared', { a2aVisibility: 'external', invokers });
  await publish('elsewhere', { a2aVisibility: 'tenant', publicUrl: 'https://elsewhere.example' });
  await publish('direct', { a2aVisibility: 'tenant', publicUrl: null });
  const supportedInterfaces = [{ url: 'routes.example:443', protocolBinding: 'GRPC', protocolVersion: '1.0' }];
  await publish('grpc', { a2aVisibility: 'tenant', publicUrl: null }, owner, sampleCard('G', { supportedInterfaces }));

  ownKey = await owner.apiKey('agents:invoke');
  ownClient = await dpopClient(server, owner, INVOKE);
  partnerClient = await dpopClient(server, partner, INVOKE);
  const withKey = (headers) => () => headers;
  const withProof = (client) => () => proofFor(client, 'POST', '/a2a');
  callers = {
    'its own API key': withKey(bearer(ownKey.key)),
    'its own client': withProof(ownClient),
    'its own key that only lists': withKey(owner.reader),
    "the partner's client": withProof(partnerClient),
    "the partner's client that only lists": withProof(await dpopClient(server, partner)),
    "the partner's API key": withKey(await keyOf(partner, 'agents:invoke')),
    "a stranger's client": withProof(await dpopClient(server, await createTenant(server), INVOKE)),
    'its own key that also writes': withKey(await keyOf(owner, 'agents:invoke', 'agents:write')),
    'its own admin key': withKey(bearer(owner.adminKey)),
    'its own admin client': withProof(await dpopClient(server, owner, { scopes: ['tenant:admin'] })),
    'the operator key': withKey(bearer(OPERATOR_KEY)),
    'a wrong key': withKey(bearer(`${ownKey.key.slice(0, -4)}AAAA`)),
    'no credential': withKey({}),
  };
});

describe.each(Object.entries(CHECKS))('%s', (door, check) => {
  const ask = async (slug, method, target, headers, tenant = owner) =>
    check(server, `${tenant.id}/${slug}`, method, target, await headers);
  const verdict = async (...request) => verdictOf(await ask(...request));
  const [NO_SCOPE, TOO_STRONG] = ['403 insufficient_scope', '403 credential_too_strong'];

  test.each([
    ['its own API key', MISSING, ALLOWED, ALLOWED, ALLOWED],
    ['its own client', MISSING, ALLOWED, ALLOWED, ALLOWED],
    ['its own key that only lists', MISSING, NO_SCOPE, NO_SCOPE, NO_SCOPE],
    ["the partner's client", MISSING, MISSING, NOT_LISTED, ALLOWED],
    ["the partner's client that only lists", MISSING, MISSING, NO_SCOPE, NO_SCOPE],
    ["the partner's API key", MISSING, MISSING, BAD_TOKEN, BAD_TOKEN],
    ["a stranger's client", MISSING, MISSING, NOT_LISTED, NOT_LISTED],
    ['its own key that also writes', MISSING, TOO_STRONG, TOO_STRONG, TOO_STRONG],
    ['its own admin key', MISSING, TOO_STRONG, TOO_STRONG, TOO_STRONG],
    ['its own admin client', MISSING, TOO_STRONG, TOO_STRONG, TOO_STRONG],
    ['the operator key', MISSING, MISSING, TOO_STRONG, TOO_STRONG],
    ['a wrong key', BAD_TOKEN, BAD_TOKEN, BAD_TOKEN, BAD_TOKEN],
    ['no credential', NO_CREDENTIAL, NO_CREDENTIAL, NO_CREDENTIAL, NO_CREDENTIAL],
  ])('a call with %s: internal %s, tenant %s, external %s, with an invoker %s', async (who, ...expected) => {
    const missing = await ask('missing', 'POST', '/a2a', callers[who]());
    expect(verdictOf(missing)).toBe(expected[0]);
    for (const [column, slug] of ['internal', 'tenant', 'external', 'shared'].entries()) {
      const answer = await ask(slug, 'POST', '/a2a', callers[who]());
      expect([slug, verdictOf(answer)]).toEqual([slug, expected[column]]);
      if (answer.status === missing.status && expected[column] === expected[0])
        expect(comparable(answer)).toBe(comparable(missing));
    }
  });

  test('a hidden agent looks like a missing one, whatever is wrong with the request', async () => {
    for (const [method, target, headers] of [
      ['POST', '/a2a', () => proofFor(partnerClient, 'POST', '/a2a', 'https://wrong.example')],
      ['POST', '/a2a', () => proofFor(partnerClient, 'GET', '/a2a')],
      ['POST', '/x/../a2a', () => proofFor(partnerClient, 'POST', '/a2a')],
      ['GET', WELL_KNOWN, () => proofFor(partnerClient, 'GET', WELL_KNOWN)],
      ['GET', WELL_KNOWN, () => ({})],
      ['POST', WELL_KNOWN, () => ({})],
    ]) {
      const missing = comparable(await ask('missing', method, target, headers()));
      for (const slug of ['internal', 'tenant'])
        expect(comparable(await ask(slug, method, target, headers()))).toBe(missing);
      expect(comparable(await ask('tenant', method, target, headers(), { id: 'ten_unknown' }))).toBe(missing);
    }
  });

  test.each([
    ['another method', 'tenant', 'GET', '/a2a', PUBLIC_ORIGIN],
    ['another path', 'tenant', 'POST', '/a2a/other', PUBLIC_ORIGIN],
    ['another port', 'tenant', 'POST', '/a2a', `${PUBLIC_ORIGIN}:8443`],
    ['another scheme', 'tenant', 'POST', '/a2a', 'http://agents.example'],
    ['the upstream', 'tenant', 'POST', '/a2a', 'https://routes.example'],
    ["another agent's host", 'elsewhere', 'POST', '/a2a', PUBLIC_ORIGIN],
    ['no origin', 'tenant', 'POST', '/a2a', ''],
    ['no origin, for an agent that has none', 'grpc', 'POST', '/a2a', ''],
  ])('a proof that names %s is refused, whatever host the headers claim', async (_, slug, method, path, origin) => {
    const host = URL.parse(origin)?.host ?? 'localhost';
    const headers = { ...(await proofFor(ownClient, method, path, origin)), host, 'x-forwarded-host': host };
    const answer = await ask(slug, 'POST', '/a2a', headers);
    expect(verdictOf(answer)).toBe(BAD_PROOF);
    expect(JSON.stringify(answer)).not.toMatch(/(agents|elsewhere|routes)\.example/);
  });

  test("a proof for Fleetcard opens no agent, and an agent's proof opens nothing of Fleetcard's", async () => {
    const client = await dpopClient(server, owner, { scopes: ['agents:list', 'agents:invoke'] });
    expect(await verdict('tenant', 'GET', LIST, client.headers(LIST))).toBe(BAD_PROOF);
    const forAgent = { ...(await proofFor(client, 'GET', LIST)), 'x-forwarded-method': 'GET', 'x-forwarded-uri': LIST };
    expect(verdictOf(await server.get(LIST, forAgent))).toBe(BAD_PROOF);
  });

  test('a proof works once, without the query, and a token does not work without one', async () => {
    const headers = await proofFor(ownClient, 'POST', '/a2a');
    expect(await verdict('tenant', 'POST', '/a2a?page=2', headers)).toBe(ALLOWED);
    for (const again of Object.values(CHECKS))
      expect(verdictOf(await again(server, `${owner.id}/shared`, 'POST', '/a2a', headers))).toBe(BAD_PROOF);
    expect(await verdict('tenant', 'POST', '/a2a', { authorization: headers.authorization })).toBe(BAD_PROOF);
    expect(await verdict('tenant', 'POST', '/a2a', bearer(ownClient.token))).toBe(BAD_TOKEN);
  });

  test("without a publicUrl, a proof names the card's own endpoint", async () => {
    const call = (origin) => verdict('direct', 'POST', '/a2a', proofFor(ownClient, 'POST', '/a2a', origin));
    expect([await call('https://routes.example'), await call(PUBLIC_ORIGIN)]).toEqual([ALLOWED, BAD_PROOF]);
  });

  test('a credential is fully checked on a path that is open to all', async () => {
    expect(await verdict('external', 'GET', WELL_KNOWN, callers['a wrong key']())).toBe(BAD_TOKEN);
    expect(await verdict('external', 'GET', WELL_KNOWN, bearer(owner.adminKey))).toBe(TOO_STRONG);
    expect(await verdict('external', 'GET', WELL_KNOWN, callers['its own client']())).toBe(BAD_PROOF);
    expect(await verdict('external', 'POST', WELL_KNOWN, owner.reader)).toBe(NO_SCOPE);
  });

  test('the identity headers name only a caller that may invoke, whatever the client sent', async () => {
    const madeUp = { 'x-fleetcard-tenant': 'ten_other', 'x-fleetcard-client': 'boss', 'x-tenant-id': 'ten_other' };
    for (const [slug, credential, tenantId, clientId] of [
      ['shared', bearer(ownKey.key), owner.id, ownKey.id],
      ['shared', await proofFor(partnerClient, 'GET', WELL_KNOWN), partner.id, partnerClient.clientId],
      ['external', await proofFor(partnerClient, 'GET', WELL_KNOWN), '', ''],
      ['external', owner.reader, '', ''],
      ['external', {}, '', ''],
    ]) {
      expect(await ask(slug, 'GET', WELL_KNOWN, { ...credential, ...madeUp })).toMatchObject({
        status: 200,
        headers: { 'x-fleetcard-tenant': tenantId, 'x-fleetcard-client': clientId, 'cache-control': 'no-store' },
      });
    }
  });

  test('a refusal has a challenge, and repeats its body in a header', async () => {
    const { headers, body } = await ask('tenant', 'POST', '/a2a');
    expect(headers['www-authenticate']).toMatch(/Bearer .*DPoP |DPoP .*Bearer /);
    expect(JSON.parse(headers['x-fleetcard-problem'])).toEqual(body);
  });

  test('OPTIONS is judged like any other method', async () => {
    const preflight = { origin: 'https://app.example', 'access-control-request-method': 'POST' };
    expect(await verdict('external', 'OPTIONS', '/a2a', preflight)).toBe(NO_CREDENTIAL);
    expect(await verdict('external', 'OPTIONS', WELL_KNOWN, preflight)).toBe('405 method_not_allowed');
    expect(await verdict('external', 'OPTIONS', '/a2a', bearer(ownKey.key))).toBe(ALLOWED);
    for (const rest of ['', '/', '/%ff', '?x']) {
      const { status } = await rawRequest(server, `OPTIONS /v1/gateway/${owner.id}/external/${door}${rest}`, preflight);
      expect(`${rest} ${status}`).toMatch(/ 40[014]$/);
    }
  });

  test('each change acts on the next call', async () => {
    const slug = `changing-${door}`;
    const client = await dpopClient(server, partner, INVOKE);
    const call = (origin) => verdict(slug, 'POST', '/a2a', proofFor(client, 'POST', '/a2a', origin));
    const moved = 'https://moved.example';
    await publish(slug, { a2aVisibility: 'external' });
    expect(await call()).toBe(NOT_LISTED);
    for (const [settings, expected, origin] of [
      [{ invokers: [partner.id] }, ALLOWED],
      [{ a2aVisibility: 'tenant' }, MISSING],
      [{ a2aVisibility: 'external' }, ALLOWED],
      [{ publicUrl: `${moved}/a2a` }, BAD_PROOF],
      [{}, ALLOWED, moved],
      [{ invokers: [] }, NOT_LISTED, moved],
    ]) {
      await owner.admin('PATCH', `/agents/${slug}`, settings).expect(200);
      expect([settings, await call(origin)]).toEqual([settings, expected]);
    }
    await owner.admin('DELETE', `/agents/${slug}`).expect(204);
    expect(await call(moved)).toBe(MISSING);
    await publish(slug, { a2aVisibility: 'external', invokers: [partner.id] });
    expect(await call()).toBe(ALLOWED);
    await partner.admin('DELETE', `/clients/${client.clientId}`).expect(204);
    expect(await call()).toBe(BAD_TOKEN);
  });

  test('a suspended tenant can neither call nor be called', async () => {
    const tenant = await createTenant(server);
    await publish('open', { a2aVisibility: 'external', publicCard: 'full', invokers: [partner.id] }, tenant);
    await publish(`host-${door}`, { a2aVisibility: 'external', invokers: [tenant.id] });
    const client = await dpopClient(server, tenant, INVOKE);
    for (const [status, expected] of [
      ['suspended', ['403 tenant_suspended', MISSING, NO_CREDENTIAL]],
      ['active', [ALLOWED, ALLOWED, ALLOWED]],
    ]) {
      await server.operator('PATCH', `/v1/tenants/${tenant.id}`, { status }).expect(200);
      expect([
        await verdict(`host-${door}`, 'POST', '/a2a', proofFor(client, 'POST', '/a2a')),
        await verdict('open', 'POST', '/a2a', proofFor(partnerClient, 'POST', '/a2a'), tenant),
        await verdict('open', 'GET', WELL_KNOWN, {}, tenant),
      ]).toEqual(expected);
    }
  });
});

test.each([
  [{}],
  [{ 'x-forwarded-method': 'GET' }],
  [{ 'x-forwarded-uri': WELL_KNOWN }],
  [{ 'x-forwarded-method': 'GET', 'X-Forwarded-Method': 'POST', 'x-forwarded-uri': WELL_KNOWN }],
  [{ 'x-forwarded-method': 'GET', 'x-forwarded-uri': `${WELL_KNOWN}?`, 'X-Forwarded-Uri': '/a2a' }],
])('forward-auth refuses to guess the request from %j', async (headers) => {
  const answer = await rawRequest(server, `GET /v1/gateway/${owner.id}/external/forward-auth`, headers);
  expect(verdictOf(answer)).toBe('400 invalid_request');
});

test("ext-authz ignores X-Forwarded headers, which are the caller's own", async () => {
  const claimed = { 'x-forwarded-method': 'GET', 'x-forwarded-uri': WELL_KNOWN };
  const answer = await CHECKS['ext-authz'](server, `${owner.id}/external`, 'POST', '/a2a', claimed);
  expect(verdictOf(answer)).toBe(NO_CREDENTIAL);
});
