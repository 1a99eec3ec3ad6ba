// A card is found from any address that people give for it, and a failure says what was tried.
import { gzipSync } from 'node:zlib';
import { startServer } from './support/product.js';
import { EGRESS_TO_SITES, startSite } from './support/site.js';
import { answer, endpointAt, importFrom, pathsAsked, redirectTo } from './support/sources.js';
import { withStoredData } from './support/stored-data.js';
import { createTenant, sampleCard, WELL_KNOWN } from './support/tenants.js';

const OLDER = '/.well-known/agent.json';
const ORDER = [`/team/a2a${WELL_KNOWN}`, WELL_KNOWN, `/team/a2a${OLDER}`, OLDER, '/team/a2a'];
const CARD = sampleCard('Imported');
const HUGE = JSON.stringify(sampleCard('Huge', { description: 'x'.repeat(2 ** 20) }));

let server, tenant;
let count = 0;
const importNew = (url, more) => importFrom(tenant, `agent-${count++}`, url, more);
const read = async (slug) => (await tenant.admin('GET', `/agents/${slug}`).expect(200)).body;

beforeAll(async () => {
  server = await startServer({ ...EGRESS_TO_SITES, FLEETCARD_OUTBOUND_TIMEOUT_SECONDS: '2' });
  tenant = await createTenant(server);
});

describe('finding the card', () => {
  test.each([
    ['', [WELL_KNOWN]],
    ['/', [WELL_KNOWN, OLDER]],
    ['/team/a2a/', ORDER.slice(0, 1)],
    ...ORDER.map((_, index) => ['/team/a2a', ORDER.slice(0, index + 1)]),
    ['/cards/mine.json?v=2', ['/cards/mine.json?v=2']],
    ['/agents/mine/card', ['/agents/mine/card']],
    ['/a2a/agent-card', ['/a2a/agent-card']],
  ])('"%s" tries %j', async (path, tried) => {
    const site = await startSite({ [tried.at(-1).split('?')[0]]: CARD });
    const { slug } = (await importNew(site.url + path).expect(201)).body;
    expect(pathsAsked(site)).toEqual(tried);
    expect(await read(slug)).toMatchObject({
      card: CARD,
      reachable: true,
      source: { cardUrl: site.url + tried.at(-1), error: null },
    });
  });

  test.each([
    ['a BOM', answer(200, `\uFEFF${JSON.stringify(CARD)}`)],
    ['gzip', answer(200, gzipSync(JSON.stringify(CARD)), { 'content-encoding': 'gzip' })],
    ['the wrong media type', answer(200, JSON.stringify(CARD), { 'content-type': 'text/html' })],
  ])('reads a card with %s', async (_, page) => {
    const site = await startSite({ [WELL_KNOWN]: page });
    expect((await importNew(site.url).expect(201)).body.name).toBe('Imported');
  });

  test('follows five redirects of any kind', async () => {
    const hops = [301, 302, 303, 307, 308].map((status, hop) => [
      `/${hop}.json`,
      redirectTo(`${hop + 1}.json`, status),
    ]);
    const site = await startSite({ ...Object.fromEntries(hops), '/5.json': CARD });
    expect((await importNew(`${site.url}/0.json`).expect(201)).body.name).toBe('Imported');
  });

  test.each([
    ['a catch-all page', answer(200, '<html></html>', { 'content-type': 'text/html' })],
    ['a redirect to a host that hangs up', null],
  ])('looks past %s', async (_, page) => {
    const broken = await startSite({ '/': (_, response) => response.destroy() });
    const site = await startSite({ [WELL_KNOWN]: page ?? redirectTo(broken.url), [OLDER]: CARD });
    await importNew(site.url).expect(201);
  });

  test("a broken card is reported, not replaced by its neighbour's", async () => {
    const site = await startSite({ [ORDER[0]]: { ...CARD, name: undefined }, [WELL_KNOWN]: CARD });
    const { body } = await importNew(`${site.url}/team/a2a`).expect(422);
    expect(body.errors.map(({ path }) => path)).toEqual(['sourceUrl', 'name']);
  });

  test('no URL inside a card is requested', async () => {
    const named = await startSite();
    const site = await startSite({ [WELL_KNOWN]: { ...CARD, ...endpointAt(named.url), iconUrl: named.url } });
    const { slug } = (await importNew(site.url).expect(201)).body;
    await tenant.admin('POST', `/agents/${slug}/refresh`).expect(200);
    expect(named.requests).toEqual([]);
  });
});

