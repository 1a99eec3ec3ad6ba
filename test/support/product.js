// Starts the built product as an operator would.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import supertest from 'supertest';
import { freePort, launch, scratchDir, within } from './processes.js';
import { createDatabase } from './services.js';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));
const BIN = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).bin.fleetcard;

export const OPERATOR_KEY = 'operator-key-for-tests-0123456789abcdef';
export const newMasterKey = () => randomBytes(32).toString('base64');

const RAISED_LIMITS = Object.fromEntries(
  ['KEYLESS', 'KEYLESS_GLOBAL', 'ANONYMOUS', 'CREDENTIAL'].map((name) => [`FLEETCARD_${name}_RPM`, '1000000000']),
);

export const emptyEmbeddedStore = () => ({ FLEETCARD_DATA_DIR: join(scratchDir(), 'data') });

export const storeOn = async (postgresUrl, redisUrl) => ({
  DATABASE_URL: await createDatabase(postgresUrl),
  REDIS_URL: redisUrl,
  FLEETCARD_MASTER_KEY: newMasterKey(),
});

/** The settings of a store without tenants, of whichever kind this run tests. */
export async function newStore() {
  const { TEST_POSTGRES_URL, TEST_REDIS_URL, TEST_DATA_TEMPLATE } = process.env;
  if (TEST_POSTGRES_URL) return storeOn(TEST_POSTGRES_URL, TEST_REDIS_URL);
  const store = emptyEmbeddedStore();
  cpSync(TEST_DATA_TEMPLATE, store.FLEETCARD_DATA_DIR, { recursive: true });
  return store;
}

/** Runs `fleetcard` with only these settings, away from any `.env`. `root` names another copy of the package. */
export const fleetcard = (args, env, { root = ROOT, ...options } = {}) =>
  launch(process.execPath, [join(root, BIN), ...args], {
    cwd: scratchDir(),
    env: { PATH: process.env.PATH, ...env },
    ...options,
  });

/** Makes a new store unless the settings name one. Pass a stopped server's `env` to start it again. */
export async function startServer(settings = {}, options = {}) {
  const store = settings.DATABASE_URL || settings.FLEETCARD_DATA_DIR ? {} : await newStore();
  const PORT = settings.PORT ?? String(await freePort());
  const env = { FLEETCARD_OPERATOR_KEY: OPERATOR_KEY, ...RAISED_LIMITS, ...store, ...settings, PORT };
  const url = `http://127.0.0.1:${PORT}`;
  const child = fleetcard(['serve'], env, options);

  /** A supertest request. A string or Buffer body is sent as it is. */
  function call(method, path, headers = {}, body) {
    const request = supertest(url)[method.toLowerCase()](path).timeout(30_000);
    if (body !== undefined)
      request
        .type('json')
        .serialize(() => (typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body)))
        .send(body);
    return request.set(headers);
  }

  await within(60_000, () => child.exitCode !== null || call('GET', '/health/ready').expect(200));
  if (child.exitCode !== null) assert.fail(`The server exited with ${await child.exited}: ${child.output}`);
  return {
    url,
    publicUrl: env.FLEETCARD_PUBLIC_URL ?? url,
    env,
    child,
    call,
    get: (path, headers) => call('GET', path, headers),
    operator: (method, path, body) =>
      call(method, path, { authorization: `Bearer ${env.FLEETCARD_OPERATOR_KEY}` }, body),
    /** Another process on the same Postgres and Redis, behind the same public URL. */
    replica: (more) => startServer({ FLEETCARD_PUBLIC_URL: url, ...env, PORT: undefined, ...more }),
    async restart(more = {}, signal = 'SIGTERM') {
      await child.stop(signal);
      return startServer({ ...env, ...more });
    },
  };
}

export const stopAll = (...servers) => Promise.all(servers.map(({ child }) => child.stop()));
