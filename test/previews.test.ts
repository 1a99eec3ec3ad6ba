// A preview is exactly what each audience gets once the change is made, and it stores nothing.
import { startServer } from './support/product.js';
import { EGRESS_TO_SITES } from './support/site.js';
import { importedAgent } from './support/sources.js';
import { createTenant, fleetOf, LIST, sampleCard, V1 } from './support/tenants.js';

const URIS = ['urn:x:agent:identity:internal', 'urn:x:agent:identity:external', 'urn:x:public', 'urn:x:private'];
const CARD = sampleCard('Planner', {
  provider: { organization: 'Routes', url: 'https://routes.example' },
  capabilities: { extensions: URIS.map((uri) => ({ uri })) },
});

describe.each([true, false])('with keyless discovery %s', (keylessEnabled) => {
  let server, tenant, partner;

  beforeAll(async () => {
    server = await startServer({ ...EGRESS_TO_SITES, FLEETCARD_KEYLESS_ENABLED: String(keylessEnabled) });
    [tenant, partner] = [await createTenant(server), await createTenant(server)];
    await tenant.admin('PATCH', '/tenant', { publicExtensions: ['urn:x:public'] }).expect(200);
    await tenant.put('planner', CARD).expect(201);
  });

  async function served(slug, headers) {
    const { status, body } = await server.get(tenant.cardPath(slug), { ...headers, ...V1 });
    const { signatures, ...card } = body;
    const { agents } = headers
      ? (await server.get(LIST, { ...headers, ...tenant.header }).expect(200)).body
      : fleetOf((await server.get(tenant.fleetPath).expect(200)).body);
    return { card: status === 200 ? card : undefined, summary: agents.find((agent) => agent.slug === slug) };
  }

  async function expectTruthful(slug, proposed) {
    const audit = async () => (await tenant.admin('GET', '/audit')).body;
    const before = await audit();
    const { body: preview } = await tenant.admin('POST', `/agents/${slug}/preview`, proposed).expect(200);
    expect(await audit()).toEqual(before);

    const { status } = await tenant.admin(proposed.card ? 'PUT' : 'PATCH', `/agents/${slug}`, proposed);
    const readers = { tenant: tenant.reader, partner: partner.reader, anonymous: undefined };
    for (const [audience, headers] of Object.entries(readers)) {
      const { card, summary } = preview[audience];
      const id = status === 201 ? expect.any(String) : summary?.id;
      expect([audience, await served(slug, headers)]).toEqual([
        audience,
        { card, summary: summary && { ...summary, id } },
      ]);
    }
    expect(preview.keylessEnabled).toBe(keylessEnabled);
    return preview;
  }

  test('every setting of the live card', async () => {
    for (const publicUrl of [null, 'https://gateway.example/planner'])
      for (const a2aVisibility of ['internal', 'tenant', 'external'])
        for (const publicCard of ['off', 'redacted', 'full'])
          await expectTruthful('planner', { a2aVisibility, publicCard, publicUrl });
  });

  test('a draft under the live settings, a new agent and an imported one', async () => {
    await tenant.admin('PATCH', '/agents/planner', { a2aVisibility: 'external', publicCard: 'redacted' }).expect(200);
    const {
      tenant: own,
      partner: other,
      anonymous,
    } = await expectTruthful('planner', { card: { ...CARD, name: 'Draft' } });
    expect([own.card.name, other.disclosure, anonymous.disclosure]).toEqual(['Draft', 'partner', 'redacted']);
    expect(anonymous.card?.capabilities.extensions).toEqual(keylessEnabled ? [{ uri: 'urn:x:public' }] : undefined);

    await expectTruthful('fresh', { card: CARD, a2aVisibility: 'external', publicCard: 'full' });
    await importedAgent(tenant, 'imported');
    expect((await expectTruthful('imported', { a2aVisibility: 'tenant' })).tenant.summary.reachable).toBe(true);
    await expectTruthful('imported', { card: CARD });
  });
});
