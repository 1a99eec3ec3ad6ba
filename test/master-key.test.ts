// The master key is checked at the start, and can be replaced.
import { everythingOf, populatedTenant } from './support/populated.js';
import { emptyEmbeddedStore, newMasterKey, newStore, startServer } from './support/product.js';

const [oldKey, newKey] = [newMasterKey(), newMasterKey()];
const WRONG_KEY = /exited with 1: FLEETCARD_MASTER_KEY is not the key that encrypted this data[^\n]*\n$/;

let server, tenant, original;

beforeAll(async () => {
  const store = await newStore();
  server = await startServer({ ...(store.DATABASE_URL ? store : emptyEmbeddedStore()), FLEETCARD_MASTER_KEY: oldKey });
  tenant = await populatedTenant(server);
  original = await everythingOf(server, tenant);
});

test('a wrong master key stops the start', async () => {
  await expect(server.restart({ FLEETCARD_MASTER_KEY: newKey })).rejects.toThrow(WRONG_KEY);
});

test('after a reseal the new key alone opens everything, and the old one nothing', async () => {
  server = await server.restart({ FLEETCARD_MASTER_KEY: newKey, FLEETCARD_MASTER_KEY_FALLBACKS: oldKey });
  // The token key, the active and the pending signing key, and two fleet secrets.
  await server.operator('POST', '/v1/master-key/reseal').expect(200, { resealed: 5 });
  await server.operator('POST', '/v1/master-key/reseal').expect(200, { resealed: 0 });
  expect((await server.operator('GET', '/v1/audit')).body.events).toMatchObject([{ type: 'master_key.resealed' }]);

  server = await server.restart({ FLEETCARD_MASTER_KEY_FALLBACKS: undefined });
  expect(await everythingOf(server, tenant)).toEqual(original);
  await expect(server.restart({ FLEETCARD_MASTER_KEY: oldKey })).rejects.toThrow(WRONG_KEY);
});
