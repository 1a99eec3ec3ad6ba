// A tenant that is deleted and then restored comes back with lower version numbers than a replica has seen.
import { setTimeout as sleep } from 'node:timers/promises';
import { within } from '../support/processes.js';
import { startServer } from '../support/product.js';
import { query } from '../support/services.js';
import { createTenant, fleetOf, sampleCard, slugsOf } from '../support/tenants.js';

const TABLES = ['tenants', 'credentials', 'signing_keys', 'fleet_secrets', 'events'];
const SEVERAL_POLLS_MS = 2500;

test('a running replica serves the restored tenant, and nothing that it held from before', async () => {
  const server = await startServer();
  const tenant = await createTenant(server);
  const onEachTable = (statement) => query(server.env.DATABASE_URL, TABLES.map(statement).join(';'));
  const fleet = async () => slugsOf(fleetOf((await server.get(tenant.fleetPath).expect(200)).body));

  await onEachTable((table) => `CREATE TABLE saved_${table} AS TABLE ${table}`);
  await tenant.put('later', sampleCard('Later'), { a2aVisibility: 'external' }).expect(201);
  expect(await fleet()).toEqual(['later']);
  await server.operator('DELETE', `/v1/tenants/${tenant.id}`).expect(204);
  await sleep(SEVERAL_POLLS_MS);

  await onEachTable((table) => `INSERT INTO ${table} TABLE saved_${table}`);
  expect(await within(30_000, fleet)).toEqual([]);
});
