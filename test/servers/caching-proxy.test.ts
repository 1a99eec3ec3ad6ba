// Real nginx caches in front of the server, which know of it only what its headers say.
import { readFileSync } from 'node:fs';
import supertest from 'supertest';
import { dpopClient } from '../support/dpop-client.js';
import { nginx } from '../support/nginx.js';
import { freePort, within } from '../support/processes.js';
import { startServer } from '../support/product.js';
import { bearer, createTenant, LIST, sampleCard, V1, WELL_KNOWN } from '../support/tenants.js';

const FORMS = [{}, V1].flatMap((version) =>
  ['identity', 'gzip'].map((encoding) => ({ ...version, 'accept-encoding': encoding })),
);
const HEADER_PATHS = [WELL_KNOWN, '/a2a/agent-card', '/.well-known/jwks.json'];
const CREDENTIAL_PATHS = [LIST, `${LIST}/router/card`, '/v1/admin/agents'];

let server;
const tenants = [];
const requests = [];

const tenantPaths = ({ fleetPath, keySetPath, cardPath }) => [fleetPath, keySetPath, cardPath('router')];

async function cacheWith(directives) {
  const port = await freePort();
  nginx(`
    proxy_cache_path cache keys_zone=answers:1m;
    map $upstream_http_cdn_cache_control $cdn_must_not_store { ~no-store 1; }
    server {
      listen 127.0.0.1:${port};
      location / {
        proxy_pass ${server.url};
        proxy_cache answers;
        # Anything that does not forbid it is kept, errors too.
        proxy_cache_valid any 10m;
        add_header X-Cache $upstream_cache_status always;
        ${directives}
      }
    }`);
  const get = (path, headers = {}) => supertest(`http://127.0.0.1:${port}`).get(path).set(headers);
  await within(20_000, () => get('/health/live').expect(200));
  return { get };
}

const contentOf = ({ status, body, text, headers }) => ({
  status,
  content: status === 200 ? text : body.code,
  encoding: headers['content-encoding'],
  etag: headers.etag,
});
const send = async (to, { path, credential, headers }) => to.get(path, { ...(await credential(path)), ...headers });
const isHit = ({ headers }) => headers['x-cache'] === 'HIT';

beforeAll(async () => {
  server = await startServer({ FLEETCARD_KEYLESS_ENABLED: 'true' });
  for (const name of ['North', 'South']) {
    const tenant = await createTenant(server, name);
    const card = sampleCard(name, { description: 'Long enough to be compressed. '.repeat(150) });
    await tenant.put('router', card, { a2aVisibility: 'external', publicCard: 'redacted' }).expect(201);
    await tenant.put('staff', sampleCard(`${name} staff`), { a2aVisibility: 'tenant' }).expect(201);
    tenants.push(tenant);
  }
  const credentials = {
    'North admin': () => bearer(tenants[0].adminKey),
    'South client': (await dpopClient(server, tenants[1])).headers,
    nobody: () => ({}),
    'a wrong key': () => bearer('wrong'),
  };
  const targets = tenants.flatMap((tenant) => [
    ...[...HEADER_PATHS, ...CREDENTIAL_PATHS].map((path) => [path, tenant.header]),
    ...[...tenantPaths(tenant), tenant.cardPath('staff')].map((path) => [path, {}]),
  ]);
  for (const form of FORMS) {
    for (const [path, named] of targets) {
      for (const [who, credential] of Object.entries(credentials)) {
        const request = { who, path, credential, headers: { ...named, ...form } };
        requests.push({ ...request, own: contentOf(await send(server, request)) });
      }
    }
  }
});

/** Every request, then all again backwards, so that each comes both before and after every other. */
const interleaved = () => [...requests, ...requests.toReversed()];

test('behind a caching nginx everyone gets their own answer, and anonymous ones come from the cache', async () => {
  const cache = await cacheWith('');
  const hits = new Set();
  for (const request of interleaved()) {
    const { who, path, headers, own } = request;
    const answer = await send(cache, request);
    expect([who, path, headers, contentOf(answer)]).toEqual([who, path, headers, own]);
    if (isHit(answer)) hits.add(`${who} ${path}`);
  }
  const cacheable = [...HEADER_PATHS, ...tenants.flatMap(tenantPaths)];
  expect(hits).toEqual(new Set(cacheable.map((path) => `nobody ${path}`)));
  expect(new Set(requests.map(({ own }) => own.encoding))).toEqual(new Set([undefined, 'gzip']));
});

test("behind a CDN that ignores Vary, no tenant's or credential's answer reaches anyone else", async () => {
  const cache = await cacheWith('proxy_ignore_headers Vary; proxy_no_cache $cdn_must_not_store;');
  const hits = new Set();
  for (const request of interleaved()) {
    const answer = await send(cache, request);
    // Such a cache gives a URL's anonymous answer, in whichever form it has, to all who ask for that URL.
    const allowed = isHit(answer)
      ? requests.filter(({ who, path }) => who === 'nobody' && path === request.path)
      : [request];
    expect(allowed.map(({ own }) => own)).toContainEqual(contentOf(answer));
    if (isHit(answer)) hits.add(request.path);
  }
  expect(hits).toEqual(new Set(tenants.flatMap(tenantPaths)));
});

test("nginx accepts the Compose file's configuration", async () => {
  const config = readFileSync(new URL('../../deploy/compose/nginx.conf', import.meta.url), 'utf8')
    .replace(/replica-\d+:\d+/g, new URL(server.url).host)
    .replace(/listen \d+/, `listen 127.0.0.1:${await freePort()}`);
  const check = nginx(config, '-t');
  expect([await check.exited, check.output]).toEqual([0, expect.stringContaining('test is successful')]);
});
