import { exportJWK, generateKeyPair } from 'jose';
import { dpopClient } from './dpop-client.js';
import { bearer, createTenant, LIST, sampleCard, V1 } from './tenants.js';

/** A tenant with at least one row in every tenant table. */
export async function populatedTenant(server, name) {
  const tenant = await createTenant(server, name);
  const oddText = 'Zoë’s "router" \\ 路线 🚚 \u2028 $1';
  await tenant.put('router', sampleCard('Router')).expect(201);
  await tenant.put('router', sampleCard(oddText), { a2aVisibility: 'external', publicCard: 'full' }).expect(200);
  await tenant.put('hidden', { ...sampleCard('Hidden'), ownKey: 1e21 }).expect(201);
  const jwk = await exportJWK((await generateKeyPair('ES256')).publicKey);
  await tenant.admin('POST', '/publisher-keys', { name: 'Build server', jwk }).expect(201);
  await tenant.admin('PATCH', '/tenant', { publicExtensions: ['urn:example:{a,"b"}'] }).expect(200);
  for (const body of [{ immediate: true }, {}]) await tenant.admin('POST', '/keys/rotate', body).expect(200);
  await tenant.admin('POST', '/fleet-secret/rotate').expect(200);
  return { ...tenant, client: await dpopClient(server, tenant) };
}

const ADMIN_PATHS = [
  'tenant',
  'agents',
  'agents/hidden/source',
  'agents/router/revisions',
  'agents/router/revisions/1',
  'api-keys',
  'clients',
  'keys',
  'publisher-keys',
  'audit',
];

/** All that a populated tenant can read, for comparing two servers byte for byte. */
export async function everythingOf(server, tenant) {
  const paths = [
    ...ADMIN_PATHS.map((path) => `/v1/admin/${path}`),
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
