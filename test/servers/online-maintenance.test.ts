// On Postgres, the master key is rotated and backups are taken while replicas serve.
import { join } from 'node:path';
import { everythingOf, populatedTenant } from '../support/populated.js';
import { scratchDir, within } from '../support/processes.js';
import { emptyEmbeddedStore, fleetcard, newMasterKey, newStore, startServer } from '../support/product.js';
import { EGRESS_TO_SITES } from '../support/site.js';
import { bearer, sampleCard } from '../support/tenants.js';
import { verifyCard } from '../support/verify.js';

test('at every step of a master key rotation, each replica opens what the other sealed', async () => {
  const first = await startServer(EGRESS_TO_SITES);
  const replicas = [first, await first.replica()];
  const tenant = await populatedTenant(first);
  const [oldKey, newKey] = [first.env.FLEETCARD_MASTER_KEY, newMasterKey()];

  async function rollOut(settings) {
    for (const place of [0, 1]) {
      replicas[place] = await replicas[place].restart(settings);
      for (const [writer, reader] of [replicas, replicas.toReversed()]) {
        const { body } = await writer
          .call('POST', '/v1/admin/keys/rotate', bearer(tenant.adminKey), { immediate: true })
          .expect(200);
        await within(5000, async () => {
          const keySet = (await reader.get(tenant.keySetPath)).body;
          expect(await verifyCard((await reader.get(tenant.fleetPath)).body, keySet)).toBe(body.id);
        });
      }
    }
  }

  await rollOut({ FLEETCARD_MASTER_KEY_FALLBACKS: newKey });
  await rollOut({ FLEETCARD_MASTER_KEY: newKey, FLEETCARD_MASTER_KEY_FALLBACKS: oldKey });
  await replicas[0].operator('POST', '/v1/master-key/reseal').expect(200);
  await rollOut({ FLEETCARD_MASTER_KEY_FALLBACKS: undefined });
});

test('a backup taken during writes is one consistent moment, and opens in the embedded database', async () => {
  const server = await startServer(EGRESS_TO_SITES);
  const tenant = await populatedTenant(server);
  const file = join(scratchDir(), 'backup.jsonl.gz');
  const backup = fleetcard(['backup', file], server.env);
  for (let n = 0; backup.exitCode === null && n < 5000; n++)
    await tenant.put(`agent-${n}`, sampleCard('Busy')).expect(201);
  expect(await backup.exited).toBe(0);

  const embedded = { ...emptyEmbeddedStore(), FLEETCARD_MASTER_KEY: server.env.FLEETCARD_MASTER_KEY };
  expect(await fleetcard(['restore', file], embedded).exited).toBe(0);
  const answers = await everythingOf(await startServer(embedded), tenant);
  const read = (path) => JSON.parse(answers[`/v1/admin/${path}`][0]);
  const created = read('audit').events.filter(({ type }) => type === 'agent.created');
  expect([read('agents').agents.length, created.length]).toEqual([
    read('tenant').agentCount,
    read('tenant').agentCount,
  ]);

  const running = await startServer(await newStore());
  const refused = fleetcard(['restore', file], running.env);
  expect([await refused.exited, refused.output]).toEqual([1, expect.stringContaining('Stop every replica first')]);
});
