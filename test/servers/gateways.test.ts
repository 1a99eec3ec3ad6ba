// A real agent behind real nginx and real Traefik, each on its shipped configuration.
import { randomUUID } from 'node:crypto';
import { SendMessageRequest, TaskState } from '@a2a-js/sdk';
import { ClientFactory, JsonRpcTransportFactory, RestTransportFactory } from '@a2a-js/sdk/client';
import * as oauth from 'oauth4webapi';
import { dpopClient } from '../support/dpop-client.js';
import { faultProxy } from '../support/fault-proxy.js';
import { expectUnavailable } from '../support/faults.js';
import { GATEWAYS, startGateway } from '../support/gateways.js';
import { within } from '../support/processes.js';
import { startServer, storeOn } from '../support/product.js';
import { streamingAgent } from '../support/streaming-agent.js';
import { bearer, createTenant, sampleCard, V1, WELL_KNOWN } from '../support/tenants.js';
import { verifyCard } from '../support/verify.js';

const NAMES = Object.keys(GATEWAYS);
const SCOPES = ['agents:list', 'agents:invoke'];
const OPEN_ROUTE = '/status';
const FORGED_IDENTITY = Object.fromEntries(
  ['X-Fleetcard-', 'X_Fleetcard_', 'X_Fleetcard-', 'x-fleetcard_'].flatMap((start) =>
    ['Tenant', 'Client'].map((end) => [start + end, 'forged']),
  ),
);
/** Traefik refuses or tidies these before it routes them. A tidied one is an ordinary request for the card. */
const READ_BY_TRAEFIK = {
  [`/rest/tasks#${WELL_KNOWN}`]: 400,
  [`/rest/tasks/..${WELL_KNOWN}`]: 200,
  [`/${WELL_KNOWN}`]: 200,
  '/.well-known/agent-card%2Ejson': 200,
};
const claimingToBe = (path) => ({
  'x-forwarded-method': 'GET',
  'x-forwarded-uri': path,
  'x-replaced-path': path,
  'x-envoy-original-path': path,
});

let server, redisNetwork, agent, owner, partner, keySet, key, ownClient, partnerClient;
const gateways = {};

beforeAll(async () => {
  redisNetwork = await faultProxy(process.env.TEST_REDIS_URL);
  server = await startServer({
    ...(await storeOn(process.env.TEST_POSTGRES_URL, redisNetwork.url)),
    FLEETCARD_KEYLESS_ENABLED: 'true',
    FLEETCARD_ROUTES_ENABLED: 'true',
    FLEETCARD_TRUSTED_PROXIES: '127.0.0.1',
  });
  agent = await streamingAgent();
  [owner, partner] = [await createTenant(server, 'Owner'), await createTenant(server, 'Partner')];
  const card = sampleCard('Echo', { supportedInterfaces: agent.supportedInterfaces });
  for (const name of NAMES) {
    gateways[name] = await startGateway(name, server, owner, agent);
    await owner.put(name, card, { publicUrl: gateways[name].url, publicCard: 'redacted' }).expect(201);
  }
  keySet = await owner.keySet();
  key = await owner.apiKey(...SCOPES);
  ownClient = await dpopClient(server, owner, { scopes: SCOPES });
  partnerClient = await dpopClient(server, partner, { scopes: SCOPES });
});

const change = (name, settings) => owner.admin('PATCH', `/agents/${name}`, settings).expect(200);
const openRoute = (name) =>
  change(name, { routes: [OPEN_ROUTE, WELL_KNOWN].map((path) => ({ path, auth: 'optional' })) });

beforeEach(async () => {
  agent.seen.length = 0;
  for (const name of NAMES) await change(name, { a2aVisibility: 'external', invokers: [], routes: [] });
});

/** A fetch on which oauth4webapi adds the token and a fresh proof. */
const fetchAs =
  ({ token, keys }) =>
  (url, { method = 'GET', headers, body }) =>
    oauth.protectedResourceRequest(token, method, new URL(url), new Headers(headers), body, {
      DPoP: oauth.DPoP({}, keys),
      [oauth.allowInsecureRequests]: true,
    });
const question = (text) =>
  SendMessageRequest.fromJSON({ message: { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ text }] } });
const proofFor = (client, { url }, method, path) => client.headers(path, { method, claims: { htu: url + path } });

/** All that the agent was told of its caller, under any spelling. */
const toldOfCaller = ({ headers }) =>
  Object.fromEntries(
    Object.entries(headers).filter(
      ([name, value]) => value && /fleetcard|authorization|dpop|forwarded-(method|uri)/.test(name),
    ),
  );
const identity = (tenant, clientId) => ({ 'x-fleetcard-tenant': tenant.id, 'x-fleetcard-client': clientId });

