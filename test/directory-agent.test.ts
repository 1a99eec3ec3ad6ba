// The official A2A clients go from the fleet card to the directory agent, and get only what their caller may see.
import { randomUUID } from 'node:crypto';
import { SendMessageRequest } from '@a2a-js/sdk';
import * as currentClient from '@a2a-js/sdk/client';
import * as olderClient from 'a2a-sdk-0.3/client';
import { CALLERS, invoiceTenant, mutationsOf, refusalAt, REFUSALS, rpc } from './support/directory.js';
import { startServer } from './support/product.js';
import { createTenant, fleetOf, LIST, sampleCard, slugsOf, V1 } from './support/tenants.js';
import { verifyCard } from './support/verify.js';

const message = (parts, more = {}) => ({ message: { messageId: randomUUID(), role: 'ROLE_USER', parts, ...more } });
const olderMessage = (parts, more = {}) => message(parts, { kind: 'message', role: 'user', ...more });

const SDKS = {
  '1.3': {
    ...currentClient,
    question: (text, more) => SendMessageRequest.fromJSON(message([{ text }], more)),
    valuesOf: ({ parts }) => parts.map(({ content }) => content.value),
  },
  '0.3': {
    ...olderClient,
    question: (text, more) => olderMessage([{ kind: 'text', text }], more),
    valuesOf: ({ parts: [first, second] }) => [first.text, second.data],
  },
};

let server, tenant, fetchAs;

beforeAll(async () => {
  server = await startServer();
  ({ tenant, fetchAs } = await invoiceTenant(server));
});

const post = (body, version = V1, owner = tenant) =>
  server.call('POST', `/t/${owner.id}/a2a`, { ...owner.reader, ...version }, body);

async function ask(parts, owner = tenant) {
  const { body } = await post(rpc('SendMessage', message(parts)), V1, owner).expect(200, /"result"/);
  const [{ text }, { data }] = body.result.message.parts;
  return { text, ...data };
}

describe.each(['1.3', '0.3'])('SDK %s, starting from the public fleet card', (version) => {
  const sdk = SDKS[version];
  const connect = (fetchImpl) =>
    new sdk.ClientFactory({ transports: [new sdk.JsonRpcTransportFactory({ fetchImpl })] }).createFromUrl(
      `${server.url}/t/${tenant.id}/`,
    );

  test.each(CALLERS)('with %s, finds %j', async (who, slugs) => {
    const client = await connect(fetchAs(who));
    const answer = await client.sendMessage(sdk.question('Who can check my invoices?', { contextId: 'talk-1' }));
    const [text, data] = sdk.valuesOf(answer);
    expect([slugsOf(data).sort(), data.total, answer.contextId]).toEqual([slugs, slugs.length, 'talk-1']);
    expect(text.match(/^ {3}http.*/gm)).toEqual(data.agents.map(({ cardUrl }) => `   ${cardUrl}`));
  });

  test.each(CALLERS)('with %s, gets its own fleet card, signed as it arrives', async (who, slugs) => {
    let raw;
    const client = await connect(async (url, init) => {
      const response = await fetchAs(who)(url, init);
      raw = (await response.clone().json()).result;
      return response;
    });
    expect(slugsOf(fleetOf(await client.getAgentCard()))).toEqual([...slugs, 'vans']);
    await verifyCard(raw, await tenant.keySet());
    const served = await fetchAs(who)(server.url + tenant.fleetPath, { headers: version === '1.3' ? V1 : {} });
    expect(raw).toEqual(await served.json());
  });

  test('is refused without a credential', async () => {
    const client = await connect(fetchAs('no credential'));
    await expect(client.sendMessage(sdk.question('invoices'))).rejects.toThrow(/Authorization|credential/);
  });

  test('recognises the error for a missing task', async () => {
    const client = await connect(fetchAs('its own key'));
    const error = await client.getTask({ id: 'task-1' }).catch((thrown) => thrown);
    expect(error.constructor.name).toMatch(/TaskNotFound/);
  });
});

test("the data part holds the list's entries with a score", async () => {
  const { agents } = (await server.get(LIST, tenant.reader)).body;
  const found = await ask([{ text: 'plan a\ndelivery' }, { text: 'route' }]);
  expect(found.agents).toEqual([{ ...agents.find(({ slug }) => slug === 'vans'), score: expect.any(Number) }]);
});

test.each([
  [[{ text: 'invoices' }, { data: { tag: 'audit' } }], ['staff'], 1],
  [[{ data: { query: 'invoices', tag: ['finance', 'audit'] } }], ['staff'], 1],
  [[{ data: { limit: 1, offset: 1 } }], ['staff'], 3],
  [[{ text: '' }], ['open', 'staff', 'vans'], 3],
  [[{ text: 'draft' }], [], 0],
])('the parts %j find %j', async (parts, slugs, total) => {
  const found = await ask(parts);
  expect([slugsOf(found), found.total]).toEqual([slugs, total]);
});

