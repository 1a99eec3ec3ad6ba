// The embedded database's folder: made private, held by one process, and safe from a crash.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import supertest from 'supertest';
import { freePort, scratchDir, within } from '../support/processes.js';
import { fleetcard, newMasterKey, startServer } from '../support/product.js';
import { bearer, createTenant, sampleCard, slugsOf } from '../support/tenants.js';

test('with nothing set but a port, it makes a private folder and keys that it keeps', async () => {
  const cwd = scratchDir();
  const folder = join(cwd, '.fleetcard');
  const PORT = String(await freePort());
  const http = supertest(`http://127.0.0.1:${PORT}`);
  const keyFiles = ['operator-key', 'master-key'].map((name) => join(folder, name));
  const readKeys = () => keyFiles.map((file) => readFileSync(file, 'utf8').trim());
  async function serve() {
    const child = fleetcard(['serve'], { PORT }, { cwd });
    await within(90_000, () => http.get('/health/ready').expect(200));
    return child;
  }

  const child = await serve();
  const keys = readKeys();
  const [operatorKey, masterKey] = keys;
  expect([folder, ...keyFiles].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600, 0o600]);
  expect(Buffer.from(masterKey, 'base64')).toHaveLength(32);
  const { id } = (await http.post('/v1/tenants').set(bearer(operatorKey)).send({ name: 'Acme' }).expect(201)).body;
  const fleetPath = `/t/${id}/.well-known/agent-card.json`;
  const { text } = await http.get(fleetPath).expect(200);
  expect(await child.stop()).toBe(0);
  expect(child.output).not.toContain(masterKey);

  const wrong = fleetcard(['serve'], { PORT, FLEETCARD_MASTER_KEY: newMasterKey() }, { cwd });
  expect(await wrong.exited).toBe(1);
  expect(wrong.output).toContain('FLEETCARD_MASTER_KEY');

  const again = await serve();
  expect(readKeys()).toEqual(keys);
  await http.get(`/v1/tenants/${id}`).set(bearer(operatorKey)).expect(200);
  await http.get(fleetPath).expect(200, text);
  await again.stop();
});

test('a second process is refused, and the first goes on', async () => {
  const server = await startServer();
  const second = fleetcard(['serve'], { ...server.env, PORT: String(await freePort()) });
  expect(await second.exited).toBe(1);
  expect(second.output).toMatch(/FLEETCARD_DATA_DIR.*(in use|another)/i);
  await createTenant(server);
  await server.child.stop();
});

test('every acknowledged write survives SIGKILL in the middle of writing', async () => {
  const server = await startServer();
  const tenant = await createTenant(server);
  const acknowledged = [];
  const writers = ['a', 'b', 'c'].map(async (prefix) => {
    for (let n = 0; ; n++) {
      const slug = `${prefix}${n}`;
      await tenant.put(slug, sampleCard(slug)).expect(201);
      acknowledged.push(slug);
    }
  });
  const ended = Promise.allSettled(writers);
  await within(60_000, () => expect(acknowledged.length).toBeGreaterThan(20));
  await server.child.stop('SIGKILL');
  await ended;
  await startServer(server.env);

  const slugs = slugsOf((await tenant.admin('GET', '/agents').expect(200)).body);
  expect(slugs).toEqual(expect.arrayContaining(acknowledged));
  expect((await tenant.admin('GET', '/audit?type=agent.created')).body.events).toHaveLength(slugs.length);
  expect((await tenant.admin('GET', '/tenant')).body.agentCount).toBe(slugs.length);
  for (const slug of slugs) expect((await tenant.admin('GET', `/agents/${slug}`)).body.card).toEqual(sampleCard(slug));
  await tenant.put('after', sampleCard('After')).expect(201);
});
