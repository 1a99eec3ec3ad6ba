// The client library, as a program imports it: calls, tokens, paging, ETags and waiting.
import { inspect } from 'node:util';
import { SendMessageRequest } from '@a2a-js/sdk';
import { ClientFactory } from '@a2a-js/sdk/client';
import { jest } from '@jest/globals';
import { Fleetcard, FleetcardError } from 'fleetcard/client';
import { freePort, launch, within } from './support/processes.js';
import { OPERATOR_KEY, startServer } from './support/product.js';
import { startSite } from './support/site.js';
import { streamingAgent } from './support/streaming-agent.js';
import { createTenant, sampleCard } from './support/tenants.js';

const SLUGS = ['a', 'b', 'c', 'd', 'e'];

let server, tenant, oauthClient;

/** A client whose requests are listed in `calls` as "METHOD /path status". */
function watched(options) {
  const calls = [];
  const watchedFetch = async (request, init) => {
    const response = await fetch(request, init);
    calls.push(`${request.method} ${new URL(request.url).pathname} ${response.status}`);
    return response;
  };
  return { calls, fleetcard: new Fleetcard({ url: server.url, fetch: watchedFetch, ...options }) };
}

const slugsOf = async (agents) => {
  const slugs = [];
  for await (const { slug } of agents) slugs.push(slug);
  return slugs;
};

beforeAll(async () => {
  server = await startServer();
  tenant = await createTenant(server);
  for (const slug of SLUGS) await tenant.put(slug, sampleCard(slug), { a2aVisibility: 'external' }).expect(201);
  const { body } = await tenant.admin('POST', '/clients', { name: 'Program', scopes: ['tenant:admin'] }).expect(201);
  oauthClient = { clientId: body.clientId, clientSecret: body.clientSecret };
});

afterEach(() => jest.restoreAllMocks());

test('credentials lead to a verified card, and the official client calls that agent', async () => {
  const { supportedInterfaces } = await streamingAgent();
  const own = await createTenant(server);
  await own.put('echo', sampleCard('Echo', { supportedInterfaces }), { a2aVisibility: 'tenant' }).expect(201);
  const { body } = await own.admin('POST', '/clients', { name: 'Program', scopes: ['agents:list'] });

  const fleetcard = new Fleetcard({ url: server.url, clientId: body.clientId, clientSecret: body.clientSecret });
  const { sdkCard } = await fleetcard.card('echo');
  const agent = await new ClientFactory().createFromAgentCard(sdkCard);

  const message = { messageId: '1', role: 'ROLE_USER', parts: [{ text: 'hello' }] };
  expect((await agent.sendMessage(SendMessageRequest.fromJSON({ message }))).parts[0].content.value).toBe(
    'heard hello',
  );
});

describe('tokens', () => {
  const tokensIn = (calls) => calls.filter((call) => call.includes('/oauth/token')).length;

  test('concurrent calls share one, and it is renewed before it expires', async () => {
    const { calls, fleetcard } = watched(oauthClient);
    await Promise.all(SLUGS.map((slug) => fleetcard.card(slug)));
    expect(tokensIn(calls)).toBe(1);

    // Only the look at the token's age sees the later time, so the proofs stay fresh.
    jest.spyOn(Date, 'now').mockReturnValueOnce(Date.now() + 14.9 * 60_000);
    await fleetcard.call('GET /v1/admin/tenant');
    expect(tokensIn(calls)).toBe(2);
  });

  test('one that a restart voided is replaced, and the write is sent again whole', async () => {
    const { fleetcard } = watched(oauthClient);
    await fleetcard.call('GET /v1/admin/tenant');
    server = await server.restart();
    const body = { name: 'After', scopes: ['agents:list'] };
    expect(await fleetcard.call('POST /v1/admin/api-keys', { body })).toMatchObject(body);
  });

  test('a deleted client is refused after one more try', async () => {
    const { body } = await tenant.admin('POST', '/clients', { name: 'Brief', scopes: ['agents:list'] });
    const { calls, fleetcard } = watched({ clientId: body.clientId, clientSecret: body.clientSecret });
    await fleetcard.call('GET /v1/a2a/agents');
    await tenant.admin('DELETE', `/clients/${body.clientId}`).expect(204);
    await expect(fleetcard.call('GET /v1/a2a/agents')).rejects.toMatchObject({ code: 'invalid_client', status: 401 });
    expect(calls.slice(2)).toEqual(['GET /v1/a2a/agents 401', 'POST /v1/oauth/token 401']);
  });

  test('a narrower scope holds', async () => {
    const { fleetcard } = watched({ ...oauthClient, scope: 'agents:list' });
    await expect(fleetcard.call('GET /v1/admin/tenant')).rejects.toMatchObject({ code: 'insufficient_scope' });
  });
});

