// One replica on Postgres with 100,000 agents, and the default cache bound.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ulid } from 'ulid';
import { dpopClient } from '../test/support/dpop-client.js';
import { query } from '../test/support/services.js';
import { startSite } from '../test/support/site.js';
import { bearer, LIST } from '../test/support/tenants.js';
import { variedCard } from './cards.js';
import { latencies, probeDuring, send, sendAll } from './http-client.js';
import { alternate, load, median, megabytes, timed } from './load.js';
import { PROOFS_A_ROUND, prover } from './proofs.js';
import { figure, table, times } from './report.js';
import { externalSlugs } from './seed.js';

/** Long enough to hold a full garbage collection, which would otherwise decide a round's p99 by chance. */
const NEIGHBOUR_SECONDS = 6;
const NEIGHBOUR_ROUNDS = 3;
const GZIP = { 'accept-encoding': 'gzip' };
const many = (length, make) => Array.from({ length }, (_, n) => make(n));
const cardRequest = (tenant, slug) => ({ path: `${LIST}/${slug}/card`, headers: tenant.reader });
const compared = (value, base, unit) => [`${figure(value)} ${unit}`, `${figure(base)} ${unit}`, times(value / base)];

export const publishing = ({ adminKey }, slug, card) => ({
  method: 'PUT',
  path: `/v1/admin/agents/${slug}`,
  headers: bearer(adminKey),
  body: JSON.stringify({ card, a2aVisibility: 'external' }),
});

async function buildsDuring({ server }, cache, work) {
  const builds = async () =>
    Number(
      new RegExp(`cache_builds_total{cache="${cache}"} (\\d+)`).exec(
        (await server.operator('GET', '/metrics')).text,
      )[1],
    );
  const before = await builds();
  await work();
  return (await builds()) - before;
}

/** Statements other than BEGIN, COMMIT and the replica's steady polls. */
async function queriesDuring({ postgres }, work) {
  await query(postgres.url, 'CREATE EXTENSION IF NOT EXISTS pg_stat_statements; SELECT pg_stat_statements_reset()');
  await work();
  const { rows } = await query(
    postgres.url,
    `SELECT coalesce(sum(calls), 0)::int AS calls FROM pg_stat_statements WHERE query !~ 'pg_stat_statements|AS states|AS job|^(BEGIN|COMMIT)'`,
  );
  return rows[0].calls;
}

async function warmReads({ server, tenants }, row) {
  const spread = tenants.flatMap((tenant) =>
    externalSlugs(tenant)
      .slice(0, 4)
      .map((slug) => ({ tenant, slug })),
  );
  const mixed = many(spread.length, (n) => spread[(n * 2477) % spread.length]);
  const provers = new Map();
  for (const tenant of tenants) provers.set(tenant, await prover(await dpopClient(server, tenant)));

  const kinds = {
    anonymous: ({ tenant, slug }, n) => ({
      path: tenant.cardPath(slug),
      headers: { 'x-forwarded-for': `198.18.${n >> 8}.${n & 255}` },
    }),
    'API key': ({ tenant, slug }) => cardRequest(tenant, slug),
    DPoP: ({ tenant, slug }) => ({
      path: `${LIST}/${slug}/card`,
      headers: provers.get(tenant)('GET', `${server.url}${LIST}/${slug}/card`),
    }),
  };
  for (const [kind, request] of Object.entries(kinds)) {
    await sendAll(server, mixed.map(request));
    const once = kind === 'DPoP';
    const over = (count) => () =>
      load(
        server,
        many(once ? PROOFS_A_ROUND : count, (n) => request(mixed[n % count], n % count)),
        { once },
      );
    const [wide, single] = await alternate([over(mixed.length), over(1)]);
    row(
      `Warm read, ${kind}: 4,000 cards in 1,000 tenants, against one card`,
      ...compared(1e6 / wide.perCpuSecond, 1e6 / single.perCpuSecond, 'µs'),
    );
  }
}

async function coldReads(context, row) {
  const { server, tenants } = context;
  const [first, second] = externalSlugs(tenants[1])
    .slice(-2)
    .map((slug) => cardRequest(tenants[1], slug));
  await send(server, cardRequest(tenants[1], 'agent-2'));
  row('Statements for a cold card', await queriesDuring(context, () => send(server, first)), '', '');
  row(
    'Builds for 200 concurrent requests of a cold card',
    await buildsDuring(context, 'cards', () =>
      sendAll(
        server,
        many(200, () => second),
        200,
      ),
    ),
    '',
    '',
  );
}