function expectRefusal({ status, body, headers }, expectedStatus, code, expectedHeaders = {}) {
  expect({ status, body, headers }).toMatchObject({
    status: expectedStatus,
    body: { status: expectedStatus, code },
    headers: {
      'content-type': expect.stringContaining('application/problem+json'),
      'cache-control': 'no-store',
      ...expectedHeaders,
    },
  });
  expect(agent.seen).toEqual([]);
}

describe.each(NAMES)('behind %s', (name) => {
  const send = (...request) => gateways[name].send(...request);
  const sendAs = async (client, method, path) =>
    send(method, path, await proofFor(client, gateways[name], method, path));
  const sdkClient = (Transport, caller) =>
    new ClientFactory({ transports: [new Transport({ fetchImpl: fetchAs(caller) })] }).createFromUrl(
      gateways[name].url,
    );

  test('the official client reads the redacted card, then the extended one, and neither from the agent', async () => {
    const client = await sdkClient(RestTransportFactory, await ownClient.renew());
    const { url } = gateways[name];
    expect(client.agentCard).toMatchObject({
      name: 'Echo',
      skills: [],
      supportedInterfaces: [{ url: `${url}/rest` }, { url: `${url}/rpc` }],
    });
    expect(await client.getAgentCard()).toMatchObject({ name: 'Echo', skills: [{ id: 'plan-route' }] });
    expect(agent.seen).toEqual([]);
  });

  test.each([
    ['REST', RestTransportFactory],
    ['JSON-RPC', JsonRpcTransportFactory],
  ])('it sends a message over %s, and gets each event of a stream as it happens', async (_, Transport) => {
    const client = await sdkClient(Transport, ownClient);
    expect((await client.sendMessage(question('hello'))).parts[0].content.value).toBe('heard hello');

    const states = [];
    for await (const { payload } of client.sendMessageStream(question('work'))) {
      states.push(payload.value.status.state);
      agent.finish();
    }
    expect(states).toEqual([TaskState.TASK_STATE_WORKING, TaskState.TASK_STATE_COMPLETED]);
    expect(agent.seen.map(toldOfCaller)).toEqual(Array(2).fill(identity(owner, ownClient.clientId)));
  });

  test('another tenant calls only as an invoker, and only with DPoP', async () => {
    expectRefusal(await sendAs(partnerClient, 'POST', '/rpc'), 403, 'not_an_invoker');
    await change(name, { invokers: [partner.id] });
    expectRefusal(await send('POST', '/rpc', bearer((await partner.apiKey(...SCOPES)).key)), 401, 'invalid_token');

    const client = await sdkClient(RestTransportFactory, partnerClient);
    expect((await client.sendMessage(question('hello'))).parts[0].content.value).toBe('heard hello');
    expect(agent.seen.map(toldOfCaller)).toEqual([identity(partner, partnerClient.clientId)]);
  });

  test.each(['', '/second', '/a/b', '/caf%C3%A9'])(
    'the card under "%s" is the signed, redacted one',
    async (prefix) => {
      for (const [query, headers, isOlderForm] of [
        ['', {}, true],
        ['', V1, false],
        ['?A2A-Version=1.0', claimingToBe('/rpc'), false],
      ]) {
        const { status, body } = await send('GET', prefix + WELL_KNOWN + query, headers);
        expect([status, body.name, body.skills, 'url' in body]).toEqual([200, 'Echo', [], isOlderForm]);
        await verifyCard(body, keySet);
      }
      expect((await send('HEAD', prefix + WELL_KNOWN)).status).toBe(200);
      expect(agent.seen).toEqual([]);
    },
  );

  test('an anonymous call gets the challenge, whatever it claims to be', async () => {
    const challenge = (await server.get('/v1/a2a/agents').expect(401)).headers['www-authenticate'];
    for (const [method, path] of [
      ['POST', '/rpc'],
      ['OPTIONS', '/rpc'],
      ['GET', '/rest/tasks'],
      ['GET', '/rest/extendedAgentCard'],
      ['GET', `/rest/tasks?${WELL_KNOWN}`],
      ['GET', `${WELL_KNOWN}/more`],
    ]) {
      for (const headers of [{}, claimingToBe(WELL_KNOWN)])
        expectRefusal(await send(method, path, headers), 401, 'credential_required', { 'www-authenticate': challenge });
    }
  });

  test.each([
    `${WELL_KNOWN}/../../rest/tasks`,
    `${WELL_KNOWN}/%2e%2e/%2e%2e/rest/tasks`,
    `${WELL_KNOWN}/`,
    `${WELL_KNOWN};x`,
    `/rest/tasks;${WELL_KNOWN}`,
    `/rest/tasks%3F${WELL_KNOWN}`,
    `/rest/tasks%23${WELL_KNOWN}`,
    ...Object.keys(READ_BY_TRAEFIK),
    '/.well-known%2Fagent-card.json',
    WELL_KNOWN.toUpperCase(),
  ])('the ambiguous path %s does not take an anonymous caller to the agent', async (path) => {
    const { status, body } = await send('GET', path);
    expect(status).toBe((name === 'traefik' && READ_BY_TRAEFIK[path]) || 401);
    if (status === 200) expect([body.name, body.skills]).toEqual(['Echo', []]);
    expect(agent.seen).toEqual([]);
  });

  test('the agent reads the path that the proof named', async () => {
    const path = '/files/caf%C3%A9%20menu:read';
    const headers = await proofFor(ownClient, gateways[name], 'DELETE', path);
    expect((await send('DELETE', `${path}?to=%2F..`, headers)).body).toBe('from the agent');
    expect(agent.seen).toMatchObject([{ method: 'DELETE', url: `${path}?to=%2F..` }]);
  });

  test('a proof for one request does not pass on another that claims to be it', async () => {
    for (const path of ['/rest/tasks', '/rest/extendedAgentCard']) {
      const headers = {
        ...(await proofFor(ownClient, gateways[name], 'GET', WELL_KNOWN)),
        ...claimingToBe(WELL_KNOWN),
      };
      expectRefusal(await send('GET', path, headers), 401, 'invalid_dpop_proof');
    }
  });

  test('a caller cannot supply or remove the identity headers', async () => {
    await openRoute(name);
    const forged = { ...FORGED_IDENTITY, ...claimingToBe('/rpc') };
    await send('GET', OPEN_ROUTE, forged);
    await send('GET', '/files', { ...forged, ...bearer(key.key) });
    await send('GET', '/files', { connection: 'X-Fleetcard-Tenant, X-Fleetcard-Client', ...bearer(key.key) });
    expect(agent.seen.map(toldOfCaller)).toEqual([{}, identity(owner, key.id), identity(owner, key.id)]);
  });

  test('a refusal keeps its status, body and headers', async () => {
    expectRefusal(await send('GET', '/rest%2Ftasks', bearer(key.key)), 400, 'invalid_request');
    expectRefusal(await send('POST', '/rpc', bearer(owner.adminKey)), 403, 'credential_too_strong');
    expectRefusal(await send('POST', '/rpc', owner.reader), 403, 'insufficient_scope', {
      'www-authenticate': expect.stringContaining('scope="agents:invoke"'),
    });
    await openRoute(name);
    for (const [path, allow] of Object.entries({ [WELL_KNOWN]: 'GET, HEAD, OPTIONS', [OPEN_ROUTE]: 'GET, HEAD' }))
      expectRefusal(await send('POST', path), 405, 'method_not_allowed', { allow });
    await change(name, { a2aVisibility: 'tenant' });
    expectRefusal(await sendAs(partnerClient, 'POST', '/rpc'), 404, 'not_found');
  });
});

