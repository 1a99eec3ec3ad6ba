// Revisions, their differences and rollback, and which earlier revisions a client can pin.
import { createLocalJWKSet, jwtVerify } from 'jose';
import { dpopClient } from './support/dpop-client.js';
import { comparable, proofFor, PUBLIC_ORIGIN } from './support/gateway-checks.js';
import { allPages } from './support/paging.js';
import { startServer } from './support/product.js';
import { createTenant, LIST, sampleCard, V1, WELL_KNOWN } from './support/tenants.js';
import { verifyCard } from './support/verify.js';

let server, owner, partner, partnerClient, keySet;

beforeAll(async () => {
  server = await startServer({ FLEETCARD_KEYLESS_ENABLED: 'true' });
  [owner, partner] = [await createTenant(server), await createTenant(server)];
  partnerClient = await dpopClient(server, partner);
  keySet = await owner.keySet();
});

const read = async (path) => (await owner.admin('GET', `/agents/${path}`).expect(200)).body;
const configure = (slug, settings) => owner.admin('PATCH', `/agents/${slug}`, settings).expect(200);
const rollBack = (slug, revision) => owner.admin('POST', `/agents/${slug}/rollback`, { revision });

describe("an admin's view of history", () => {
  beforeAll(async () => {
    for (const name of ['One', 'Two', 'Two', 'Three']) await owner.put('story', sampleCard(name));
    await configure('story', { a2aVisibility: 'tenant' });
  });

  test('has a revision for each changed card, newest first and paged', async () => {
    const pages = await allPages((path) => owner.admin('GET', path), '/agents/story/revisions?limit=2');
    expect(pages.map(({ revisions }) => revisions.map(({ revision }) => revision))).toEqual([[3, 2], [1]]);
    expect(await read('story/revisions/2')).toMatchObject({ ...pages[0].revisions[1], card: { name: 'Two' } });
  });

  test.each(['revisions/4', 'revisions/0', 'revisions/x', 'revisions/99999999999', 'diff?to=4', 'diff?from=4'])(
    'has nothing at %s',
    (path) => owner.admin('GET', `/agents/story/${path}`).expect(404),
  );

  test.each(['revisions', 'revisions/1', 'diff'])('keeps %s from readers and other tenants', async (path) => {
    await server.get(`/v1/admin/agents/story/${path}`, owner.reader).expect(403);
    await partner.admin('GET', `/agents/story/${path}`).expect(404);
  });

  test('compares the last two revisions by default, and any two on request', async () => {
    const renamed = (before, after) => ({ path: 'name', kind: 'changed', before, after, breaking: false });
    const last = await read('story/diff');
    expect(last).toMatchObject({ from: 2, to: 3, breaking: false });
    expect(last.changes).toContainEqual(renamed('Two', 'Three'));
    expect((await read('story/diff?from=3&to=1')).changes).toContainEqual(renamed('Three', 'One'));
    expect((await read('story/diff?from=2&to=2')).changes).toEqual([]);
    expect(await read('story/diff?to=1')).toMatchObject({ from: 0, to: 1, breaking: false });
  });

  const { skills, supportedInterfaces } = sampleCard('');
  const rest = { url: 'https://routes.example/rest', protocolBinding: 'HTTP+JSON', protocolVersion: '1.0' };
  test.each([
    ['skills["park"]', { skills: [...skills, { ...skills[0], id: 'park' }] }, false],
    ['defaultInputModes', { defaultInputModes: ['text/plain', 'image/png'] }, false],
    [`supportedInterfaces["HTTP+JSON ${rest.url}"]`, { supportedInterfaces: [...supportedInterfaces, rest] }, false],
    ['securitySchemes.token', { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } }, true],
  ])('marks the loss of %s as breaking', async (path, more, gainBreaks) => {
    for (const extra of [{}, more]) await owner.put('shifting', sampleCard('Shifting', extra));
    expect((await read('shifting/diff')).breaking).toBe(gainBreaks);
    await owner.put('shifting', sampleCard('Shifting')).expect(200);
    expect(await read('shifting/diff')).toMatchObject({ breaking: true, changes: [{ path, breaking: true }] });
  });

  test('rolls back by a new revision, and leaves the settings alone', async () => {
    expect((await rollBack('story', 1).expect(200)).body).toMatchObject({ revision: 4, a2aVisibility: 'tenant' });
    expect((await server.get(owner.cardPath('story'), owner.reader)).body.name).toBe('One');
    expect((await read('story/diff?from=1')).changes).toEqual([]);
    expect(await read('story/source')).toEqual(sampleCard('One'));
    expect((await rollBack('story', 1).expect(200)).body.revision).toBe(4);
  });

  test('refuses a rollback to no revision, or from a stale ETag', async () => {
    await rollBack('story', 5).expect(404);
    await rollBack('missing', 1).expect(404);
    for (const revision of [0, '1', 1.5, 2 ** 31, undefined]) await rollBack('story', revision).expect(400);
    await rollBack('story', 2).set('if-match', '"1-1"').expect(412);
    expect((await read('story')).revision).toBe(4);
  });
});