describe('a failure', () => {
  function drip(_, response) {
    const timer = setInterval(() => response.write(' '), 50);
    response.writeHead(200).on('close', () => clearInterval(timer));
  }

  test.each([
    ['it redirects more than 5 times', redirectTo('/card.json')],
    ['it redirects to something other than a plain http(s) URL', redirectTo('data:application/json,{}')],
    ['it gave no whole answer within 2 s', drip],
    ['its body is over 1 MiB', answer(200, HUGE)],
    ['its body is over 1 MiB', answer(200, gzipSync(Buffer.alloc(2 ** 26, ' ')), { 'content-encoding': 'gzip' })],
    ['it is an HTML page, not JSON', answer(200, '<h1>Oops</h1>', { 'content-type': 'text/html' })],
    ['it answered 502', answer(502, '<h1>Bad gateway</h1>', { 'content-type': 'text/html' })],
    ['it answered 401', answer(401, '', { 'www-authenticate': 'Basic realm="cards"' })],
    ['it answered 304', answer(304)],
    ['its body is empty', answer(200)],
    ['its body is not UTF-8', answer(200, Buffer.from([0xff, 0xfe]))],
    ['it is JSON, but not an agent card', { status: 'ok' }],
  ])('says that %s, and stores nothing', async (reason, page) => {
    const url = `${(await startSite({ '/card.json': page })).url}/card.json`;
    const { body } = await importFrom(tenant, 'failed', url).expect(422);
    expect(body).toMatchObject({
      code: 'source_unusable',
      errors: [{ path: 'sourceUrl', message: `GET ${url}: ${reason}.` }],
    });
    await tenant.admin('GET', '/agents/failed').expect(404);
  });

  test('names every address that was tried', async () => {
    const site = await startSite();
    const { body } = await importNew(`${site.url}/team/a2a`).expect(422);
    expect(body.errors.map(({ message }) => message)).toEqual(
      ORDER.map((path) => `GET ${site.url}${path}: it answered 404.`),
    );
  });

  test('bad input is refused before any request', async () => {
    const site = await startSite({ [WELL_KNOWN]: CARD });
    for (const input of [
      { sourceUrl: site.url.replace('http', 'ftp') },
      { sourceUrl: site.url.replace('//', '//user:password@') },
      { card: CARD },
      { sourceHeader: { name: 'Host', value: 'other' } },
      { sourceHeader: { name: 'X-Key', value: 'one\r\nX-Other: two' } },
    ])
      expect((await importNew(site.url, input)).body.code).toBe('invalid_request');
    expect(site.requests).toEqual([]);
  });
});

describe('a stored header', () => {
  const SECRET = 'a-secret-for-the-source';
  const sourceHeader = { name: 'X-Card-Key', value: SECRET };
  const keysSeen = ({ requests }) => requests.map(({ headers }) => headers['x-card-key']);

  test('does not follow a redirect to another origin', async () => {
    const other = await startSite({ '/card': CARD });
    const site = await startSite({ [WELL_KNOWN]: redirectTo('/moved'), '/moved': redirectTo(`${other.url}/card`) });
    await importNew(site.url, { sourceHeader }).expect(201);
    expect([keysSeen(site), keysSeen(other)]).toEqual([[SECRET, SECRET], [undefined]]);
  });

  test('is kept on the same origin, and dropped for good on another', async () => {
    const pages = { '/one.json': CARD, '/two.json': CARD };
    const [site, other] = [await startSite(pages), await startSite(pages)];
    await importFrom(tenant, 'moving', `${site.url}/one.json`, { sourceHeader }).expect(201);
    await importFrom(tenant, 'moving', `${site.url}/two.json`).expect(200);
    await tenant.admin('POST', '/agents/moving/refresh').expect(200);
    await importFrom(tenant, 'moving', `${other.url}/one.json`).expect(200);
    await importFrom(tenant, 'moving', `${site.url}/one.json`).expect(200);
    expect([keysSeen(site), keysSeen(other)]).toEqual([[SECRET, SECRET, SECRET, undefined], [undefined]]);
  });

  test('is removed by null', async () => {
    const site = await startSite({ [WELL_KNOWN]: CARD });
    await importFrom(tenant, 'opened', site.url, { sourceHeader }).expect(201);
    await importFrom(tenant, 'opened', site.url, { sourceHeader: null }).expect(200);
    await tenant.admin('POST', '/agents/opened/refresh').expect(200);
    expect(keysSeen(site)).toEqual([SECRET, undefined, undefined]);
  });

  test('is never shown, audited, logged or stored in the clear', async () => {
    const site = await startSite({ [WELL_KNOWN]: CARD });
    const put = await importFrom(tenant, 'protected', site.url, { sourceHeader }).expect(201);
    const [agent, audit] = [await read('protected'), await tenant.admin('GET', '/audit').expect(200)];
    expect(agent.source.headerName).toBe('X-Card-Key');
    await server.child.stop();
    const { rows } = await withStoredData(server.env, (client) =>
      client.query('SELECT s::text AS row FROM sources s UNION ALL SELECT e::text FROM events e'),
    );
    const everything = JSON.stringify([put.body, agent, audit.body, rows, server.child.output]);
    expect(JSON.stringify(rows)).toContain('X-Card-Key');
    for (const encoding of ['utf8', 'hex']) expect(everything).not.toContain(Buffer.from(SECRET).toString(encoding));
  });
});