test('lists are paged to their end', async () => {
  const { calls, fleetcard } = watched({ apiKey: tenant.adminKey });
  expect(await slugsOf(fleetcard.agents({ limit: 2 }))).toEqual(SLUGS);
  expect(calls).toHaveLength(3);
  expect((await slugsOf(fleetcard.agents({ q: 'delivery routes', limit: 2 }))).sort()).toEqual(SLUGS);
  expect(await slugsOf(fleetcard.agents({ tag: ['logistics', 'absent'] }))).toEqual([]);
  expect((await fleetcard.all('GET /v1/admin/agents', { limit: 2 })).map(({ slug }) => slug)).toEqual(SLUGS);
  expect(await slugsOf(fleetcard.each('GET /v1/a2a/changes', { limit: 2 }))).toEqual(SLUGS);

  const stranger = new Fleetcard({ url: server.url, apiKey: (await createTenant(server)).adminKey });
  expect(await slugsOf(stranger.agents())).toEqual([]);
  expect(await slugsOf(stranger.agents({ tenantId: tenant.id }))).toEqual(SLUGS);
  expect(await slugsOf(stranger.agents({ tenants: 'all' }))).toEqual(SLUGS);
});

test('an unchanged card is not sent again, and a changed or hidden one shows at once', async () => {
  const { calls, fleetcard } = watched({ apiKey: tenant.adminKey });
  await tenant.put('moving', sampleCard('First'), { a2aVisibility: 'tenant' });
  const first = await fleetcard.card('moving');
  first.card.name = 'Changed by the caller';
  expect((await fleetcard.card('moving')).card.name).toBe('First');
  expect(calls.slice(2)).toEqual(['GET /v1/a2a/agents/moving/card 304']);

  await tenant.put('moving', sampleCard('Second'));
  expect(await fleetcard.card('moving')).toMatchObject({ card: { name: 'Second' }, revision: 2 });
  expect(await fleetcard.card('moving', { revision: 1 })).toMatchObject({ card: { name: 'First' }, revision: 1 });
  await tenant.admin('PATCH', '/agents/moving', { a2aVisibility: 'internal' });
  await expect(fleetcard.card('moving')).rejects.toMatchObject({ code: 'not_found', status: 404 });
});

test('a refusal carries its code, findings and request id', async () => {
  const { fleetcard } = watched({ apiKey: tenant.adminKey });
  const error = await fleetcard
    .call('PUT /v1/admin/agents/{slug}', { slug: 'bad', body: { card: { name: 'Bad' } } })
    .catch((e) => e);
  expect(error).toBeInstanceOf(FleetcardError);
  expect(error).toMatchObject({ code: 'invalid_card', status: 422, requestId: expect.any(String) });
  expect(error.errors).toContainEqual({ path: expect.any(String), message: expect.stringMatching(/endpoint|url/i) });
});

