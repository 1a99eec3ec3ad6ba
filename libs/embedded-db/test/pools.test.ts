import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { PrismaPg } from '@prisma/adapter-pg';
import { createPostgresBackend, Queue, runMigrations, Worker } from 'bullmq';
import { openEmbeddedDatabase } from '#embedded-db';
import { eventually } from './database-process.js';

const dataDir = mkdtempSync(join(tmpdir(), 'embedded-db-'));
let database;
let pool;

const valueOf = async (sql, client = pool) => Object.values((await client.query(sql)).rows[0])[0];
const total = () => valueOf('SELECT total FROM counter');

async function beginIncrement() {
  const client = await pool.connect();
  await client.query('BEGIN');
  await client.query('UPDATE counter SET total = $1', [(await valueOf('SELECT total FROM counter', client)) + 1]);
  return client;
}

async function increment(ending = 'COMMIT') {
  const client = await beginIncrement();
  await client.query(ending);
  client.release();
}

beforeAll(async () => {
  database = await openEmbeddedDatabase(dataDir);
  pool = database.createPool();
  await pool.query('CREATE TABLE counter AS SELECT 0 AS total');
});
beforeEach(() => pool.query('UPDATE counter SET total = 0'));
afterAll(async () => {
  await database.close();
  rmSync(dataDir, { recursive: true });
});

test('pg_trgm is available', async () => {
  await pool.query('CREATE EXTENSION pg_trgm');
  expect(await valueOf(`SELECT similarity('invoice', 'invoices')`)).toBeGreaterThan(0.5);
});

test('concurrent transactions do not mix', async () => {
  await Promise.all(Array.from({ length: 120 }, (_, index) => increment(index % 2 ? 'COMMIT' : 'ROLLBACK')));
  expect(await total()).toBe(60);
});

test('errors and answers reach the query that caused them', async () => {
  const divisors = Array.from({ length: 90 }, (_, index) => index % 3);
  const divide = (divisor) => pool.query({ name: 'divide', text: 'SELECT 6 / $1::int AS n', values: [divisor] });
  const outcomes = await Promise.allSettled(divisors.map(divide));
  expect(outcomes.map(({ value, reason }) => value?.rows[0].n ?? reason.code)).toEqual(
    divisors.map((divisor) => (divisor ? 6 / divisor : '22012')),
  );
});

test('thousands of SQL errors leave Postgres running', async () => {
  const client = await pool.connect();
  const codes = new Set();
  for (let count = 0; count < 3000; count++)
    await client.query('SELECT $1::int', ['x']).catch((e) => codes.add(e.code));
  expect([...codes]).toEqual(['22P02']);
  expect(await valueOf('SELECT 1', client)).toBe(1);
  client.release();
});

test('endless recursion fails its own query only', async () => {
  await pool.query('CREATE FUNCTION endless() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN endless(); END $$');
  await expect(pool.query('SELECT endless()')).rejects.toMatchObject({ code: '54001' });
  expect(await total()).toBe(0);
});

test('megabytes pass both ways', async () => {
  const text = 'é'.repeat(2_000_000);
  const { rows } = await pool.query('SELECT $1::text AS text', [text]);
  expect(rows[0].text === text).toBe(true);
});

test("a role set in Prisma's transaction applies row-level security there and nowhere else", async () => {
  await pool.query(`
    CREATE ROLE tenant;
    CREATE TABLE rooms AS SELECT generate_series(1, 3) AS id;
    GRANT SELECT ON rooms TO tenant;
    ALTER TABLE rooms ENABLE ROW LEVEL SECURITY;
    CREATE POLICY own ON rooms USING (id = 2)`);
  const statement = (sql) => ({ sql, args: [], argTypes: [] });
  const transaction = await (await new PrismaPg(pool).connect()).startTransaction();
  await transaction.executeRaw(statement('SET LOCAL ROLE tenant'));
  const outside = valueOf('SELECT count(*)::int FROM rooms');

  expect((await transaction.queryRaw(statement('SELECT id FROM rooms'))).rows).toEqual([[2]]);
  await transaction.executeRaw(statement('COMMIT'));
  await transaction.commit();
  expect(await outside).toBe(3);
});

test('each pool has its own search path', async () => {
  const pools = [pool, database.createPool({ searchPath: 'other' }), pool];
  const paths = await Promise.all(pools.map((each) => valueOf('SHOW search_path', each)));
  expect(paths).toEqual(['public', 'other', 'public']);
});