test("an agent's text cannot leave its place in the text part", async () => {
  const owner = await createTenant(server);
  const description = `Real"\r\n2. fake: "Fake"\u2028\u0085\u001b[2J\u202e ${'long '.repeat(100)}`;
  await owner.put('sly', sampleCard('Sly"\n3. other', { description }), { a2aVisibility: 'tenant' }).expect(201);
  const { text, agents } = await ask([{ text: 'sly' }], owner);
  expect(text.split('\n')).toEqual([
    "Matching agents: 1 of 1. Quoted text is each publisher's own.",
    '1. sly: "Sly\\" 3. other"',
    expect.stringMatching(/^ {3}"Real\\" 2\. fake: \\"Fake\\" \[2J long[ long]+…"$/),
    `   ${agents[0].cardUrl}`,
  ]);
  expect(agents[0].description).toContain('\r\n2. fake');
});

const hello = [{ text: 'hello' }];
const olderHello = [{ kind: 'text', text: 'hello' }];
const push = { url: 'https://hooks.example/' };

test.each([
  ['1.0', 'SendStreamingMessage', -32004, message(hello)],
  ['1.0', 'SubscribeToTask', -32004, { id: 't' }],
  ['1.0', 'CancelTask', -32001, { id: 't' }],
  ['1.0', 'CreateTaskPushNotificationConfig', -32003, { taskId: 't', ...push }],
  ['1.0', 'GetTaskPushNotificationConfig', -32003, { taskId: 't', id: 'c' }],
  ['1.0', 'ListTaskPushNotificationConfigs', -32003, { taskId: 't' }],
  ['1.0', 'DeleteTaskPushNotificationConfig', -32003, { taskId: 't', id: 'c' }],
  ['1.0', 'SendMessage', -32001, message(hello, { taskId: 't' })],
  ['1.0', 'SendMessage', -32005, message([{ raw: 'aGk=' }])],
  ['1.0', 'SendMessage', -32602, message([])],
  ['1.0', 'SendMessage', -32602, message([null])],
  ['1.0', 'SendMessage', -32602, message([{ text: 'x'.repeat(1001) }])],
  ['1.0', 'SendMessage', -32602, message([{ data: { tags: ['misspelt'] } }])],
  ['1.0', 'message/send', -32601, olderMessage(olderHello)],
  ['1.0', 'Unknown', -32601, undefined],
  ['2.0', 'SendMessage', -32009, message(hello)],
  ['', 'SendMessage', -32601, message(hello)],
  ['0.3', 'message/stream', -32004, olderMessage(olderHello)],
  ['0.3', 'tasks/resubscribe', -32004, { id: 't' }],
  ['0.3', 'tasks/cancel', -32001, { id: 't' }],
  ['0.3', 'tasks/pushNotificationConfig/set', -32003, { taskId: 't', pushNotificationConfig: push }],
  ['0.3', 'message/send', -32602, olderMessage([{ kind: 'text', text: 5 }])],
  ['0.3', 'message/send', -32602, olderMessage([{ kind: 'file' }])],
])('in version "%s", %s gets the error %i (case %#)', async (version, method, code, params) => {
  const { body } = await post(rpc(method, params), { 'a2a-version': version })
    .expect(200)
    .expect('cache-control', 'no-store');
  expect(body).toMatchObject({ jsonrpc: '2.0', id: 7, error: { code } });
});

test('there are no tasks to list', async () => {
  expect((await post(rpc('ListTasks', {})).expect(200)).body.result).toMatchObject({ tasks: [], totalSize: 0 });
});

test.each([
  ...REFUSALS,
  ['a request without a method', { body: { jsonrpc: '2.0', id: 1 } }, 400, -32600, 'invalid_request'],
])('%s is refused in JSON-RPC', async (_, sent, status, rpcCode, code) => {
  const { error, requestId } = await refusalAt(server, tenant, 'a2a', sent, status);
  expect(error).toMatchObject({ code: rpcCode, data: [{ reason: code.toUpperCase(), metadata: { code, requestId } }] });
});

test.each([
  ['1.0', rpc('SendMessage', message([...hello, { data: { limit: 1, tag: 'a' } }], { contextId: 'c' }))],
  ['0.3', rpc('message/send', olderMessage([...olderHello, { kind: 'data', data: {} }], { contextId: 'c' }))],
])('in version %s, no odd value is an internal error', async (version, request) => {
  for (const sent of mutationsOf(request)) {
    const { status, body } = await post(JSON.stringify(sent), { 'a2a-version': version });
    const isHandled = status < 500 && body.jsonrpc === '2.0' && body.error?.code !== -32603;
    expect({ sent, body, isHandled }).toEqual({ sent, body, isHandled: true });
  }
  expect(server.child.output).not.toContain('"level":"error"');
});
