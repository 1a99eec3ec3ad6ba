// The client library ends every call, with an error that names the cause, whatever answers in Fleetcard's place.
import { jest } from '@jest/globals';
import { Fleetcard } from 'fleetcard/client';
import { startSite } from './support/site.js';

const TOKEN = '/v1/oauth/token';
const OAUTH = { clientId: 'id', clientSecret: 'secret' };

const silence = () => undefined;
const stallingAfter = (status) => (_, response) => response.writeHead(status).write('{');

async function clientOf(pages, options) {
  const { url } = await startSite(pages);
  return new Fleetcard({ url, tenantId: 'ten_1', ...options });
}

test.each([
  ['a refusal', { '/v1/tenants': stallingAfter(502) }, {}],
  ['a token', { [TOKEN]: stallingAfter(200) }, OAUTH],
  ["a token's refusal", { [TOKEN]: stallingAfter(401) }, OAUTH],
])('the time limit covers the body of %s', async (_, pages, credential) => {
  const fleetcard = await clientOf(pages, { timeoutMs: 500, ...credential });
  await expect(fleetcard.call('GET /v1/tenants')).rejects.toMatchObject({ code: 'unreachable' });
});

test.each([
  ['a token', { [TOKEN]: silence }, OAUTH],
  ['a key set', { '/t/ten_1/.well-known/agent-card.json': {}, '/t/ten_1/.well-known/jwks.json': silence }, {}],
])('a signal ends the wait for %s', async (_, pages, credential) => {
  const fleetcard = await clientOf(pages, { timeoutMs: 10_000, ...credential });
  await expect(fleetcard.fleet({ signal: AbortSignal.timeout(500) })).rejects.toMatchObject({ name: 'TimeoutError' });
});

test.each(['', 'OK', 'null', '1'])('a 200 with the text %j is not taken for an answer', async (text) => {
  const page = (_, response) => response.writeHead(200, { 'content-type': 'text/plain' }).end(text);
  const fleetcard = await clientOf({ '/v1/tenants': page });
  await expect(fleetcard.call('GET /v1/tenants')).rejects.toMatchObject({ code: 'unexpected_answer' });
});

test.each([{}, { tenants: [], nextCursor: 'same' }])('paging ends at the page %j', async (page) => {
  const fleetcard = await clientOf({ '/v1/tenants': page });
  await expect(fleetcard.all('GET /v1/tenants')).rejects.toMatchObject({ code: 'unexpected_answer' });
});

/** Refuses the first request as a proxy would, and echoes the next. */
function busyOnce(status) {
  let requests = 0;
  return ({ body }, response) => (requests++ ? response.writeHead(200).end(body) : response.writeHead(status).end());
}
const putWith = (fleetcard) => fleetcard.call('PUT /v1/admin/agents/{slug}', { slug: 'a', body: { card: {} } });

test.each([429, 503])('a %i without Retry-After is tried again', async (status) => {
  expect(await putWith(await clientOf({ '/v1/admin/agents/a': busyOnce(status) }))).toEqual({ card: {} });
});

test('a body is sent again where requests do not show theirs', async () => {
  const fleetcard = await clientOf({ '/v1/admin/agents/a': busyOnce(429) });
  const body = jest.spyOn(Request.prototype, 'body', 'get').mockReturnValue(undefined);
  expect(await putWith(fleetcard).finally(() => body.mockRestore())).toEqual({ card: {} });
});

test('null means absent, a time limit may be endless, and a route needs its method', async () => {
  const page = ({ url }, response) => setTimeout(() => response.end(JSON.stringify({ url })), 50);
  const fleetcard = await clientOf({ '/v1/tenants': page }, { apiKey: null, timeoutMs: Infinity });
  expect(await fleetcard.call('GET /v1/tenants', { cursor: null, limit: 5 })).toEqual({ url: '/v1/tenants?limit=5' });
  for (const call of [['GET /v1/tenants/{tenantId}', { tenantId: null }], ['/v1/tenants']])
    await expect(fleetcard.call(...call)).rejects.toMatchObject({ code: 'invalid_options' });
});
