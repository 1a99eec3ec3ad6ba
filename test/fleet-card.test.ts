// The fleet card: its bytes, its two signatures and its cache headers.
import { execFileSync } from 'node:child_process';
import { within } from './support/processes.js';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { startServer } from './support/product.js';
import { bearer, createTenant, fleetOf, LIST, sampleCard, slugsOf, V1, WELL_KNOWN } from './support/tenants.js';
import { fleetMac, verifyCard } from './support/verify.js';

const BY_HEADER = [WELL_KNOWN, '/a2a/agent-card'];
const EXTERNAL = { a2aVisibility: 'external' };
const LARGE_SLUGS = Array.from({ length: 503 }, (_, n) => `agent-${String(n).padStart(3, '0')}`);

let server, tenant, large;

beforeAll(async () => {
  server = await startServer();
  tenant = await createTenant(server, 'Acme');
  await tenant.put('open', sampleCard('Öffnen 🚚'), { ...EXTERNAL, publicCard: 'full' }).expect(201);
  await tenant.put('own', sampleCard('Own'), { a2aVisibility: 'tenant' }).expect(201);
  large = await createTenant(server, 'Large');
  for (const slug of LARGE_SLUGS) await large.put(slug, sampleCard(slug), EXTERNAL).expect(201);
}, 240_000);

/** The bytes on the wire, which supertest would decompress. */
async function rawGet(path, headers) {
  const response = await new Promise((resolve, reject) =>
    get(server.url + path, { headers }, resolve).on('error', reject),
  );
  return { headers: response.headers, bytes: await buffer(response) };
}
const varyOf = ({ headers }) => headers.vary.split(', ').sort();

test('three paths give the same bytes, signed with the fleet secret and the tenant key', async () => {
  for (const headers of [{}, V1, tenant.reader]) {
    const { text, body } = await server.get(tenant.fleetPath, headers).expect(200);
    await verifyCard(body, await tenant.keySet());
    for (const path of [tenant.fleetPath, ...BY_HEADER]) {
      await server
        .get(path, { ...headers, ...tenant.header })
        .expect(200, text)
        .expect('x-fleet-signature', fleetMac(tenant.fleetSecret, text));
    }
  }
});

test("it is the directory agent's card, with the list inside the signed part", async () => {
  const { body: card } = await server.get(tenant.fleetPath, tenant.reader);
  const { agents } = (await server.get(LIST, tenant.reader)).body;
  expect(card.supportedInterfaces[0].url).toBe(`${server.url}/t/${tenant.id}/a2a`);
  expect(fleetOf(card)).toEqual({ tenantId: tenant.id, audience: 'tenant', agents });
  fleetOf(card).agents.pop();
  await expect(verifyCard(card, await tenant.keySet())).rejects.toThrow();
});

test('an anonymous answer is public, and one that depends on X-Tenant-Id is kept from CDNs', async () => {
  const vary = ['A2A-Version', 'Accept-Encoding', 'Authorization'];
  for (const path of [tenant.fleetPath, ...BY_HEADER]) {
    const answer = await server
      .get(path, tenant.header)
      .expect('cache-control', 'public, max-age=60')
      .expect('access-control-allow-origin', '*');
    expect([varyOf(answer), answer.headers['cdn-cache-control']]).toEqual(
      BY_HEADER.includes(path) ? [[...vary, 'X-Tenant-Id'], 'no-store'] : [vary, undefined],
    );
  }
});

test("an answer to a credential is private, even another tenant's public body", async () => {
  await server.get(tenant.fleetPath, tenant.reader).expect('cache-control', /^private/);
  const { text } = await server.get(tenant.fleetPath);
  await server
    .get(tenant.fleetPath, large.reader)
    .expect(200, text)
    .expect('cache-control', /^private/);
});

test('errors are never stored, and a browser can read them', async () => {
  for (const [path, headers, status] of [
    ...BY_HEADER.map((path) => [path, {}, 400]),
    [WELL_KNOWN, { 'x-tenant-id': 'ten_unknown' }, 404],
    [`/t/ten_unknown${WELL_KNOWN}`, {}, 404],
    [tenant.fleetPath, bearer('wrong'), 401],
  ]) {
    await server
      .get(path, headers)
      .expect(status)
      .expect('cache-control', 'no-store')
      .expect('access-control-allow-origin', '*');
  }
});

