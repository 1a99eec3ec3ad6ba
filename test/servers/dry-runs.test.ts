// A dry run takes no lock, so an editor's checks and a pipeline's plan neither wait for writes nor delay them.
import { startServer } from '../support/product.js';
import { withStoredData } from '../support/stored-data.js';
import { createTenant, sampleCard } from '../support/tenants.js';

test('a dry run is answered while a write holds the tenant', async () => {
  const server = await startServer();
  const tenant = await createTenant(server);
  const put = (query) => tenant.admin('PUT', `/agents/planner${query}`, { card: sampleCard('Planner') });
  await withStoredData(server.env, async (client) => {
    await client.query('BEGIN');
    await client.query('SELECT FROM tenants WHERE id = $1 FOR NO KEY UPDATE', [tenant.id]);
    const write = put('').then(({ status }) => status);
    expect((await put('?dryRun=true').expect(200)).body).toMatchObject({ dryRun: true, revision: 1 });
    await client.query('ROLLBACK');
    expect(await write).toBe(201);
  });
});
