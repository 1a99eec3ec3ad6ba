// What the fault tests ask of a server before, during and after a fault.
import assert from 'node:assert/strict';
import { within } from './processes.js';
import { bearer, createTenant, fleetOf, LIST, sampleCard, slugsOf, V1 } from './tenants.js';

/** The contract's bound on how long a change takes to reach a replica when no wake-up does. */
export const SPREAD_MS = 5000;
export const RECOVERY_MS = 45_000;

export const adminOn = (server, tenant) => (method, path, body) =>
  server.call(method, `/v1/admin${path}`, bearer(tenant.adminKey), body);

/** A tenant with the external agent `router`, whose answers each of these servers holds. */
export async function heldTenant(...servers) {
  const tenant = await createTenant(servers[0]);
  await tenant.put('router', sampleCard('Router'), { a2aVisibility: 'external' }).expect(201);
  for (const server of servers) await expectShown(server, tenant, ['router'], SPREAD_MS);
  return tenant;
}

/** The status and body of each kind of read, anonymous and with an API key. */
export async function readsOf(server, tenant) {
  const answers = await Promise.all([
    server.get(tenant.fleetPath, V1),
    server.get(LIST, tenant.reader),
    server.get(`${LIST}/router/card`, tenant.reader),
    server.get(tenant.keySetPath),
  ]);
  return answers.map(({ status, body }) => ({ status, body }));
}

/** Discovery shows these agents and no others, at once unless a time is given. */
export const expectShown = (server, tenant, slugs, withinMs = -1) =>
  within(withinMs, async () => {
    const [fleet, list, card, keySet] = await readsOf(server, tenant);
    const statuses = [fleet, list, card, keySet].map(({ status }) => status);
    assert.deepEqual(statuses, [200, 200, slugs.includes('router') ? 200 : 404, 200]);
    assert.deepEqual([slugsOf(fleetOf(fleet.body)), slugsOf(list.body)], [slugs, slugs]);
  });

export function expectUnavailable({ status, body, headers }) {
  assert.deepEqual([status, body.code, headers['cache-control']], [503, 'unavailable', 'no-store']);
}

/** Publishes one agent after another until a write fails. `failures` resolves with the last answer of each writer. */
export function keepPublishing(tenant, writers = 4) {
  const acknowledged = [];
  const failures = Array.from({ length: writers }, async (_, writer) => {
    for (let n = 0; ; n++) {
      const slug = `agent-${writer}-${n}`;
      const answer = await tenant.put(slug, sampleCard(slug), { a2aVisibility: 'tenant' }).catch((error) => error);
      if (answer.status !== 201) return answer;
      acknowledged.push(slug);
    }
  });
  return {
    acknowledged,
    failures: Promise.all(failures),
    underWay: () => within(RECOVERY_MS, () => assert.ok(acknowledged.length >= 3 * writers)),
  };
}

export async function auditOf(tenant) {
  const events = [];
  for (let query = ''; query !== undefined;) {
    const { body } = await tenant.admin('GET', `/audit${query}`).expect(200);
    events.push(...body.events);
    query = body.nextCursor && `?cursor=${body.nextCursor}`;
  }
  return events;
}

/** Each acknowledged agent is there, and each agent that is there is whole: listed, counted, audited and served. */
export async function expectWholeAgents(server, tenant, acknowledged) {
  const { agents } = (await server.get(LIST, tenant.reader).expect(200)).body;
  const slugs = slugsOf({ agents });
  assert.deepEqual(
    acknowledged.filter((slug) => !slugs.includes(slug)),
    [],
  );
  const created = (await auditOf(tenant)).filter(({ type }) => type === 'agent.created');
  assert.deepEqual(created.map(({ subject }) => subject).sort(), agents.map(({ id }) => id).sort());
  assert.equal((await tenant.admin('GET', '/tenant').expect(200)).body.agentCount, agents.length);
  for (const { slug, name } of agents) {
    assert.equal((await server.get(`${LIST}/${slug}/card`, tenant.reader).expect(200)).body.card.name, name);
  }
  return slugs;
}