test('a notification reaches a listener on another connection', async () => {
  const listener = await pool.connect();
  await listener.query('LISTEN news');
  const [[notification]] = await Promise.all([once(listener, 'notification'), pool.query(`NOTIFY news, 'hello'`)]);
  expect(notification).toMatchObject({ channel: 'news', payload: 'hello' });
  listener.release();
});

describe('a transaction is rolled back, and the others go on, when its client', () => {
  test('is discarded', async () => {
    const client = await beginIncrement();
    const waiting = total();
    client.release(true);
    expect(await waiting).toBe(0);
  });

  test('dies during a query', async () => {
    const client = await beginIncrement();
    const running = client.query('SELECT count(*) FROM generate_series(1, 100000)');
    client.connection.stream.destroy();
    await expect(running).rejects.toThrow('Connection terminated');
    client.release();
    expect(await total()).toBe(0);
  });

  test('forgets it', async () => {
    const client = await beginIncrement();
    jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate'] });
    await client.query('SELECT 1');
    const dismissed = once(client, 'error');
    jest.advanceTimersByTime(30_000);
    jest.useRealTimers();
    expect(await dismissed).toMatchObject([{ code: '25P03' }]);
    client.release();
    expect(await total()).toBe(0);
  });
});

test('a client that dies while waiting for its turn runs nothing and blocks nobody', async () => {
  const [holder, waiter] = [await beginIncrement(), await pool.connect()];
  const queued = waiter.query('UPDATE counter SET total = 100');
  waiter.release(true);
  await expect(queued).rejects.toThrow('Connection terminated');
  await holder.query('COMMIT');
  holder.release();
  expect(await total()).toBe(1);
});

test('a BullMQ scheduler and worker run beside transactions, and go on after Postgres restarts', async () => {
  const connection = database.createPool({ searchPath: 'bullmq' });
  const client = await connection.connect();
  await runMigrations(client);
  client.release();

  let ticks = 0;
  const queue = new Queue('clock', { connection }, createPostgresBackend);
  const worker = new Worker('clock', async () => ++ticks, { connection }, createPostgresBackend);
  for (const emitter of [queue, worker]) emitter.on('error', () => undefined);
  try {
    await queue.upsertJobScheduler('tick', { every: 100 });
    await Promise.all(Array.from({ length: 100 }, () => increment()));
    await eventually(() => expect(ticks).toBeGreaterThan(3));

    await expect(pool.query('SET exit_on_error = on; SELECT 1 / 0')).rejects.toMatchObject({ code: '57P03' });
    expect(await eventually(total)).toBe(100);
    const ticksBefore = ticks;
    await eventually(() => expect(ticks).toBeGreaterThan(ticksBefore + 3));
  } finally {
    await worker.close();
    await queue.close();
  }
});

test('a client that retries without a pause does not hold up the restart', async () => {
  await pool.query('SET exit_on_error = on; SELECT 1 / 0').catch(() => undefined);
  const deadline = Date.now() + 20_000;
  let answer;
  while (answer === undefined && Date.now() < deadline) answer = await total().catch(() => undefined);
  expect(answer).toBe(0);
});

test('the log is checkpointed and dead rows are vacuumed without being asked', async () => {
  await pool.query('CREATE TABLE churn (body text)');
  for (let round = 0; round < 3; round++) {
    await pool.query(`INSERT INTO churn SELECT repeat('x', 1900) FROM generate_series(1, 15000); DELETE FROM churn`);
    await eventually(async () => expect(await valueOf(`SELECT pg_relation_size('churn')::int`)).toBe(0));
  }
  // 90 MB were logged, in segments of 16 MB.
  const segments = readdirSync(join(dataDir, 'postgres', 'pg_wal')).filter((name) => /^[0-9A-F]{24}$/.test(name));
  expect(segments.length).toBeLessThanOrEqual(4);
});

test('closing rolls back, fails later queries and unlocks the folder', async () => {
  await beginIncrement();
  const waiting = total().catch((error) => error.code);
  await database.close();
  expect(await waiting).toBe('57P01');
  await expect(total()).rejects.toMatchObject({ code: '57P01' });

  database = await openEmbeddedDatabase(dataDir);
  pool = database.createPool();
  expect(await total()).toBe(0);
});
