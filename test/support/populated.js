import assert from 'node:assert/strict';
import { exportJWK, generateKeyPair } from 'jose';
import { dpopClient } from './dpop-client.js';
import { within } from './processes.js';
import { startReceiver } from './receiver.js';
import { startSite } from './site.js';
import { bearer, createTenant, LIST, sampleCard, V1 } from './tenants.js';

const SOURCE_HEADER = { name: 'X-Card-Token', value: 'token-for-the-hidden-card' };

/** A tenant with at least one row in every tenant table, and no work due. The server needs `EGRESS_TO_SITES`. */
export async function populatedTenant(server, name) {
  const tenant = await createTenant(server, name);
  const oddText = 'Zoë’s "router" \\ 路线 🚚 \u2028 $1';
  await tenant.put('router', sampleCard('Router')).expect(201);
  await tenant.put('router', sampleCard(oddText), { a2aVisibility: 'external', publicCard: 'full' }).expect(200);
  const site = await startSite({ '/card.json': { ...sampleCard('Hidden'), ownKey: 1e21 } });
  const source = { sourceUrl: `${site.url}/card.json`, sourceHeader: SOURCE_HEADER };
  await tenant.admin('PUT', '/agents/hidden', source).expect(201);
  const jwk = await exportJWK((await generateKeyPair('ES256')).publicKey);
  await tenant.admin('POST', '/publisher-keys', { name: 'Build server', jwk }).expect(201);
  await tenant.admin('PATCH', '/tenant', { publicExtensions: ['urn:example:{a,"b"}'] }).expect(200);
  for (const body of [{ immediate: true }, {}]) await tenant.admin('POST', '/keys/rotate', body).expect(200);
  await tenant.admin('POST', '/fleet-secret/rotate').expect(200);

  await tenant.admin('PATCH', '/tenant', { requireApproval: true }).expect(200);
  const publisher = bearer((await tenant.apiKey('agents:write')).key);
  const { body: held } = await server
    .call('PUT', '/v1/admin/agents/router', publisher, { card: sampleCard('Proposed') })
    .expect(202);
  const client = await dpopClient(server, tenant);

  // Last, and for an event that no caller goes on to cause, so that its place and its log stay as they are.
  const receiver = await startReceiver(tenant, { events: ['approval.rejected'] });
  await tenant.admin('POST', `${receiver.path}/ping`).expect(202);
  await within(30_000, async () => assert.equal((await receiver.log())[0].status, 'delivered'));
  return { ...tenant, client, site, receiver, sourceHeader: SOURCE_HEADER, approvalId: held.approval.id };
}

const ADMIN_PATHS = [
  'tenant',
  'agents',
  'agents/hidden',
  'agents/hidden/source',
  'agents/router/diff',
  'agents/router/revisions',
  'agents/router/revisions/1',
  'api-keys',
  'clients',
  'keys',
  'publisher-keys',
  'approvals',
  'webhooks',
  'audit',
];

/** All that a populated tenant can read, for comparing two servers byte for byte. */
export async function everythingOf(server, tenant) {
  const paths = [
    ...ADMIN_PATHS.map((path) => `/v1/admin/${path}`),
    `/v1/admin/approvals/${tenant.approvalId}`,
    `/v1/admin${tenant.receiver.path}/deliveries`,
    LIST,
    `${LIST}/router/card`,
    tenant.fleetPath,
    tenant.keySetPath,
    '/v1/oauth/jwks.json',
  ];
  const answers = {};
  for (const path of paths) {
    const { text, headers } = await server.get(path, { ...bearer(tenant.adminKey), ...V1 }).expect(200);
    answers[path] = [text, headers['x-fleet-signature']];
  }
  return answers;
}
