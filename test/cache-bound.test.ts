// Memory stays within FLEETCARD_CACHE_MB, and made-up requests cannot push real answers out of it.
import { startServer } from './support/product.js';
import { createTenant, LIST, sampleCard } from './support/tenants.js';

const BOUND = 2 ** 20;
let server, tenant;

async function figures(name) {
  const { text } = await server.operator('GET', '/metrics');
  const samples = text.matchAll(new RegExp(`^fleetcard_cache_${name}{cache="(\\w+)"} (\\d+)`, 'gm'));
  return Object.fromEntries([...samples].map(([, cache, value]) => [cache, Number(value)]));
}

const heldBytes = async () => Object.values(await figures('bytes')).reduce((total, bytes) => total + bytes);
const readCard = (n) => server.get(tenant.cardPath(`agent-${n}`), tenant.reader).expect(200);

beforeAll(async () => {
  server = await startServer({ FLEETCARD_CACHE_MB: '1' });
  tenant = await createTenant(server);
  for (let n = 0; n < 30; n++) {
    await tenant
      .put(`agent-${n}`, sampleCard(`Agent ${n}`, { description: 'long '.repeat(10_000) }), { a2aVisibility: 'tenant' })
      .expect(201);
  }
});

test('one kind may fill the whole bound, and cards past it are still right', async () => {
  for (let n = 0; n < 60; n++) expect((await readCard(n % 30)).body.name).toBe(`Agent ${n % 30}`);
  expect(await heldBytes()).toBeGreaterThan(0.9 * BOUND);
  expect(await heldBytes()).toBeLessThanOrEqual(BOUND);
});

test('a flood of made-up lists and unknown slugs leaves recent cards in place', async () => {
  await readCard(0);
  const { cards } = await figures('builds_total');
  for (let n = 0; n < 150; n++) {
    await server.get(`${LIST}?tag=${n}${`&tag=${'x'.repeat(900)}`.repeat(10)}`, tenant.reader).expect(200);
    await server.get(tenant.cardPath(`missing-${n}`), tenant.reader).expect(404);
  }
  await readCard(0);
  expect((await figures('builds_total')).cards).toBe(cards);
  expect(await heldBytes()).toBeLessThanOrEqual(BOUND);
});