describe('a pinned revision', () => {
  const FULL = { a2aVisibility: 'external', publicCard: 'full' };
  const extensions = [{ uri: 'urn:example:agent:identity:internal' }, { uri: 'urn:example:later' }];
  const card = (name) => sampleCard(name, { capabilities: { extensions } });

  const envelope = (slug, query, headers) =>
    server.get(`${LIST}/${slug}/card${query}`, { ...owner.header, ...headers });
  const bare = (slug, query, headers) => server.get(owner.cardPath(slug) + query, headers);
  const gateway = (slug, query, headers) =>
    server.get(`/v1/gateway/${owner.id}/${slug}/card${query}`, { 'x-forwarded-uri': WELL_KNOWN, ...headers });
  const partnerProof = () => proofFor(partnerClient, 'GET', WELL_KNOWN, 'https://routes.example');
  const ROUTES = {
    tenant: [envelope, bare, gateway].map((route) => [route, () => owner.reader]),
    partner: [
      [envelope, () => partner.reader],
      [bare, () => partner.reader],
      [gateway, partnerProof],
    ],
    anonymous: [bare, gateway].map((route) => [route, () => ({})]),
  };

  /** `views` says for each revision what is served: `extended`, `skills`, `redacted`, or null for nothing. */
  async function expectViews(audience, slug, views) {
    for (const [route, credential] of ROUTES[audience]) {
      const missing = await route('missing', '?revision=1', await credential());
      expect(missing.status).toBe(audience === 'anonymous' ? 401 : 404);
      for (const [index, view] of [...views, null].entries()) {
        const where = `${route.name} ${index + 1}`;
        const answer = await route(slug, `?revision=${index + 1}`, await credential());
        if (!view) {
          expect([where, comparable(answer)]).toEqual([where, comparable(missing)]);
          continue;
        }
        const served = answer.body.card ?? answer.body;
        const shown = answer.text.includes('identity:internal')
          ? 'extended'
          : served.skills?.length
            ? 'skills'
            : 'redacted';
        expect([where, served.name, shown]).toEqual([where, `Card ${index + 1}`, view]);
        await verifyCard(served, keySet);
      }
    }
  }

  async function publish(slug, ...history) {
    for (const [index, settings] of history.entries()) await owner.put(slug, card(`Card ${index + 1}`), settings);
  }

  beforeAll(() =>
    publish(
      'opening',
      { a2aVisibility: 'internal', publicCard: 'full' },
      { a2aVisibility: 'tenant' },
      { a2aVisibility: 'external', publicCard: 'off' },
      { publicCard: 'redacted' },
      FULL,
      FULL,
    ),
  );

  test.each([
    ['tenant', [null, 'extended', 'extended', 'extended', 'extended', 'extended']],
    ['partner', [null, null, 'skills', 'skills', 'skills', 'skills']],
    ['anonymous', [null, null, null, 'redacted', 'skills', 'skills']],
  ])('shows the %s audience no more than it saw then', (audience, views) => expectViews(audience, 'opening', views));

  test('shows no more than the agent does now', async () => {
    await publish('closing', FULL, FULL);
    await expectViews('anonymous', 'closing', ['skills', 'skills']);
    for (const [settings, audience, view] of [
      [{ publicCard: 'redacted' }, 'anonymous', 'redacted'],
      [{ publicCard: 'off' }, 'anonymous', null],
      [{}, 'partner', 'skills'],
      [{ a2aVisibility: 'tenant' }, 'partner', null],
      [{}, 'tenant', 'extended'],
      [{ a2aVisibility: 'internal' }, 'tenant', null],
    ]) {
      await configure('closing', settings);
      await expectViews(audience, 'closing', [view, view]);
    }
  });

  test('is not a card that was scrubbed before the agent became external', async () => {
    await publish('scrubbed', { a2aVisibility: 'tenant' }, {});
    const { id } = (await configure('scrubbed', FULL)).body;
    await expectViews('tenant', 'scrubbed', ['extended', 'extended']);
    for (const audience of ['partner', 'anonymous']) await expectViews(audience, 'scrubbed', [null, 'skills']);
    await server.get(`${LIST}/${id}/card?revision=1`, partner.reader).expect(404);
    await server.get(`${LIST}/${id}/card?revision=2`, partner.reader).expect(200);
  });

  test('is not a card of a deleted agent that had the same slug', async () => {
    await publish('reused', FULL, FULL, FULL);
    await expectViews('partner', 'reused', ['skills', 'skills', 'skills']);
    await owner.admin('DELETE', '/agents/reused').expect(204);
    await publish('reused', {}, FULL);
    await expectViews('partner', 'reused', [null, 'skills']);
  });

  test('stays behind the gateway that it was behind', async () => {
    await publish('guarded', { ...FULL, publicUrl: PUBLIC_ORIGIN }, { publicUrl: null });
    const { text } = await bare('guarded', '?revision=1', partner.reader).expect(200);
    expect([text.includes(PUBLIC_ORIGIN), text.includes('routes.example')]).toEqual([true, false]);
  });

  test('does not name a gateway that only another audience saw', async () => {
    await publish('moved', { a2aVisibility: 'tenant', publicUrl: 'https://staff.example' });
    await configure('moved', { ...FULL, publicUrl: null });
    await owner.put('moved', card('Card 2')).expect(200);
    for (const headers of [partner.reader, {}])
      expect((await bare('moved', '?revision=1', headers).expect(200)).text).not.toContain('staff.example');
  });

  test('does not gain an extension that was made public later', async () => {
    await publish('extended', { ...FULL, publicCard: 'redacted' }, {});
    await owner.admin('PATCH', '/tenant', { publicExtensions: ['urn:example:later'] }).expect(200);
    expect((await bare('extended', '').expect(200)).text).toContain('urn:example:later');
    expect((await bare('extended', '?revision=1').expect(200)).text).not.toContain('urn:example:later');
  });

  test('is named in the signed envelope, and leaves the live card as it is', async () => {
    const { body } = await envelope('opening', '?revision=3', { ...owner.reader, ...V1 }).expect(200);
    const { payload } = await jwtVerify(body.signature, createLocalJWKSet(keySet));
    expect([body.revision, payload.revision, payload.card]).toEqual([3, 3, body.card]);
    expect((await envelope('opening', '', { ...owner.reader, ...V1 })).body.card.name).toBe('Card 6');
  });

  test.each(['0', '-1', '1.5', 'x', '', '9999999999', '1&revision=2'])('is refused as "%s"', async (revision) => {
    for (const slug of ['opening', 'missing']) await bare(slug, `?revision=${revision}`, owner.reader).expect(400);
  });
});
