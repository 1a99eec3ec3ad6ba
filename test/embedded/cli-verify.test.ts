// `fleetcard verify` passes only what the expected signer signed, and says why.
import { generateKeyPairSync, sign } from 'node:crypto';
import { canonicalizeAgentCard } from '@a2a-js/sdk';
import canonicalize from 'canonicalize';
import { cliOf, cliWith } from '../support/cli.js';
import { startServer } from '../support/product.js';
import { startSite } from '../support/site.js';
import { createTenant, sampleCard, V1, WELL_KNOWN } from '../support/tenants.js';

let server, tenant, other, cli, anonymous, card, envelope;

const SECURED = {
  securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: 'Bearer' } } },
  securityRequirements: [{ schemes: { bearer: { list: [] } } }],
};

beforeAll(async () => {
  server = await startServer();
  [tenant, other] = [await createTenant(server), await createTenant(server)];
  cli = cliOf(server, tenant);
  anonymous = cliWith({ FLEETCARD_URL: server.url });
  await tenant.put('router', sampleCard('Router', SECURED), { a2aVisibility: 'external' }).expect(201);
  card = (await server.get(tenant.cardPath('router'), { ...tenant.reader, ...V1 })).body;
  envelope = (await server.get('/v1/a2a/agents/router/card', tenant.reader)).body;
});

const refusal = async (run, command, options) => {
  const { error } = await run.json(`verify ${command}`, { ...options, code: 1 });
  expect(error.code).toBe('verification_failed');
  return error.message;
};

test('it names the tenant, key and form of a card, an envelope and a fleet card', async () => {
  const signer = {
    verified: true,
    tenantId: tenant.id,
    tenantExpected: true,
    keyId: envelope.keyId,
    keySet: server.url + tenant.keySetPath,
  };
  for (const [run, path, expected] of [
    [cliOf(server, other), tenant.cardPath('router'), { kind: 'card', form: 'as-served', agent: 'router' }],
    [cli, '/v1/a2a/agents/router/card', { kind: 'envelope', form: 'jwt', agent: 'router', revision: 1 }],
    [cli, WELL_KNOWN, { kind: 'fleet', agentCount: 1 }],
    [anonymous, tenant.fleetPath, { kind: 'fleet', agentCount: 1 }],
  ])
    expect(await run.json(`verify ${server.url}${path}`)).toMatchObject({ ...signer, ...expected });
});

test('with no tenant expected it says who signed, and with another it fails', async () => {
  const input = JSON.stringify(card);
  expect((await anonymous('verify -', { input })).stdout).toContain(`${tenant.id} (this is who signed`);
  expect(await refusal(cliOf(server, other), '-', { input })).toMatch(new RegExp(`has no key.*--tenant ${tenant.id}`));
  expect(await refusal(cli, `${server.url}${tenant.fleetPath} --tenant ${other.id}`)).toContain('was asked for');
});

test('a changed card fails, also where the signature for the SDKs would miss it', async () => {
  const files = {
    stripped: { ...card, securityRequirements: undefined },
    added: { ...card, note: 'Pay here' },
    unsigned: sampleCard('Router'),
    envelope: { ...envelope, card: { ...envelope.card, name: 'Other' } },
    redated: { ...envelope, signedAt: '2100-01-01T00:00:00.000Z' },
    posing: { ...envelope, supportedInterfaces: [{ url: 'https://elsewhere.example' }] },
    keys: await tenant.keySet(),
  };
  expect(await refusal(cli, 'stripped', { files })).toContain('changed after key');
  expect(await refusal(cli, 'added --jwks keys', { files })).toContain('changed after key');
  expect(await refusal(cli, 'unsigned', { files })).toContain('not signed');
  expect(await refusal(cli, 'envelope', { files })).toContain('"card" beside it was changed');
  expect(await refusal(cli, 'redated', { files })).toContain('"signedAt" beside it was changed');
  expect(await refusal(cli, 'posing', { files })).toContain('"supportedInterfaces" beside it was added');
});

test("a genuine card fails at another agent's, tenant's or fleet's address", async () => {
  const paths = [tenant.cardPath('router'), tenant.cardPath('payments'), tenant.fleetPath, other.cardPath('router')];
  const mirror = await startSite(Object.fromEntries(paths.map((path) => [path, card])));
  const [right, agent, fleet, elsewhere] = paths.map((path) => mirror.url + path);
  await cli.json(`verify ${right}`);
  expect(await refusal(cli, agent)).toContain('is for the agent "router", but "payments" was asked for');
  expect(await refusal(cli, fleet)).toContain('not a fleet card');
  expect(await refusal(cli, elsewhere)).toContain(`Not verified with the keys of ${other.id}`);
  expect(await refusal(cli, `${elsewhere} --jwks ${server.url}${tenant.keySetPath}`)).toContain(`is for ${tenant.id}`);
});

