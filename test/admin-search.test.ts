// An admin finds any of the tenant's agents by a piece of its slug, name or description, and the operator any tenant.
import { cliWith } from './support/cli.js';
import { OPERATOR_KEY, startServer } from './support/product.js';
import { createTenant, sampleCard, slugsOf } from './support/tenants.js';

let server, tenant;

beforeAll(async () => {
  server = await startServer();
  tenant = await createTenant(server);
  for (const [slug, name, description, a2aVisibility] of [
    ['billing', 'Invoice Checker', 'Is 100% sure', 'internal'],
    ['invoices-eu', 'Zoë', 'Reads snake_case', 'tenant'],
    ['mailer', 'Mailer', "Sends C:\\invoices's files", 'external'],
    ['other', 'Other', 'Is 1000 times snake-case', 'external'],
  ])
    await tenant.put(slug, sampleCard(name, { description }), { a2aVisibility }).expect(201);
  await (await createTenant(server)).put('invoices', sampleCard('Invoices'), { a2aVisibility: 'external' }).expect(201);
});

const search = async (query) => (await tenant.admin('GET', `/agents?${new URLSearchParams(query)}`).expect(200)).body;

test.each([
  ['INVOICE', ['billing', 'invoices-eu', 'mailer']],
  ['ice che', ['billing']],
  ['zoë', ['invoices-eu']],
  ['100%', ['billing']],
  ['%', ['billing']],
  ['snake_case', ['invoices-eu']],
  ['\\', ['mailer']],
  ["'s", ['mailer']],
  ['absent', []],
])('%s finds %j', async (q, slugs) => expect(slugsOf(await search({ q }))).toEqual(slugs));

test('it combines with the filters and with paging', async () => {
  expect(slugsOf(await search({ q: 'invoice', a2aVisibility: 'internal' }))).toEqual(['billing']);
  const first = await search({ q: 'invoice', limit: 2 });
  const second = await search({ q: 'invoice', limit: 2, cursor: first.nextCursor });
  expect([slugsOf(first), slugsOf(second), second.nextCursor]).toEqual([
    ['billing', 'invoices-eu'],
    ['mailer'],
    undefined,
  ]);
});

test('the operator finds a tenant by a piece of its name or id', async () => {
  const { body: freight } = await server.operator('POST', '/v1/tenants', { name: '100% Freight' }).expect(201);
  const idsFor = async (q) =>
    (await server.operator('GET', `/v1/tenants?${new URLSearchParams({ q })}`)).body.tenants.map(({ id }) => id);
  for (const q of ['FREIGHT', '%', freight.id.slice(-12).toLowerCase()]) expect(await idsFor(q)).toEqual([freight.id]);
  expect(await idsFor('absent')).toEqual([]);
  const cli = cliWith({ FLEETCARD_URL: server.url, FLEETCARD_OPERATOR_KEY: OPERATOR_KEY });
  expect(await cli.json('tenants list --search freight')).toMatchObject([{ id: freight.id }]);
});
