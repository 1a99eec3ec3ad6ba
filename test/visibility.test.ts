// The whole table of who sees what, against every discovery route.
import { dpopClient } from './support/dpop-client.js';
import { startServer } from './support/product.js';
import { bearer, createTenant, fleetOf, LIST, sampleCard, slugsOf, V1, WELL_KNOWN } from './support/tenants.js';
import { verifyCard } from './support/verify.js';

const AGENTS = ['external', 'internal', 'tenant'].flatMap((a2aVisibility) =>
  ['full', 'off', 'redacted'].map((publicCard) => ({
    slug: `${a2aVisibility}-${publicCard}`,
    a2aVisibility,
    publicCard,
  })),
);
const EXTERNAL = ['external-full', 'external-off', 'external-redacted'];
const SAME_TENANT = [...EXTERNAL, 'tenant-full', 'tenant-off', 'tenant-redacted'];
const MARKERS = ['plan-route', 'inner-identity', 'outer-identity'];

const extensions = [
  { uri: 'urn:example:agent:identity:internal', params: { id: 'inner-identity' } },
  { uri: 'urn:example:agent:identity:external', params: { id: 'outer-identity' } },
];

let server, owner, keySet;
const ids = {};
const credentials = {};

beforeAll(async () => {
  server = await startServer({ FLEETCARD_KEYLESS_ENABLED: 'true' });
  owner = await createTenant(server, 'Owner');
  const other = await createTenant(server, 'Other');
  for (const { slug, ...settings } of AGENTS) {
    ids[slug] = (
      await owner.put(slug, sampleCard(slug, { capabilities: { extensions } }), settings).expect(201)
    ).body.id;
  }
  keySet = await owner.keySet();
  for (const [name, tenant] of Object.entries({ own: owner, other })) {
    credentials[`${name} API key`] = () => tenant.reader;
    credentials[`${name} admin key`] = () => bearer(tenant.adminKey);
    credentials[`${name} DPoP client`] = (await dpopClient(server, tenant)).headers;
  }
  credentials.nobody = () => ({});
});

const getAs = async (who, path, headers) =>
  server.get(path, { ...(await credentials[who](path)), ...owner.header, ...headers });
const markersIn = (card) => MARKERS.filter((marker) => JSON.stringify(card).includes(marker));
const comparable = ({ status, body, headers }) => ({
  status,
  body: { ...body, requestId: '' },
  challenge: headers['www-authenticate'],
  cache: headers['cache-control'],
});

async function expectFleet(who, audience, slugs, withSkills) {
  for (const path of [owner.fleetPath, WELL_KNOWN, '/a2a/agent-card']) {
    for (const version of [{}, V1]) {
      const { body, text } = await getAs(who, path, version);
      const fleet = fleetOf(body);
      expect([fleet.audience, slugsOf(fleet)]).toEqual([audience, slugs]);
      expect(fleet.agents.filter(({ skills }) => skills.length).map(({ slug }) => slug)).toEqual(withSkills);
      expect(text).not.toContain('-identity');
      await verifyCard(body, keySet);
    }
  }
}

/** `shown` maps each slug to the markers that its card holds. Any other agent must look exactly like a missing one. */
async function expectCards(who, pathOf, shown, hiddenStatus) {
  const missing = comparable(await getAs(who, pathOf('missing')));
  expect(missing.status).toBe(hiddenStatus);
  for (const { slug } of AGENTS) {
    for (const [name, version] of [
      [slug, {}],
      [slug, V1],
      [ids[slug], {}],
    ]) {
      const answer = await getAs(who, pathOf(name), version);
      if (!shown[slug]) {
        expect([slug, comparable(answer)]).toEqual([slug, missing]);
        continue;
      }
      const card = answer.body.card ?? answer.body;
      expect([card.name, markersIn(card)]).toEqual([slug, shown[slug]]);
      await verifyCard(card, keySet);
    }
  }
}

const envelopePath = (name) => `${LIST}/${name}/card`;
const each = (slugs, markers) => Object.fromEntries(slugs.map((slug) => [slug, markers]));

describe.each([
  ['own', SAME_TENANT, MARKERS],
  ['other', EXTERNAL, ['plan-route', 'outer-identity']],
])('the %s tenant', (tenant, slugs, markers) => {
  describe.each(['API key', 'admin key', 'DPoP client'])('%s', (kind) => {
    const who = `${tenant} ${kind}`;

    test('lists', async () => {
      for (const query of ['', '?skill=plan-route', '?tag=logistics&inputMode=text/plain']) {
        expect(slugsOf((await getAs(who, LIST + query)).body)).toEqual(slugs);
      }
      const path = `${LIST}?tenants=all`;
      expect(slugsOf((await server.get(path, await credentials[who](path))).body)).toEqual(slugs);
    });

    test('envelopes', () => expectCards(who, envelopePath, each(slugs, markers), 404));

    test('bare cards', () => expectCards(who, owner.cardPath, each(slugs, markers), 404));

    test('fleet cards', () =>
      tenant === 'own'
        ? expectFleet(who, 'tenant', slugs, slugs)
        : expectFleet(who, 'public', EXTERNAL, ['external-full']));
  });
});

describe('an anonymous caller', () => {
  test('cannot list', async () => expect((await getAs('nobody', LIST)).status).toBe(401));

  test('gets no envelope', () => expectCards('nobody', envelopePath, {}, 401));

  test('gets the bare cards that opted in', () =>
    expectCards('nobody', owner.cardPath, { 'external-full': ['plan-route'], 'external-redacted': [] }, 401));

  test('gets the public fleet card', () => expectFleet('nobody', 'public', EXTERNAL, ['external-full']));
});

test('only the admin routes show internal agents', async () => {
  expect(slugsOf((await owner.admin('GET', '/agents')).body)).toEqual(AGENTS.map(({ slug }) => slug));
});

test('a change to a hidden agent does not show in the public fleet card, even in its ETag', async () => {
  const before = await server.get(owner.fleetPath);
  await owner
    .put('tenant-off', sampleCard('tenant-off', { capabilities: { extensions }, version: '9.0.0' }))
    .expect(200);
  const after = await server.get(owner.fleetPath);
  expect([after.text, after.headers.etag]).toEqual([before.text, before.headers.etag]);
});

test('a credential without agents:list discovers nothing', async () => {
  const { key } = await owner.apiKey('agents:write', 'agents:invoke');
  for (const path of [LIST, envelopePath('tenant-off'), owner.cardPath('tenant-off'), owner.fleetPath]) {
    await server.get(path, bearer(key)).expect(403);
  }
});

test('with keyless discovery off, no card is anonymous', async () => {
  server = await server.restart({ FLEETCARD_KEYLESS_ENABLED: undefined });
  await expectCards('nobody', owner.cardPath, {}, 401);
  await expectFleet('nobody', 'public', EXTERNAL, ['external-full']);
});