test('the credential goes only under FLEETCARD_URL, redirects included', async () => {
  const to = (location) => (_, response) => response.writeHead(302, { location }).end();
  const away = await startSite({ '/card': card });
  const site = await startSite({ '/base/card': to('/basement'), '/basement': to(`${away.url}/card`) });
  const options = { env: { FLEETCARD_URL: `${site.url}/base` }, files: { keys: await tenant.keySet() } };
  await cli.json(`verify ${site.url}/base/card --jwks keys`, options);
  expect([...site.requests, ...away.requests].map(({ headers }) => headers.authorization)).toEqual([
    `Bearer ${tenant.adminKey}`,
    undefined,
    undefined,
  ]);
});

describe("a publisher's own signature", () => {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const jwk = { ...publicKey.export({ format: 'jwk' }), kid: 'team' };
  const encoded = (text) => Buffer.from(text).toString('base64url');

  function signed(unsigned, payload, jku) {
    const header = encoded(JSON.stringify({ alg: 'EdDSA', kid: 'team', jku }));
    const signature = encoded(sign(null, Buffer.from(`${header}.${encoded(payload)}`), privateKey));
    return { ...unsigned, signatures: [{ protected: header, signature }] };
  }

  test('its jku is never followed, but its keys can be named', async () => {
    const site = await startSite({ '/keys': { keys: [jwk] } });
    const files = { card: signed(sampleCard('A'), canonicalize(sampleCard('A')), `${site.url}/keys`) };
    for (const run of [cli, anonymous])
      expect(await refusal(run, 'card', { files })).toMatch(/was not followed.*--jwks/);
    expect(site.requests).toEqual([]);
    expect(await cli.json(`verify card --jwks ${site.url}/keys`, { files })).toMatchObject({
      keyId: 'team',
      form: 'as-served',
    });
  });

  test('a tenant that it names is only a claim', async () => {
    const files = { jwk, card: signed(sampleCard('A'), canonicalize(sampleCard('A')), server.url + other.keySetPath) };
    expect((await cli('verify card --jwks jwk', { files })).stdout).toContain(`${other.id} (as the signer claims`);
  });

  test('a partial form passes only if what it leaves out does not matter, and names that', async () => {
    const plain = sampleCard('A');
    const bare = sampleCard('A', { skills: [] });
    const secured = sampleCard('A', SECURED);
    const login = { openIdConnectSecurityScheme: { openIdConnectUrl: 'https://id.example' } };
    const withLogin = (more) => sampleCard('A', { securitySchemes: { login: { ...login, ...more } } });
    const files = {
      jwk,
      snake: signed({ ...plain, supported_interfaces: [{ url: 'https://elsewhere.example' }] }, canonicalize(plain)),
      login: signed(withLogin({ openIdConnectUrl: 'https://elsewhere.example' }), canonicalize(withLogin())),
      specification: signed({ ...plain, note: 'x' }, canonicalize(plain)),
      sdk: signed(bare, canonicalizeAgentCard(bare)),
      security: signed(secured, canonicalizeAgentCard(secured)),
      endpoint: signed({ ...plain, url: 'https://elsewhere.example' }, canonicalize(plain)),
    };
    expect((await cli('verify specification --jwks jwk', { files })).stdout).toMatch(
      /^Verified in part[^]*specification's[^]*Not covered +note/,
    );
    expect((await cli.json('verify sdk --jwks jwk', { files })).form).toBe('sdk');
    expect(await refusal(cli, 'security --jwks jwk', { files })).toContain('does not cover securityRequirements');
    expect(await refusal(cli, 'endpoint --jwks jwk', { files })).toContain('does not cover');
    expect(await refusal(cli, 'snake --jwks jwk', { files })).toContain('does not cover supported_interfaces');
    expect(await refusal(cli, 'login --jwks jwk', { files })).toContain('securitySchemes.login.openIdConnectUrl');
  });

  test('it still verifies after put, and the server keeps the text as it was', async () => {
    await tenant.admin('POST', '/publisher-keys', { name: 'Team', jwk }).expect(201);
    const unsigned = sampleCard('Café', { weight: 1.5 });
    const text = JSON.stringify(signed(unsigned, canonicalize(unsigned)), null, 3).replace('1.5', '1.50');
    const files = { 'a.json': Buffer.from(`\uFEFF{"card": ${text}, "a2aVisibility": "tenant"}`, 'utf16le') };
    expect((await cli.json('agents put signed a.json', { files })).publisherSignature).toMatchObject({
      status: 'verified',
      form: 'as-served',
    });
    expect((await cli('agents source signed')).stdout).toBe(`${text}\n`);
  });
});
