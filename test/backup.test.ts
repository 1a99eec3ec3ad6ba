// A backup brings everything back, in either kind of store, or changes nothing.
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { everythingOf, populatedTenant } from './support/populated.js';
import { scratchDir } from './support/processes.js';
import { emptyEmbeddedStore, fleetcard, newMasterKey, newStore, OPERATOR_KEY, startServer } from './support/product.js';
import { EGRESS_TO_SITES } from './support/site.js';
import { withStoredData } from './support/stored-data.js';
import { createTenant, LIST } from './support/tenants.js';

const PUBLIC = { FLEETCARD_PUBLIC_URL: 'https://cards.example', FLEETCARD_OPERATOR_KEY: OPERATOR_KEY };

async function run(command, file, env) {
  const child = fleetcard([command, file], env);
  return { code: await child.exited, output: child.output };
}

const failure = (pattern) => ({ code: 1, output: expect.stringMatching(pattern) });
const newFile = () => join(scratchDir(), 'backup.jsonl.gz');
const rowsOf = (file) =>
  gunzipSync(readFileSync(file))
    .toString()
    .trim()
    .split('\n')
    .slice(1, -1)
    .map((line) => JSON.parse(line));

let source, tenant, original, file, masterKey, target;

beforeAll(async () => {
  source = await startServer({ ...PUBLIC, ...EGRESS_TO_SITES, ...emptyEmbeddedStore() });
  tenant = await populatedTenant(source, 'Kept');
  await source.operator('DELETE', `/v1/tenants/${(await createTenant(source)).id}`).expect(204);
  original = await everythingOf(source, tenant);
  masterKey = readFileSync(join(source.env.FLEETCARD_DATA_DIR, 'master-key'), 'utf8');
  file = newFile();
  target = { ...(await newStore()), ...PUBLIC, FLEETCARD_MASTER_KEY: masterKey };
});

test('an embedded server must be stopped first', async () => {
  expect(await run('backup', file, source.env)).toEqual(failure(/in use/));
  expect(existsSync(file)).toBe(false);
});

test('a backup holds rows of every table, and no secret', async () => {
  await source.child.stop();
  expect(await run('backup', file, source.env)).toEqual({
    code: 0,
    output: expect.stringContaining('tenants: 1, agents: 2, revisions: 3'),
  });
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const { rows } = await withStoredData(source.env, (db) =>
    db.query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`),
  );
  const tables = rows
    .map(({ tablename }) => tablename)
    .filter((name) => !['installation', '_prisma_migrations'].includes(name));
  expect(new Set(rowsOf(file).map(({ table }) => table))).toEqual(new Set(tables));
  const { adminKey, fleetSecret, client, receiver, sourceHeader } = tenant;
  for (const secret of [
    adminKey,
    fleetSecret,
    client.clientSecret,
    receiver.secret,
    sourceHeader.value,
    masterKey.trim(),
  ]) {
    expect(JSON.stringify(rowsOf(file))).not.toContain(secret);
  }
});

test('a backup never overwrites a file, nor invents a database', async () => {
  expect(await run('backup', file, source.env)).toEqual(failure(/exists already/));
  expect(await run('backup', newFile(), emptyEmbeddedStore())).toEqual(failure(/There is no data in/));
});

test('a restore refuses a wrong key and a damaged file', async () => {
  expect(await run('restore', file, emptyEmbeddedStore())).toEqual(failure(/Set FLEETCARD_MASTER_KEY/));
  expect(await run('restore', file, { ...target, FLEETCARD_MASTER_KEY: newMasterKey() })).toEqual(
    failure(/not the key that encrypted/),
  );

  const whole = readFileSync(file);
  const text = gunzipSync(whole).toString();
  const damaged = [
    [whole.subarray(0, -40), /not a whole Fleetcard backup/],
    [gzipSync(text.replace('{"end":true}\n', '')), /ends early/],
    [gzipSync(text.replace('"migrations":[', '"migrations":["29990101000000_later",')), /newer Fleetcard/],
    [gzipSync('{}'), /not a Fleetcard backup/],
  ];
  for (const [bytes, message] of damaged) {
    const copy = newFile();
    writeFileSync(copy, bytes);
    expect(await run('restore', copy, target)).toEqual(failure(message));
  }
  expect(await run('restore', newFile(), target)).toEqual(failure(/no such file/));
});

test('a restore keeps ids, keys, secrets and bytes', async () => {
  expect(await run('restore', file, target)).toEqual({ code: 0, output: expect.stringContaining('tenants: 1') });
  const restored = await startServer({ ...target, PORT: source.env.PORT });
  expect(await everythingOf(restored, tenant)).toEqual(original);
  expect((await (await tenant.client.renew()).get(LIST)).status).toBe(200);
  await restored.child.stop();
});

test('a backup of the restored data has the same rows, and is not loaded over them', async () => {
  const again = newFile();
  expect((await run('backup', again, target)).code).toBe(0);
  expect(rowsOf(again)).toEqual(rowsOf(file));
  expect(await run('restore', again, target)).toEqual(failure(/has tenants already/));
});
