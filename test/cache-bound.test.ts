// Memory stays within FLEETCARD_CACHE_MB, and made-up requests cannot push real answers out of it.
import { setTimeout as sleep } from 'node:timers/promises';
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

async function floodWithLists() {
  for (let n = 0; n < 150; n++) {
    await server.get(`${LIST}?tag=${n}${`&tag=${'x'.repeat(900)}`.repeat(10)}`, tenant.reader).expect(200);
    await server.get(tenant.cardPath(`missing-${n}`), tenant.reader).expect(404);
  }
}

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
  await floodWithLists();
  await readCard(0);
  expect((await figures('builds_total')).cards).toBe(cards);
  expect(await heldBytes()).toBeLessThanOrEqual(BOUND);
});

test('a large entry in use takes the room of idle ones, which made-up lists still cannot', async () => {
  const large = await createTenant(server);
  const skills = Array.from({ length: 1000 }, (_, n) => ({
    id: `${n}`.padEnd(60, 'x'),
    name: 'S',
    description: 'S',
    tags: [],
  }));
  for (let n = 0; n < 11; n++)
    await large.put(`agent-${n}`, sampleCard(`Agent ${n}`, { skills }), { a2aVisibility: 'tenant' }).expect(201);
  for (let n = 0; n < 30; n++) await readCard(n);
  await sleep(31_000);

  await floodWithLists();
  expect((await figures('bytes')).cards).toBeGreaterThan(0.7 * BOUND);

  for (let n = 0; n < 3; n++) await server.get(`/t/${large.id}/ard/agents?pageSize=1`, large.reader).expect(200);
  expect((await figures('builds_total')).catalogEntries).toBe(1);
  expect((await figures('bytes')).catalogEntries).toBeGreaterThan(0.6 * BOUND);
  expect(await heldBytes()).toBeLessThanOrEqual(BOUND);
});
