// RFC 9449 at the resources, behind a public URL whose path prefix a proxy strips.
import { decodeJwt, decodeProtectedHeader, generateKeyPair, SignJWT } from 'jose';
import { dpopClient } from './support/dpop-client.js';
import { startServer } from './support/product.js';
import { rawRequest } from './support/raw-http.js';
import { bearer, createTenant, LIST } from './support/tenants.js';

const PUBLIC_URL = 'https://cards.example/registry';
const ADMIN = '/v1/admin/agents';
const now = () => Math.floor(Date.now() / 1000);

let server, tenant, client;

beforeAll(async () => {
  server = await startServer({ FLEETCARD_PUBLIC_URL: PUBLIC_URL });
  tenant = await createTenant(server);
  client = await dpopClient(server, tenant, { scopes: ['agents:list', 'agents:write'] });
});

function expectRefusal({ status, body, headers }, code, words) {
  expect([status, body.code, body.detail]).toEqual([401, code, expect.stringMatching(words)]);
  expect(headers['www-authenticate']).toContain(`error="${code}", error_description="${body.detail}"`);
}

test.each(['ES256', 'EdDSA', 'Ed25519', 'RS256', 'PS256'])('a client with a %s key gets in', async (alg) => {
  const stock = await dpopClient(server, tenant, { alg });
  const answer = await stock.stockGet(`${LIST}?limit=5`);
  expect([answer.status, await answer.json()]).toEqual([200, { agents: [] }]);
  // The stock client picks one name for an Ed25519 key; this proof uses the one asked for.
  expect((await stock.get(LIST)).status).toBe(200);
});

describe.each([LIST, ADMIN])('at %s', (path) => {
  const send = async (options, more) => server.get(path, { ...(await client.headers(path, options)), ...more });

  test('of many copies of one proof, sent at once, exactly one works', async () => {
    const headers = await client.headers(path);
    const answers = await Promise.all(Array.from({ length: 30 }, () => server.get(path, headers)));
    const refused = answers.filter(({ status }) => status !== 200);
    expect(refused).toHaveLength(29);
    for (const answer of refused) expectRefusal(answer, 'invalid_dpop_proof', /already used/);
  });

  test.each([
    `HTTPS://CARDS.example:443/registry${path}`,
    `https://cards.example/x/../%72egistry${path}`,
    `${PUBLIC_URL}${path}?limit=1#top`,
  ])('the htu %s is normalised', async (htu) => expect((await send({ claims: { htu } })).status).toBe(200));

  test('the htu comes from the public URL, never from the request', async () => {
    const spoofed = { host: 'other.example', 'x-forwarded-host': 'other.example', 'x-forwarded-proto': 'https' };
    expect((await send({}, spoofed)).status).toBe(200);
    for (const base of [
      'https://other.example/registry',
      'http://other.example',
      'https://cards.example',
      server.url,
    ]) {
      expectRefusal(
        await send({ claims: { htu: base + path } }, spoofed),
        'invalid_dpop_proof',
        `must be ${PUBLIC_URL}${path}`,
      );
    }
    expect((await rawRequest(server, `GET http://other.example${path}`, await client.headers(path))).status).toBe(200);
  });

  test.each([
    [{ claims: { htm: 'POST' } }, /htm/],
    [{ claims: { htu: `${PUBLIC_URL}${path}/` } }, /htu/],
    [{ claims: { ath: undefined } }, /ath/],
    [{ claims: { jti: undefined } }, /jti/],
    [{ claims: { iat: undefined } }, /iat/],
    [{ header: { typ: 'JWT' } }, /typ/],
    [{ header: { jwk: undefined } }, /jwk/],
  ])('a faulty proof is refused with its reason (%#)', async (options, words) =>
    expectRefusal(await send(options), 'invalid_dpop_proof', words),
  );

  test.each([-1, 1])('a clock may be a little off, and is shown both times when it is far off (%i)', async (sign) => {
    expect((await send({ claims: { iat: now() + sign * 40 } })).status).toBe(200);
    const before = now();
    const iat = before + sign * 90;
    const answer = await send({ claims: { iat } });
    expectRefusal(answer, 'invalid_dpop_proof', new Date(iat * 1000).toISOString());
    const serverTime = Date.parse(/server time is (\S+)/.exec(answer.body.detail)[1]) / 1000;
    expect(serverTime).toBeGreaterThanOrEqual(before);
    expect(serverTime).toBeLessThan(now() + 1);
  });

  test('a token is useless without its key', async () => {
    const { authorization, dpop } = await client.headers(path);
    expectRefusal(await server.get(path, { authorization }), 'invalid_dpop_proof', /no DPoP header/);
    expectRefusal(await server.get(path, bearer(client.token)), 'invalid_token', /not as Bearer/);
    expectRefusal(await server.get(path, { ...bearer(client.token), dpop }), 'invalid_token', /not as Bearer/);
    expectRefusal(await server.get(path, { authorization, dpop: [dpop, dpop] }), 'invalid_dpop_proof', /exactly one/);
    expectRefusal(await send({ signer: await generateKeyPair('ES256') }), 'invalid_token', /bound to/);
  });
});

test('a token signed by anyone else is refused', async () => {
  const forged = await new SignJWT(decodeJwt(client.token))
    .setProtectedHeader(decodeProtectedHeader(client.token))
    .sign(client.keys.privateKey);
  expectRefusal(
    await client.get(LIST, { authorization: `DPoP ${forged}` }),
    'invalid_token',
    /not issued by this server/,
  );
});

test('a stock client reads the challenges, and a deleted client loses its tokens', async () => {
  const doomed = await dpopClient(server, tenant);
  const resource_metadata = `${PUBLIC_URL}/.well-known/oauth-protected-resource`;
  const challenges = (parameters) => [
    { scheme: 'dpop', parameters: { ...parameters, algs: 'ES256 EdDSA Ed25519 RS256 PS256', resource_metadata } },
    { scheme: 'bearer', parameters: { realm: 'fleetcard', resource_metadata } },
  ];
  await expect(doomed.stockGet(ADMIN)).rejects.toMatchObject({
    status: 403,
    cause: challenges({ error: 'insufficient_scope', scope: 'agents:write' }),
  });
  await tenant.admin('DELETE', `/clients/${doomed.clientId}`).expect(204);
  await expect(doomed.stockGet(LIST)).rejects.toMatchObject({
    status: 401,
    cause: challenges({ error: 'invalid_token', error_description: expect.stringContaining('deleted') }),
  });
  await expect(doomed.renew()).rejects.toMatchObject({ status: 401, cause: [{ scheme: 'basic' }] });
});

test('a request without a credential gets challenges without an error', async () =>
  expect((await server.get(LIST).expect(401)).headers['www-authenticate']).not.toContain('error'));

test('a used proof stays used after the process is killed, and a new token works at once', async () => {
  const headers = await client.headers(LIST, { claims: { iat: now() + 50 } });
  await server.get(LIST, headers).expect(200);
  server = await server.restart({}, 'SIGKILL');
  expect((await server.get(LIST, headers).expect(401)).body.detail).toMatch(/already used|before a restart/);
  expect((await (await client.renew()).stockGet(LIST)).status).toBe(200);
});