test('an ETag gets 304 until the card changes, and only for its own body', async () => {
  const first = await server.get(tenant.fleetPath);
  const { etag } = first.headers;
  for (const held of [etag, `W/${etag}`, `"other", ${etag}`]) {
    const { text, headers } = await server.get(tenant.fleetPath, { 'if-none-match': held }).expect(304);
    expect(text).toBe('');
    expect(headers).toMatchObject({ etag, vary: first.headers.vary, 'cache-control': 'public, max-age=60' });
  }
  await server.call('HEAD', tenant.fleetPath).expect(200).expect('etag', etag);
  for (const headers of [V1, tenant.reader])
    await server.get(tenant.fleetPath, { ...headers, 'if-none-match': etag }).expect(200);
  await tenant.admin('PATCH', '/agents/open', { publicCard: 'off' }).expect(200);
  await server.get(tenant.fleetPath, { 'if-none-match': etag }).expect(200);
});

test('a large fleet is whole, in order and verifiable', async () => {
  for (const headers of [{}, V1, large.reader]) {
    const { body } = await server.get(large.fleetPath, headers).expect(200);
    expect(slugsOf(fleetOf(body))).toEqual(LARGE_SLUGS);
    await verifyCard(body, await large.keySet());
  }
  expect(slugsOf((await server.get(LIST, large.reader)).body)).toEqual(LARGE_SLUGS);
  for (const slug of LARGE_SLUGS.slice(498)) await server.get(large.cardPath(slug), large.reader).expect(200);
});

test('with gzip, the HMAC is still of the uncompressed body', async () => {
  const plain = await rawGet(large.fleetPath, {});
  const gzipped = await rawGet(large.fleetPath, { 'accept-encoding': 'gzip' });
  expect([plain, gzipped].map(({ headers }) => headers['content-encoding'])).toEqual([undefined, 'gzip']);
  expect(gunzipSync(gzipped.bytes).equals(plain.bytes)).toBe(true);
  expect(gzipped.headers['x-fleet-signature']).toBe(fleetMac(large.fleetSecret, plain.bytes));
  expect(gzipped.headers.etag).not.toBe(plain.headers.etag);
});

test('a large fleet follows every change, at either end and at the joins of its slices', async () => {
  const at = (place) => LARGE_SLUGS.at(place);
  const steps = [
    () => large.put('0-first', sampleCard('First'), EXTERNAL),
    () => large.put('zz-last', sampleCard('Last'), EXTERNAL),
    ...[248, 249, 250, 499, 500].flatMap((place) => [
      () => large.put(`${at(place)}-next`, sampleCard('Next'), { a2aVisibility: 'tenant' }),
      () => large.put(at(place), sampleCard('Renamed')),
      () => large.admin('PATCH', `/agents/${at(place)}`, { a2aVisibility: 'internal' }),
      () => large.admin('DELETE', `/agents/${at(place - 10)}`),
    ]),
  ];
  const names = ({ agents }) => agents.map(({ slug, name }) => [slug, name]);
  for (const step of steps) {
    expect((await step()).ok).toBe(true);
    for (const [asFleet, asList] of [
      [large.reader, large.reader],
      [{}, { ...tenant.reader, ...large.header }],
    ]) {
      expect(names(fleetOf((await server.get(large.fleetPath, asFleet)).body))).toEqual(
        names((await server.get(LIST, asList)).body),
      );
    }
  }
});

test('the rendering process is replaced when it dies, and ends with the server', async () => {
  const renderers = () => execFileSync('pgrep', ['-P', String(server.child.pid)], { encoding: 'utf8' }).match(/\d+/g);
  const rebuilt = async (name) => {
    await large.put('zz-last', sampleCard(name), EXTERNAL);
    return within(
      5000,
      async () => fleetOf((await server.get(large.fleetPath, large.reader).expect(200)).body).agents.at(-1).name,
    );
  };
  expect(await rebuilt('Before')).toBe('Before');
  const [first] = renderers();
  process.kill(Number(first), 'SIGKILL');
  expect(await rebuilt('After')).toBe('After');
  expect(renderers()).toEqual([expect.not.stringMatching(`^${first}$`)]);

  // The renderer shares the server's standard error, which closes only when both have ended.
  server = await server.restart({}, 'SIGKILL');
});

test('a restart changes no byte', async () => {
  const paths = [tenant.fleetPath, large.fleetPath, tenant.keySetPath, `${LIST}/own/card`];
  const snapshot = async () =>
    (await Promise.all(paths.map((path) => server.get(path, tenant.reader).expect(200)))).map(({ text, headers }) => [
      text,
      headers.etag,
      headers['x-fleet-signature'],
    ]);
  const before = await snapshot();
  server = await server.restart();
  expect(await snapshot()).toEqual(before);
});