describe('with a low keyless limit', () => {
  beforeAll(async () => void (server = await server.restart({ FLEETCARD_KEYLESS_RPM: '2' })));

  test.each(NAMES)('%s limits each caller by its real address', async (name) => {
    await openRoute(name);
    // Linux gives all of 127.0.0.0/8 to the loopback interface.
    const [caller, neighbour] = [2, 3].map((host) => `127.0.${NAMES.indexOf(name)}.${host}`);
    let claimed = 0;
    const get = (path, from) =>
      gateways[name].send('GET', path, { 'x-forwarded-for': `192.0.2.${++claimed % 250}` }, from);
    for (const path of [OPEN_ROUTE, WELL_KNOWN]) {
      await within(5000, async () => {
        agent.seen.length = 0;
        expectRefusal(await get(path, caller), 429, 'rate_limited', { 'retry-after': expect.stringMatching(/^\d+$/) });
      });
    }
    expect(claimed).toBeLessThan(20);
    expect((await get(OPEN_ROUTE, neighbour)).body).toBe('from the agent');
  });
});

test('the gateways pass on a 503, and stay closed when Fleetcard is down', async () => {
  redisNetwork.hang();
  for (const gateway of Object.values(gateways))
    expectUnavailable(await gateway.send('POST', '/rpc', await proofFor(ownClient, gateway, 'POST', '/rpc')));

  await server.child.stop('SIGKILL');
  for (const [name, status] of Object.entries({ nginx: 503, traefik: 500 })) {
    expect((await gateways[name].send('POST', '/rpc', bearer(key.key))).status).toBe(status);
    expect((await gateways[name].send('GET', WELL_KNOWN)).status).toBe(502);
  }
  expect(agent.seen).toEqual([]);
});
