// The embedded database's disk fills up or fails while the server is in use.
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  expectShown,
  expectUnavailable,
  expectWholeAgents,
  heldTenant,
  keepPublishing,
  readsOf,
  RECOVERY_MS,
} from '../support/faults.js';
import { scratchDir, within } from '../support/processes.js';
import { startServer } from '../support/product.js';
import { createTenant, sampleCard } from '../support/tenants.js';

const FAULTY_DISK = fileURLToPath(new URL('../../libs/embedded-db/test/child/faulty-disk.cjs', import.meta.url));

const control = scratchDir();
const written = [];
let server;

function breakDisk(call, code) {
  writeFileSync(join(control, 'draft'), code);
  renameSync(join(control, 'draft'), join(control, call));
  return () => rmSync(join(control, call));
}

beforeAll(async () => {
  server = await startServer({
    NODE_OPTIONS: `--require ${JSON.stringify(FAULTY_DISK)}`,
    DISK_CONTROL: control,
    FLEETCARD_KEY_PUBLISH_SECONDS: '2',
  });
});

test.each([
  ['is full', 'writeSync', 'ENOSPC'],
  ['fails to sync', 'fsyncSync', 'EIO'],
])('while the disk %s, writes get 503 and reads go on, and the server recovers by itself', async (_, call, code) => {
  const [quiet, busy] = [await heldTenant(server), await createTenant(server)];
  const before = await readsOf(server, quiet);
  const writes = keepPublishing(busy);
  await writes.underWay();

  const repair = breakDisk(call, code);
  try {
    (await writes.failures).forEach(expectUnavailable);
    expectUnavailable(await busy.put('refused', sampleCard('Refused')));
    expect(await readsOf(server, quiet)).toEqual(before);
    await server.get('/health/ready').expect(200);
  } finally {
    repair();
  }

  await within(RECOVERY_MS, () => quiet.admin('PATCH', '/agents/router', { a2aVisibility: 'internal' }).expect(200));
  await expectShown(server, quiet, []);
  await within(RECOVERY_MS, () => expectWholeAgents(server, busy, writes.acknowledged));
  written.push([busy, writes.acknowledged]);

  const { id } = (await quiet.admin('POST', '/keys/rotate', {}).expect(200)).body;
  await within(RECOVERY_MS, async () => expect((await quiet.admin('GET', `/keys/${id}`)).body.state).toBe('active'));
});

test('stopped on a full disk, the server exits, and has every acknowledged write at its next start', async () => {
  const tenant = await heldTenant(server);
  const repair = breakDisk('writeSync', 'ENOSPC');
  expectUnavailable(await tenant.put('refused', sampleCard('Refused')));
  void server.child.stop();
  await within(20_000, () => expect(server.child.exitCode).toBe(0));

  repair();
  server = await server.restart();
  for (const [owner, slugs] of [...written, [tenant, ['router']]]) await expectWholeAgents(server, owner, slugs);
});