async function writes(context, row) {
  const {
    server,
    tenants: [big],
    empty,
  } = context;
  const held = externalSlugs(big)
    .slice(0, 50)
    .map((slug) => cardRequest(big, slug));
  await sendAll(server, held);
  const into = (tenant) => (n) => publishing(tenant, `new-${n}`, variedCard(n));
  row(
    'Publishing into 10,000 agents, against an empty tenant',
    ...compared(...(await latencies(server, 200, into(big), into(empty))), 'ms'),
  );
  row('Other cards signed again after that', await buildsDuring(context, 'cards', () => sendAll(server, held)), '', '');
}

async function neighbours({ server, tenants: [big, other] }, row) {
  const fleet = { path: big.fleetPath, headers: GZIP };
  let edits = 0;
  const disturbances = {
    idle: () => sleep(100),
    'rebuilds its fleet card': () =>
      send(server, publishing(big, 'busy', variedCard(edits++))).then(() => send(server, fleet)),
    // Revoking the signing key makes a new one take over, and unlike rotating it can go on without end.
    async 'rotates its key'() {
      const { body } = await big.admin('GET', '/keys?limit=1');
      await big.admin('POST', `/keys/${body.keys[0].id}/revoke`).expect(200);
      await send(server, fleet);
    },
  };
  const probe = cardRequest(other, 'agent-2');
  async function repeat(disturb, until) {
    let done = false;
    const waiting = until.finally(() => (done = true));
    while (!done) await disturb();
    return waiting;
  }
  const callers = {
    'under load': (disturb) => repeat(disturb, load(server, [probe], { seconds: NEIGHBOUR_SECONDS })),
    'one request at a time': (disturb) =>
      probeDuring(server, probe, () => repeat(disturb, sleep(1000 * NEIGHBOUR_SECONDS))),
  };
  for (const [how, during] of Object.entries(callers)) {
    const [idle, ...busy] = await alternate(
      Object.values(disturbances).map((disturb) => () => during(disturb)),
      NEIGHBOUR_ROUNDS,
    );
    for (const [place, what] of Object.keys(disturbances).slice(1).entries()) {
      row(
        `Another tenant's p99 ${how}, while the large one ${what} without pause, against idle`,
        ...compared(busy[place].p99, idle.p99, 'ms'),
      );
    }
  }
}

async function paging({ server, tenants }, row) {
  const [big] = tenants;
  for (const [scope, base, lastTenant, lastSlug] of [
    ['one tenant', '', big, 'agent-9'],
    ['all tenants', 'tenants=all&', tenants.at(-3), '-'],
  ]) {
    const cursor = Buffer.from(`${lastTenant.id}/${lastSlug}`).toString('base64url');
    // Each round asks for another size, so that no page is in the cache.
    const page = (more) => (n) => ({ path: `${LIST}?${base}limit=${150 + n}${more}`, headers: big.reader });
    row(
      `A cold page at the end of ${scope}, against the first`,
      ...compared(...(await latencies(server, 40, page(`&cursor=${cursor}`), page(''))), 'ms'),
    );
  }
  const fleet = (headers) => () => ({ path: big.fleetPath, headers });
  const sizes = [await send(server, fleet(GZIP)()), await send(server, fleet()())].map((bytes) =>
    figure(bytes / 2 ** 20),
  );
  row(
    `The largest fleet card gzipped (${sizes[0]} MB), against plain (${sizes[1]} MB)`,
    ...compared(...(await latencies(server, 40, fleet(GZIP), fleet())), 'ms'),
  );
}

