// Signing keys and fleet secrets: their rotation, and how they are stored.
import { createPrivateKey, createPublicKey } from 'node:crypto';
import { createLocalJWKSet, jwtVerify } from 'jose';
import { within } from './support/processes.js';
import { startServer } from './support/product.js';
import { withStoredData } from './support/stored-data.js';
import { createTenant, LIST, sampleCard } from './support/tenants.js';
import { fleetMac, verifyCard } from './support/verify.js';

let server, tenant, first;

async function newTenant() {
  tenant = await createTenant(server);
  await tenant.put('planner', sampleCard('Planner'), { a2aVisibility: 'external' }).expect(201);
  first = (await tenant.admin('GET', '/keys')).body.keys.at(-1).id;
}

const post = async (path, body) => (await tenant.admin('POST', path, body).expect(200)).body;
const keyRecord = async (id) => (await tenant.admin('GET', `/keys/${id}`).expect(200)).body;

/** The key set holds exactly these keys in these states, and the active one signs everything. */
async function expectKeys(states) {
  const keySet = await tenant.keySet();
  const published = await Promise.all(keySet.keys.map(async ({ kid }) => [kid, (await keyRecord(kid)).state]));
  expect(Object.fromEntries(published)).toEqual(states);
  const [active] = published.find(([, state]) => state === 'active');
  for (const path of [tenant.fleetPath, tenant.cardPath('planner')]) {
    expect(await verifyCard((await server.get(path, tenant.reader)).body, keySet)).toBe(active);
  }
  const { signature } = (await server.get(`${LIST}/planner/card`, tenant.reader)).body;
  expect((await jwtVerify(signature, createLocalJWKSet(keySet))).protectedHeader.kid).toBe(active);
}

async function expectFleetSecrets(...secrets) {
  const { text, headers } = await server.get(tenant.fleetPath).expect(200);
  expect(headers['x-fleet-signature']).toBe(secrets.map((secret) => fleetMac(secret, text)).join());
}

describe('on demand', () => {
  beforeAll(async () => void (server = await startServer()));
  beforeEach(async () => {
    await newTenant();
    await expectKeys({ [first]: 'active' });
  });

  test('a key set holds public Ed25519 keys, on both paths', async () => {
    const keySet = {
      keys: [
        { kty: 'OKP', crv: 'Ed25519', alg: 'EdDSA', use: 'sig', kid: first, x: (await keyRecord(first)).publicKey },
      ],
    };
    expect(await tenant.keySet()).toEqual(keySet);
    await server.get('/.well-known/jwks.json', tenant.header).expect(200, keySet);
  });

  test('a new key is published 15 minutes before it signs, and asking twice makes one', async () => {
    const next = await post('/keys/rotate');
    expect(Date.parse(next.dueAt) - Date.parse(next.createdAt)).toBe(15 * 60_000);
    expect(await post('/keys/rotate', {})).toEqual(next);
    await expectKeys({ [first]: 'active', [next.id]: 'pending' });
  });

  test('an immediate rotation signs at once, and the old key stays for 7 days', async () => {
    const next = await post('/keys/rotate', { immediate: true });
    await expectKeys({ [first]: 'retiring', [next.id]: 'active' });
    const { dueAt, replacedAt } = await keyRecord(first);
    expect(Date.parse(dueAt) - Date.parse(replacedAt)).toBe(7 * 86_400_000);
  });

  test('a revoked pending or retiring key leaves the set, and the signer stays', async () => {
    const active = await post('/keys/rotate', { immediate: true });
    const pending = await post('/keys/rotate');
    await post(`/keys/${pending.id}/revoke`);
    await expectKeys({ [first]: 'retiring', [active.id]: 'active' });
    const revoked = await post(`/keys/${first}/revoke`);
    expect(revoked.state).toBe('revoked');
    expect(await post(`/keys/${first}/revoke`)).toEqual(revoked);
    await expectKeys({ [active.id]: 'active' });
  });

  test('a revoked active key is replaced by the pending one, or else by a new one', async () => {
    const pending = await post('/keys/rotate');
    await post(`/keys/${first}/revoke`);
    await expectKeys({ [pending.id]: 'active' });
    await post(`/keys/${pending.id}/revoke`);
    const { keys } = (await tenant.admin('GET', '/keys')).body;
    expect(keys.map(({ state }) => state)).toEqual(['active', 'revoked', 'revoked']);
    await expectKeys({ [keys[0].id]: 'active' });
  });

  test("another tenant's admin cannot read or revoke a key", async () => {
    const other = await createTenant(server);
    await other.admin('GET', `/keys/${first}`).expect(404);
    await other.admin('POST', `/keys/${first}/revoke`).expect(404);
    await expectKeys({ [first]: 'active' });
  });

  test('the two newest fleet secrets sign during an overlap, which an immediate rotation skips', async () => {
    await expectFleetSecrets(tenant.fleetSecret);
    const second = await post('/fleet-secret/rotate');
    await expectFleetSecrets(second.fleetSecret, tenant.fleetSecret);
    const third = await post('/fleet-secret/rotate');
    await expectFleetSecrets(third.fleetSecret, second.fleetSecret);
    await expectFleetSecrets((await post('/fleet-secret/rotate', { immediate: true })).fleetSecret);
  });

  test('secrets are encrypted at rest, and open only in their own row', async () => {
    const [keyTaker, secretTaker] = [await createTenant(server), await createTenant(server)];
    const { id: active } = await post('/keys/rotate', { immediate: true });
    const publicKeyOf = (seed) =>
      createPublicKey(
        createPrivateKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: '', d: seed.toString('base64url') } }),
      ).export({ format: 'jwk' }).x;

    await server.child.stop();
    await withStoredData(server.env, async (db) => {
      const rowsOf = async (table) =>
        (await db.query(`SELECT * FROM ${table} WHERE tenant_id = $1 ORDER BY id`, [tenant.id])).rows;
      const [retiring, signing] = await rowsOf('signing_keys');
      const [secret] = await rowsOf('fleet_secrets');
      const decoded = ({ sealed }) => sealed.split('.').map((part) => Buffer.from(part, 'base64url'));
      expect(retiring.sealed).toBeNull();
      expect(secret.sealed + Buffer.concat(decoded(secret))).not.toContain(tenant.fleetSecret);
      const seeds = decoded(signing).flatMap((bytes) => [bytes, Buffer.from(bytes.toString(), 'base64url')]);
      expect(seeds.filter(({ length }) => length === 32).map(publicKeyOf)).not.toContain(signing.public_key);

      await db.query('UPDATE signing_keys SET sealed = $1, public_key = $2 WHERE tenant_id = $3', [
        signing.sealed,
        signing.public_key,
        keyTaker.id,
      ]);
      await db.query('UPDATE fleet_secrets SET sealed = $1 WHERE tenant_id = $2', [secret.sealed, secretTaker.id]);
    });
    server = await startServer(server.env);

    for (const { fleetPath } of [keyTaker, secretTaker]) await server.get(fleetPath).expect(500);
    await within(5000, () => expect(server.child.output).toContain('belongs to another row'));
    await expectKeys({ [first]: 'retiring', [active]: 'active' });
  });
});

