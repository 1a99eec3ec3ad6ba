// The official MCP client finds agents and reads their cards, and gets only what its caller may see.
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { CALLERS, invoiceTenant, mutationsOf, refusalAt, REFUSALS, rpc } from './support/directory.js';
import { startServer } from './support/product.js';
import { slugsOf, V1 } from './support/tenants.js';
import { verifyCard } from './support/verify.js';

const CURRENT = '2026-07-28';

let server, tenant, agents, fetchAs, path;
const clients = [];

beforeAll(async () => {
  server = await startServer();
  ({ tenant, agents, fetchAs } = await invoiceTenant(server));
  path = `/t/${tenant.id}/mcp`;
});

afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

describe.each([
  ['the 2025 handshake', 'legacy'],
  [`the revision ${CURRENT}`, { pin: CURRENT }],
])('a client of %s', (_, mode) => {
  async function connect(who = 'its own key') {
    const client = new Client({ name: 'test', version: '1.0.0' }, { versionNegotiation: { mode } });
    clients.push(client);
    await client.connect(new StreamableHTTPClientTransport(new URL(server.url + path), { fetch: fetchAs(who) }));
    return {
      client,
      search: (given) => client.callTool({ name: 'search_agents', arguments: given }),
      card: (given) => client.callTool({ name: 'get_agent_card', arguments: given }),
    };
  }

  test('is shown two read-only tools', async () => {
    const { tools } = await (await connect()).client.listTools();
    const annotations = { readOnlyHint: true };
    expect(tools).toMatchObject([
      { name: 'search_agents', annotations, inputSchema: { required: ['query'], additionalProperties: false } },
      { name: 'get_agent_card', annotations, inputSchema: { properties: { slug: { type: 'string' } } } },
    ]);
    expect(Object.keys(tools[0].inputSchema.properties.tag).sort()).toEqual(['anyOf', 'description']);
  });

  test.each(CALLERS)('with %s, finds %j', async (who, slugs) => {
    const { structuredContent, content } = await (await connect(who)).search({ query: 'Who can check my invoices?' });
    expect([slugsOf(structuredContent).sort(), structuredContent.total]).toEqual([slugs, slugs.length]);
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
  });

  test.each(CALLERS)('with %s, reads the cards of %j, and the others look missing', async (who, slugs) => {
    const { card } = await connect(who);
    const missing = await card({ slug: 'missing' });
    expect(missing).toMatchObject({ isError: true, content: [{ text: 'No such agent.' }] });
    for (const slug of ['draft', 'staff', 'open']) {
      for (const result of [await card({ slug }), await card({ id: agents[slug].id })]) {
        if (!slugs.includes(slug)) {
          expect(result).toEqual(missing);
          continue;
        }
        await verifyCard(result.structuredContent, await tenant.keySet());
        expect(result.content[0].text).toBe(await (await fetchAs(who)(server.url + tenant.cardPath(slug))).text());
      }
    }
  });

  test('may ask for the pure 1.0 form', async () => {
    const { structuredContent } = await (await connect()).card({ slug: 'open', a2aVersion: '1.0' });
    expect(structuredContent).toEqual((await server.get(tenant.cardPath('open'), { ...tenant.reader, ...V1 })).body);
  });

  test('filters and pages', async () => {
    const { search } = await connect();
    const slugsFor = async (given) => slugsOf((await search(given)).structuredContent);
    expect(await slugsFor({ query: 'invoices', tag: ['finance', 'audit'] })).toEqual(['staff']);
    expect(await slugsFor({ query: '', skill: 'plan-route', inputMode: [] })).toEqual(['vans']);
    expect(await slugsFor({ query: '', limit: 2, offset: 1 })).toEqual(['staff', 'vans']);
  });

  test('is told which argument is wrong', async () => {
    const { client, search, card } = await connect();
    for (const [tool, given, words] of [
      [search, {}, 'query: is required'],
      [search, { query: 'x'.repeat(1001) }, 'at most 1000'],
      [search, { query: 'x', limit: 101 }, 'limit: must be'],
      [search, { query: 'x', tags: [] }, 'tags: is not known'],
      [card, {}, 'slug or id'],
      [card, { slug: 'open', id: agents.vans.id }, 'slug or id'],
    ]) {
      expect(await tool(given)).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(words) }] });
    }
    await expect(client.callTool({ name: 'delete_agent' })).rejects.toMatchObject({ code: -32602 });
  });

  test('is refused without a credential', () => expect(connect('no credential')).rejects.toThrow(/401|credential/));
});

const post = (body, headers = {}) => server.call('POST', path, { ...tenant.reader, ...headers }, JSON.stringify(body));
const search = { name: 'search_agents', arguments: { query: 'vans', limit: 1, tag: 'logistics' } };
const _meta = { 'io.modelcontextprotocol/protocolVersion': CURRENT, 'io.modelcontextprotocol/clientCapabilities': {} };
const currentHeaders = (method) => ({ 'mcp-protocol-version': CURRENT, 'mcp-method': method });

test('a call needs no session, and its answer is JSON that is not stored', async () => {
  const { body, headers } = await post(rpc('tools/call', search)).expect(200).expect('cache-control', 'no-store');
  expect([slugsOf(body.result.structuredContent), headers['mcp-session-id']]).toEqual([['vans'], undefined]);
  await post({ jsonrpc: '2.0', method: 'notifications/initialized' }).expect(202, '');
});

test('a subscription is refused, not held open', async () => {
  const listen = rpc('subscriptions/listen', { _meta, notifications: { toolsListChanged: true } });
  expect((await post(listen, currentHeaders(listen.method))).body.error.message).toMatch(/Subscription/);
});

test.each(REFUSALS)('%s is refused in JSON-RPC', async (_, sent, status, rpcCode, code) => {
  const { error, requestId } = await refusalAt(server, tenant, 'mcp', sent, status);
  expect(error).toMatchObject({ code: rpcCode, data: { code, requestId } });
});

test.each([
  ['a search', rpc('tools/call', search), {}],
  [
    'a request for a card',
    rpc('tools/call', { name: 'get_agent_card', arguments: { slug: 'open' }, _meta }),
    { ...currentHeaders('tools/call'), 'mcp-name': 'get_agent_card' },
  ],
])('no odd value in %s gets a 5xx', async (_, request, headers) => {
  await post(request, headers).expect(200, /structuredContent/);
  for (const sent of mutationsOf(request)) {
    const { status, body } = await post(sent, headers);
    expect({ sent, body, isHandled: status < 500 && body.jsonrpc === '2.0' }).toEqual({ sent, body, isHandled: true });
  }
  expect(server.child.output).not.toContain('"level":"error"');
});
