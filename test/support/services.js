// Private Postgres and Redis servers on loopback, from the programs installed on this machine.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chownSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { freePort, launch, onCleanUp, scratchDir, within } from './processes.js';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

function postgresProgram(name) {
  if (!existsSync(DEBIAN_POSTGRES)) return name;
  return join(DEBIAN_POSTGRES, String(Math.max(...readdirSync(DEBIAN_POSTGRES).map(Number))), 'bin', name);
}

/** Postgres refuses to run as root. */
function postgresUser(dir) {
  if (process.getuid() !== 0) return {};
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'postgres'])));
  chownSync(dir, uid, gid);
  return { uid, gid };
}

export async function query(connectionString, text, values) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  return client.query(text, values).finally(() => client.end());
}

/** An empty database whose owner is no superuser, as on a managed Postgres. */
export async function createDatabase(superuserUrl, { privileges = 'CREATEROLE' } = {}) {
  const name = `test_${randomBytes(6).toString('hex')}`;
  await query(superuserUrl, `CREATE ROLE ${name} LOGIN ${privileges}`);
  await query(superuserUrl, `CREATE DATABASE ${name} OWNER ${name}`);
  return `postgresql://${name}@${new URL(superuserUrl).host}/${name}`;
}

export async function startPostgres(...settings) {
  const dir = scratchDir();
  const port = await freePort();
  const options = { cwd: dir, ...postgresUser(dir) };
  const data = ['-D', join(dir, 'data')];
  execFileSync(
    postgresProgram('initdb'),
    [...data, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-sync'],
    options,
  );

  const postgres = {
    port,
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    async start() {
      const args = [
        ...data,
        '-p',
        String(port),
        '-h',
        '127.0.0.1',
        '-k',
        dir,
        ...['max_connections=300', ...settings].flatMap((setting) => ['-c', setting]),
      ];
      postgres.child = launch(postgresProgram('postgres'), args, options);
      onCleanUp(postgres.crash);
      await within(30_000, () => query(postgres.url, 'SELECT'));
    },
    /** An immediate shutdown: no checkpoint, and recovery at the next start. */
    crash: () => postgres.child.stop('SIGQUIT'),
  };
  await postgres.start();
  return postgres;
}

export async function startRedis() {
  const dir = scratchDir();
  const port = await freePort();
  const redis = {
    port,
    url: `redis://127.0.0.1:${port}`,
    async start() {
      redis.child = launch('redis-server', ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--dir', dir]);
      await within(10_000, () => assert.match(redis.child.output, /Ready to accept/));
    },
    crash: () => redis.child.stop('SIGKILL'),
  };
  await redis.start();
  return redis;
}