async function floods(context, row) {
  const { server, tenants } = context;
  const prove = await prover(await dpopClient(server, tenants[1]));
  const tenantAt = (n) => tenants[n % tenants.length];
  const kinds = {
    'unknown tenants': () => ({ path: `/t/ten_${ulid()}/.well-known/agent-card.json` }),
    'unknown slugs': (n) => cardRequest(tenantAt(n), `missing-${n}`),
    'wrong keys': (n) => ({
      path: LIST,
      headers: bearer(tenantAt(n).adminKey.slice(0, -43) + randomBytes(32).toString('base64url')),
    }),
    'bad proofs': () => {
      const { authorization, dpop } = prove('GET', server.url + LIST);
      return {
        path: LIST,
        headers: { authorization, dpop: dpop.replace(/[^.]+$/, randomBytes(64).toString('base64url')) },
      };
    },
  };
  await sendAll(
    server,
    tenants.map((tenant) => cardRequest(tenant, 'agent-2')),
  );
  for (const [kind, request] of Object.entries(kinds)) {
    const requests = many(50_000, request);
    const before = megabytes(server.child.pid);
    let result;
    const queries = await queriesDuring(
      context,
      async () => (result = await load(server, requests, { seconds: 5, refused: true })),
    );
    row(
      `A flood of ${figure(result.requests)} ${kind}: statements; memory after, against before`,
      `${queries}; ${figure(result.megabytes)} MB`,
      `${figure(before)} MB`,
      '',
    );
  }
}

async function refreshes({ server, tenants: [big, other] }, row) {
  const serve =
    (n) =>
    ({ headers }, response) => {
      if (headers['if-none-match']) response.writeHead(304).end();
      else response.writeHead(200, { etag: '"1"' }).end(JSON.stringify(variedCard(n)));
    };
  const site = await startSite(Object.fromEntries(many(big.size, (n) => [`/agent-${n}.json`, serve(n)])));
  const sql = (text, ...values) => query(server.env.DATABASE_URL, text, values);
  const probe = cardRequest(other, 'agent-2');
  const idle = await probeDuring(server, probe, () => sleep(3000));

  async function pass(what, makeDue) {
    const { ms, p99 } = await probeDuring(server, probe, async () => {
      await makeDue();
      while ((await sql('SELECT FROM sources WHERE due_at <= now() LIMIT 1')).rowCount) await sleep(500);
    });
    assert.equal((await sql('SELECT FROM sources WHERE error IS NOT NULL')).rowCount, 0);
    const [during, ...against] = compared(p99, idle.p99, 'ms');
    row(
      `Refreshing 10,000 sources that ${what}: time; another tenant's p99, against idle`,
      `${figure(ms / 1000)} s; ${during}`,
      ...against,
    );
  }

  const link = `
    WITH linked AS (UPDATE agents SET reachable = true WHERE tenant_id = $1 AND slug LIKE 'agent-%' RETURNING *, $2 || slug || '.json' AS url)
    INSERT INTO sources (tenant_id, id, url, card_url, fingerprint, checked_at, due_at) SELECT tenant_id, id, url, url, '', now(), now() FROM linked`;
  await pass('send their whole card', () => sql(link, big.id, `${site.url}/`));
  await pass('answer 304', () => sql('UPDATE sources SET due_at = now()'));
}

async function overflowing({ server, tenants }, row) {
  const cards = tenants.flatMap((tenant) =>
    externalSlugs(tenant)
      .slice(0, 30)
      .map((slug) => cardRequest(tenant, slug)),
  );
  const wholeTenants = tenants.flatMap(({ fleetPath: path, reader: headers }) => [
    { path },
    { path, headers },
    { path: LIST, headers },
  ]);
  const ms = await timed(() => sendAll(server, [...cards, ...wholeTenants]));
  row(
    `Cold answers a second, over 30,000 cards and every list and fleet card`,
    (1000 * (cards.length + wholeTenants.length)) / ms,
    '',
    '',
  );
}

export async function startUpMs(server) {
  const starts = [];
  for (let round = 0; round < 3; round++) {
    let replica;
    starts.push(await timed(async () => (replica = await server.replica())));
    await replica.child.stop();
  }
  return median(starts);
}

export async function atScale(context) {
  const row = table('At 100,000 agents', ['Measure', 'Figure', 'Against', 'Ratio']);
  row(
    'Start-up, against an empty database',
    ...compared(await startUpMs(context.server), context.emptyStartUpMs, 'ms'),
  );
  for (const measure of [warmReads, coldReads, writes, neighbours, paging, floods, refreshes, overflowing]) {
    if (context.only.test(measure.name)) await measure(context, row);
  }
}