test('answers without JSON come back as nothing, or as text', async () => {
  const operator = new Fleetcard({ url: `${server.url}/`, apiKey: `${OPERATOR_KEY}\r\n` });
  const { id } = await operator.call('POST /v1/tenants', { body: { name: 'Brief' } });
  expect(await operator.send('DELETE /v1/tenants/{tenantId}', { tenantId: id })).toMatchObject({
    status: 204,
    data: undefined,
  });
  expect(await operator.call('GET /metrics')).toMatch(/^# HELP/);
  expect(await operator.call('GET /docs')).toMatch(/<html/);
});

test.each(['..', '.', '', 'a/../../tenant', 'a?x=1', '%2e%2e'])('the slug %j reaches no other route', async (slug) => {
  const { fleetcard } = watched({ apiKey: tenant.adminKey });
  await expect(fleetcard.call('GET /v1/admin/agents/{slug}', { slug })).rejects.toMatchObject({
    code: expect.stringMatching(/^(invalid_options|invalid_request|not_found)$/),
  });
});

describe('Retry-After', () => {
  async function refusingOnce(status, retryAfter, options) {
    const times = [];
    const page = (_, response) => {
      if (times.push(Date.now()) > 1) return response.writeHead(200).end('{"id":"ten_1"}');
      response.writeHead(status, { 'retry-after': retryAfter }).end('{"code":"busy","detail":"Later."}');
    };
    const { url } = await startSite({ '/v1/tenants': page });
    return { times, fleetcard: new Fleetcard({ url, apiKey: 'key', ...options }) };
  }
  const create = (fleetcard, more) => fleetcard.call('POST /v1/tenants', { body: { name: 'One' }, ...more });

  test('is waited out after a 429', async () => {
    const { times, fleetcard } = await refusingOnce(429, '1');
    expect(await create(fleetcard)).toEqual({ id: 'ten_1' });
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
  });

  test('is waited out after a 503 only if the request is safe to repeat', async () => {
    expect(await (await refusingOnce(503, new Date().toUTCString())).fleetcard.call('GET /v1/tenants')).toEqual({
      id: 'ten_1',
    });
    await expect(create((await refusingOnce(503, '0')).fleetcard)).rejects.toMatchObject({ status: 503 });
  });

  test('is not waited out when it is too long, retries are off, or the caller gives up', async () => {
    await expect(create((await refusingOnce(429, '3600')).fleetcard)).rejects.toMatchObject({ status: 429 });
    await expect(create((await refusingOnce(429, '0', { retries: 0 })).fleetcard)).rejects.toMatchObject({
      status: 429,
    });
    const { times, fleetcard } = await refusingOnce(429, '60');
    await expect(create(fleetcard, { signal: AbortSignal.timeout(1000) })).rejects.toMatchObject({
      name: 'TimeoutError',
    });
    expect(times).toHaveLength(1);
  });
});

test('the credential goes only under the URL that it was given for, and follows no redirect', async () => {
  const elsewhere = await startSite();
  const site = await startSite({
    '/cards/moved': (_, response) => response.writeHead(307, { location: elsewhere.url }).end(),
  });
  const fleetcard = new Fleetcard({ url: `${site.url}/cards`, apiKey: 'key' });
  for (const path of ['/cards/moved', '/cards', '/cards-too', '/cards/../x', '/cards/..%2fx', '/cards/%2E%2e;/x'])
    await fleetcard.fetch(site.url + path);
  expect(site.requests.filter(({ headers }) => headers.authorization).map(({ url }) => url)).toEqual([
    '/cards/moved',
    '/cards',
  ]);
  expect(elsewhere.requests).toEqual([]);

  await fleetcard.fetch(elsewhere.url);
  await fleetcard.fetchFor(elsewhere.url)(`${elsewhere.url}/rpc`, { method: 'POST', body: 'hello' });
  expect(elsewhere.requests.map(({ headers, body }) => [headers.authorization, body])).toEqual([
    [undefined, ''],
    ['Bearer key', 'hello'],
  ]);
});

test('a stream can be aborted long after it began', async () => {
  const { url } = await startSite({ '/stream': (_, response) => response.writeHead(200).write('begun') });
  const program = `
    import { setTimeout as sleep } from 'node:timers/promises';
    import { Connection } from 'fleetcard/client';
    const caller = new AbortController();
    const response = await new Connection({ url: '${url}' }).fetch('${url}/stream', { signal: caller.signal });
    const reading = response.text().catch(({ name }) => name);
    for (let n = 0; n < 3; n++) await sleep(20).then(gc);
    caller.abort();
    console.log(await reading);`;
  const child = launch(process.execPath, ['--expose-gc', '--input-type=module', '--eval', program]);
  await within(20_000, () => expect(child.output).toBe('AbortError\n'));
});

test('printing a client shows no secret', async () => {
  for (const credential of [oauthClient, { apiKey: tenant.adminKey }]) {
    const { fleetcard } = watched(credential);
    await fleetcard.card('a');
    expect(inspect(fleetcard, { depth: Infinity, showHidden: true }) + JSON.stringify(fleetcard)).not.toMatch(
      /fc[ks]_|eyJ/,
    );
  }
});

test('a server that is absent, silent or something else is named as such', async () => {
  const at = (url, more) => new Fleetcard({ url, ...more }).call('GET /health/live');
  await expect(at(`http://127.0.0.1:${await freePort()}`)).rejects.toMatchObject({
    code: 'unreachable',
    message: expect.stringContaining('ECONNREFUSED'),
  });
  const { url } = await startSite({
    '/silent/health/live': () => undefined,
    '/stalled/health/live': (_, response) => response.writeHead(200).write('{'),
    '/page/health/live': (_, response) => response.end('<html>'),
  });
  for (const path of ['/silent', '/stalled'])
    await expect(at(url + path, { timeoutMs: 200 })).rejects.toMatchObject({
      code: 'unreachable',
      message: expect.stringContaining('200 ms'),
    });
  await expect(at(`${url}/page`)).rejects.toMatchObject({ code: 'unexpected_answer', status: 200 });
  await expect(at(url)).rejects.toMatchObject({ code: 'unexpected_answer', status: 404 });
});

test.each([
  [{ url: undefined }, /must look like/],
  [{ url: 'cards.example:3000' }, /must look like/],
  [{ url: 'https://user:secret@cards.example' }, /must look like/],
  [{ apiKey: 'one\ntwo' }, /^The API key holds a line break/],
  [{ apiKey: 'key', clientId: 'id', clientSecret: 'secret' }, /not both/],
  [{ apikey: 'key' }, /no option "apikey"/],
  [{ timeoutMs: 0 }, /above 0/],
  [{ timeoutMs: NaN }, /above 0/],
  [{ clientId: 'id' }, /both its id and its secret/],
])('the options %j are refused', (options, message) => {
  expect(() => new Fleetcard({ url: 'https://cards.example', ...options })).toThrow(message);
});
