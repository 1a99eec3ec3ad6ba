// The master key is checked at the start, and can be replaced.
import { everythingOf, populatedTenant } from './support/populated.js';
import { within } from './support/processes.js';
import { emptyEmbeddedStore, newMasterKey, newStore, startServer } from './support/product.js';
import { EGRESS_TO_SITES } from './support/site.js';

const [oldKey, newKey] = [newMasterKey(), newMasterKey()];
const WRONG_KEY = /exited with 1: FLEETCARD_MASTER_KEY is not the key that encrypted this data[^\n]*\n$/;

let server, tenant, original;

beforeAll(async () => {
  const store = await newStore();
  server = await startServer({
    ...(store.DATABASE_URL ? store : emptyEmbeddedStore()),
    ...EGRESS_TO_SITES,
    FLEETCARD_MASTER_KEY: oldKey,
  });
  tenant = await populatedTenant(server);
  original = await everythingOf(server, tenant);
});

test('a wrong master key stops the start', async () => {
  await expect(server.restart({ FLEETCARD_MASTER_KEY: newKey })).rejects.toThrow(WRONG_KEY);
});

test('after a reseal the new key alone opens everything, and the old one nothing', async () => {
  server = await server.restart({ FLEETCARD_MASTER_KEY: newKey, FLEETCARD_MASTER_KEY_FALLBACKS: oldKey });
  // The token key, the active and the pending signing key, two fleet secrets, a source, a proposal and a webhook.
  await server.operator('POST', '/v1/master-key/reseal').expect(200, { resealed: 8 });
  await server.operator('POST', '/v1/master-key/reseal').expect(200, { resealed: 0 });
  expect((await server.operator('GET', '/v1/audit')).body.events).toMatchObject([{ type: 'master_key.resealed' }]);

  server = await server.restart({ FLEETCARD_MASTER_KEY_FALLBACKS: undefined });
  expect(await everythingOf(server, tenant)).toEqual(original);
  const { site, receiver, sourceHeader } = tenant;
  await tenant.admin('POST', '/agents/hidden/refresh').expect(200);
  expect(site.requests.map(({ headers }) => headers[sourceHeader.name.toLowerCase()])).toEqual([
    sourceHeader.value,
    sourceHeader.value,
  ]);
  await tenant.admin('POST', `${receiver.path}/ping`).expect(202);
  await within(30_000, () => expect(receiver.messages()).toHaveLength(2));
  await expect(server.restart({ FLEETCARD_MASTER_KEY: oldKey })).rejects.toThrow(WRONG_KEY);
});
