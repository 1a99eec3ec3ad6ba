// The process is killed or stopped at the worst moment, and keys rotate under a verifier that caches them.
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createRemoteJWKSet, jwtVerify } from 'jose';
import { dpopClient } from './support/dpop-client.js';
import { auditOf, expectWholeAgents, heldTenant, keepPublishing, RECOVERY_MS } from './support/faults.js';
import { within } from './support/processes.js';
import { startServer } from './support/product.js';
import { bearer, createTenant, LIST, sampleCard, V1 } from './support/tenants.js';
import { verifyCard } from './support/verify.js';

let server;

beforeAll(async () => {
  server = await startServer();
});

test('SIGKILL during writes loses no acknowledged write, leaves none half made, and revives no used proof', async () => {
  const tenant = await createTenant(server);
  const used = await (await dpopClient(server, tenant)).headers(LIST);
  await server.get(LIST, used).expect(200);
  const writes = keepPublishing(tenant);
  await writes.underWay();

  await server.child.stop('SIGKILL');
  await writes.failures;
  server = await server.restart();
  await expectWholeAgents(server, tenant, writes.acknowledged);
  await server.get(LIST, used).expect(401);
  await tenant.put('afterwards', sampleCard('Afterwards')).expect(201);
});

test('SIGKILL during rotations leaves each tenant one signing key, and every acknowledged key published', async () => {
  const tenants = [await heldTenant(server), await heldTenant(server), await heldTenant(server)];
  const acknowledged = tenants.map(() => []);
  const rotations = tenants.map(async (tenant, place) => {
    for (;;) {
      const answer = await tenant.admin('POST', '/keys/rotate', { immediate: true }).catch((error) => error);
      if (answer.status !== 200) return;
      acknowledged[place].push(answer.body.id);
    }
  });
  await within(RECOVERY_MS, () => expect(Math.min(...acknowledged.map(({ length }) => length))).toBeGreaterThan(1));

  await server.child.stop('SIGKILL');
  await Promise.all(rotations);
  server = await server.restart();
  for (const [place, tenant] of tenants.entries()) {
    const { keys } = (await tenant.admin('GET', '/keys').expect(200)).body;
    const keySet = await tenant.keySet();
    const activated = (await auditOf(tenant))
      .filter(({ type }) => type === 'key.activated')
      .map(({ subject }) => subject);
    expect(activated).toEqual(expect.arrayContaining(acknowledged[place]));
    expect(keySet.keys.map(({ kid }) => kid).sort()).toEqual(activated.toSorted());
    expect(keys.filter(({ state }) => state !== 'retiring')).toMatchObject([{ id: activated[0], state: 'active' }]);
    expect(await verifyCard((await server.get(tenant.fleetPath, V1).expect(200)).body, keySet)).toBe(activated[0]);
  }
});

test('SIGTERM under load answers every request that was accepted', async () => {
  const tenant = await createTenant(server);
  const agent = new Agent({ keepAlive: true });
  const put = (slug, more) =>
    request(`${server.url}/v1/admin/agents/${slug}`, {
      agent,
      method: 'PUT',
      headers: { ...bearer(tenant.adminKey), 'content-type': 'application/json', ...more },
    });
  const body = JSON.stringify({ card: sampleCard('Busy'), a2aVisibility: 'tenant' });
  const statuses = {};
  async function finish(slug, started) {
    const [answer] = await once(started.end(body), 'response');
    await once(answer.resume(), 'end');
    statuses[slug] = answer.statusCode;
  }

  const slow = put('slow', { expect: '100-continue' });
  await once(slow, 'continue');
  // Each writer goes on until it finds the door closed.
  const writers = [0, 1, 2, 3, 4, 5].map(async (writer) => {
    for (let n = 0; ; n++) await finish(`agent-${writer}-${n}`, put(`agent-${writer}-${n}`));
  });
  const turnedAway = Promise.allSettled(writers);
  await within(RECOVERY_MS, () => expect(Object.keys(statuses).length).toBeGreaterThan(12));

  const exited = server.child.stop();
  await turnedAway;
  await finish('slow', slow);
  expect(await exited).toBe(0);
  expect(new Set(Object.values(statuses))).toEqual(new Set([201]));

  server = await server.restart();
  const answered = Object.keys(statuses).sort();
  expect((await expectWholeAgents(server, tenant, answered)).sort()).toEqual(answered);
});

test('a verifier with a stock cached key set sees no failure through scheduled rotations', async () => {
  const publishSeconds = 3;
  server = await server.restart({
    FLEETCARD_KEY_PUBLISH_SECONDS: String(publishSeconds),
    FLEETCARD_KEY_ROTATE_SECONDS: '4',
    FLEETCARD_KEY_RETIRE_SECONDS: '3',
  });
  const tenant = await heldTenant(server);
  // jose caches for 10 of the default 15 minutes. It may not fetch early here, which would hide a key published late.
  const cacheMaxAge = publishSeconds * 1000 * (10 / 15);
  const keySet = createRemoteJWKSet(new URL(server.url + tenant.keySetPath), {
    cacheMaxAge,
    cooldownDuration: cacheMaxAge,
  });

  const signers = new Set();
  for (const deadline = Date.now() + 60_000; signers.size < 4 && Date.now() < deadline; await sleep(50)) {
    const { body } = await server.get(`${LIST}/router/card`, { ...tenant.reader, ...V1 }).expect(200);
    await jwtVerify(body.signature, keySet);
    signers.add(await verifyCard(body.card, keySet));
    await verifyCard((await server.get(tenant.fleetPath, V1).expect(200)).body, keySet);
  }
  expect(signers.size).toBe(4);
  expect((await tenant.keySet()).keys.map(({ kid }) => kid)).not.toContain([...signers][0]);
});
