export const WELL_KNOWN = '/.well-known/agent-card.json';
export const LIST = '/v1/a2a/agents';
export const V1 = { 'a2a-version': '1.0' };

export const bearer = (key) => ({ authorization: `Bearer ${key}` });

export const sampleCard = (name, extra = {}) => ({
  name,
  description: `${name} plans delivery routes`,
  version: '1.2.0',
  supportedInterfaces: [{ url: 'https://routes.example/a2a', protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
  capabilities: { streaming: true },
  defaultInputModes: ['text/plain'],
  defaultOutputModes: ['application/json'],
  skills: [{ id: 'plan-route', name: 'Plan a route', description: 'Orders the stops of a van', tags: ['logistics'] }],
  ...extra,
});

export const fleetOf = (card) =>
  card.capabilities.extensions.find(({ uri }) => uri === 'urn:fleetcard:fleet:v1').params;
export const slugsOf = ({ agents }) => agents.map(({ slug }) => slug);

/** A tenant, with shortcuts for its admin and a `reader` credential that has `agents:list`. */
export async function createTenant(server, name = 'Tenant') {
  const { body: tenant } = await server.operator('POST', '/v1/tenants', { name }).expect(201);
  const admin = (method, path, body) => server.call(method, `/v1/admin${path}`, bearer(tenant.adminKey), body);
  const apiKey = async (...scopes) => (await admin('POST', '/api-keys', { name: 'Test key', scopes }).expect(201)).body;
  const keySetPath = `/t/${tenant.id}/.well-known/jwks.json`;
  return {
    ...tenant,
    admin,
    apiKey,
    header: { 'x-tenant-id': tenant.id },
    reader: bearer((await apiKey('agents:list')).key),
    put: (slug, card, settings) => admin('PUT', `/agents/${slug}`, { card, ...settings }),
    cardPath: (slug) => `/t/${tenant.id}/agents/${slug}${WELL_KNOWN}`,
    fleetPath: `/t/${tenant.id}${WELL_KNOWN}`,
    keySetPath,
    keySet: async () => (await server.get(keySetPath).expect(200)).body,
  };
}
