// Over A2A and MCP, any replica answers, and a database outage is a 503 and not the caller's mistake.
import { rpc } from '../support/directory.js';
import { RECOVERY_MS } from '../support/faults.js';
import { within } from '../support/processes.js';
import { startServer, storeOn } from '../support/product.js';
import { startPostgres } from '../support/services.js';
import { createTenant, sampleCard, V1 } from '../support/tenants.js';

const SEARCHES = {
  a2a: (text) => rpc('SendMessage', { message: { messageId: '1', role: 'ROLE_USER', parts: [{ text }] } }),
  mcp: (query) => rpc('tools/call', { name: 'search_agents', arguments: { query } }),
};

test('a search fails with 503 while Postgres is down, and works again after', async () => {
  const postgres = await startPostgres();
  const first = await startServer(await storeOn(postgres.url, process.env.TEST_REDIS_URL));
  const tenant = await createTenant(first);
  await tenant.put('planner', sampleCard('Planner'), { a2aVisibility: 'tenant' }).expect(201);
  const second = await first.replica();
  const search = (server, door, text) =>
    server.call('POST', `/t/${tenant.id}/${door}`, { ...tenant.reader, ...V1 }, SEARCHES[door](text));
  const doors = Object.keys(SEARCHES);
  for (const server of [first, second])
    for (const door of doors) await search(server, door, 'planner').expect(200, /"slug":"planner"/);

  await postgres.crash();
  for (const door of doors) {
    const { body } = await search(second, door, 'delivery').expect(503).expect('retry-after', '1');
    expect(body.error.code).toBe(-32603);
    expect(JSON.stringify(body.error.data)).toContain('"code":"unavailable"');
  }

  await postgres.start();
  for (const door of doors)
    await within(RECOVERY_MS, () => search(second, door, 'delivery').expect(200, /"slug":"planner"/));
});
