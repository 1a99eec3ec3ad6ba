import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DataDirInUseError, openEmbeddedDatabase, writeFileDurably } from '#embedded-db';
import { eventually, spawnDatabase } from './database-process.js';

const root = fs.mkdtempSync(join(tmpdir(), 'embedded-db-'));
const dataDir = join(root, 'nested', 'data');
const modeOf = (path) => fs.statSync(path).mode & 0o777;
let database;

const insert = (id) => database.query(`INSERT INTO notes VALUES (${id}, repeat(md5('${id}'), 300))`);
const storedIds = async () => (await database.query('SELECT id FROM notes ORDER BY id')).map(({ id }) => id);

// Every test runs on a folder whose first start was killed while the cluster was half written.
beforeAll(async () => {
  const interrupted = spawnDatabase(dataDir);
  await eventually(() => fs.statSync(join(dataDir, 'postgres', 'base')));
  await interrupted.kill();
  expect(fs.existsSync(join(dataDir, 'postgres.unfinished'))).toBe(true);

  database = spawnDatabase(dataDir, root);
  await database.query('CREATE TABLE notes (id int PRIMARY KEY, body text)');
});
beforeEach(() => database.query('DELETE FROM notes'));
afterAll(async () => {
  await database.kill();
  fs.rmSync(root, { recursive: true });
});

test('the folder is private', () => {
  expect(modeOf(dataDir)).toBe(0o700);
});

test('a second process is refused, and told which folder is in use', async () => {
  const second = openEmbeddedDatabase(dataDir);
  await expect(second).rejects.toThrow(DataDirInUseError);
  await expect(second).rejects.toThrow(dataDir);
});

test('every commit is fsynced before it is acknowledged', async () => {
  const syncCount = () => fs.statSync(join(root, 'synced')).size;
  for (let id = 0; id < 20; id++) {
    const before = syncCount();
    await insert(id);
    expect(syncCount()).toBeGreaterThan(before);
  }
});

test('SIGKILL frees the lock at once and loses no acknowledged write', async () => {
  for (const id of [1, 2, 3]) await insert(id);
  await database.kill();
  database = spawnDatabase(dataDir, root);
  expect(await storedIds()).toEqual([1, 2, 3]);
});

test.each([
  ['writeSync', 'ENOSPC', '53100'],
  ['writeSync', 'EDQUOT', '53100'],
  ['writeSync', 'EIO', '58030'],
  ['fsyncSync', 'EIO', '58030'],
])('when %s fails with %s nothing is acknowledged, and the database recovers', async (call, code, sqlState) => {
  const outage = { code: expect.stringMatching(`^(${sqlState}|57P03)$`) };
  await insert(1);

  fs.writeFileSync(join(root, `${call}.draft`), code);
  fs.renameSync(join(root, `${call}.draft`), join(root, call));
  await expect(insert(2)).rejects.toMatchObject(outage);
  // Lasts until a restart has failed too.
  await eventually(() => expect(insert(3)).rejects.toThrow(/restarting.*(lock file|control file|pg_control)/));
  await expect(insert(3)).rejects.toMatchObject(outage);
  fs.rmSync(join(root, call));

  await eventually(() => insert(4));
  // A commit that failed at its fsync may have reached the disk all the same.
  expect((await storedIds()).filter((id) => id !== 2)).toEqual([1, 4]);
});

test('a closed folder can be copied and opened elsewhere', async () => {
  await insert(7);
  expect(await database.close()).toBe(0);
  const copy = join(root, 'copy');
  fs.cpSync(dataDir, copy, { recursive: true });
  fs.chmodSync(join(copy, 'postgres'), 0o755);

  database = spawnDatabase(copy, root);
  expect(await storedIds()).toEqual([7]);
});

describe('writeFileDurably', () => {
  test('replaces the file, for its owner only', async () => {
    const path = join(fs.mkdtempSync(join(root, 'files-')), 'secret');
    fs.writeFileSync(path, 'old', { mode: 0o644 });
    await writeFileDurably(path, 'new');
    expect([fs.readFileSync(path, 'utf8'), modeOf(path)]).toEqual(['new', 0o600]);
  });

  test('leaves no draft behind when it fails', async () => {
    const folder = fs.mkdtempSync(join(root, 'files-'));
    fs.mkdirSync(join(folder, 'taken'));
    await expect(writeFileDurably(join(folder, 'taken'), 'text')).rejects.toMatchObject({ syscall: 'rename' });
    expect(fs.readdirSync(folder)).toEqual(['taken']);
  });
});