describe('on schedule', () => {
  beforeAll(async () => {
    await server?.child.stop();
    server = await startServer({
      FLEETCARD_KEY_PUBLISH_SECONDS: '1',
      FLEETCARD_KEY_ROTATE_SECONDS: '4',
      FLEETCARD_KEY_RETIRE_SECONDS: '1',
      FLEETCARD_FLEET_SECRET_OVERLAP_SECONDS: '1',
    });
    await newTenant();
  });

  test('a key is published, takes over, and its forerunner goes, with nobody asking', async () => {
    await within(60_000, async () => expect((await keyRecord(first)).state).toBe('retired'));
    const [old, next] = (await tenant.admin('GET', '/keys')).body.keys.reverse();
    const events = (await tenant.admin('GET', '/audit?actor=schedule')).body.events.reverse();
    expect(events.slice(0, 2)).toMatchObject([
      { type: 'key.published', subject: next.id },
      { type: 'key.activated', subject: next.id },
    ]);
    expect(events).toContainEqual(expect.objectContaining({ type: 'key.retired', subject: first }));
    const between = (from, to) => Date.parse(to) - Date.parse(from);
    expect(between(next.createdAt, next.activatedAt)).toBeGreaterThanOrEqual(1000);
    expect(between(old.activatedAt, next.activatedAt)).toBeGreaterThanOrEqual(4000);
    expect(between(old.replacedAt, old.withdrawnAt)).toBeGreaterThanOrEqual(1000);

    await within(30_000, async () => {
      const keySet = await tenant.keySet();
      expect(keySet.keys.map(({ kid }) => kid)).not.toContain(first);
      await verifyCard((await server.get(tenant.cardPath('planner'), tenant.reader)).body, keySet);
    });
  });

  test('the overlap of fleet secrets ends', async () => {
    const { fleetSecret, overlapEndsAt } = await post('/fleet-secret/rotate');
    await within(60_000, () => expectFleetSecrets(fleetSecret));
    const [ended] = (await tenant.admin('GET', '/audit?type=fleet_secret.expired')).body.events;
    expect(Date.parse(ended.at)).toBeGreaterThanOrEqual(Date.parse(overlapEndsAt));
  });
});
