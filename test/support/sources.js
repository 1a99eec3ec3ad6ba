import { startSite } from './site.js';
import { sampleCard, WELL_KNOWN } from './tenants.js';

export const redirectTo =
  (location, status = 302) =>
  (_, response) =>
    response.writeHead(status, { location }).end();
export const answer =
  (status, body = '', headers = {}) =>
  (_, response) =>
    response.writeHead(status, headers).end(body);
export const pathsAsked = ({ requests }) => requests.map(({ url }) => url);
export const endpointAt = (url) => ({
  supportedInterfaces: [{ url, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
});

export const importFrom = (tenant, slug, sourceUrl, more) =>
  tenant.admin('PUT', `/agents/${slug}`, { sourceUrl, ...more });

/** An agent imported from a site of its own, on which `serve` replaces the card's page. */
export async function importedAgent(tenant, slug, page = sampleCard('First'), settings = {}) {
  const site = await startSite({ [WELL_KNOWN]: page });
  await importFrom(tenant, slug, site.url, settings).expect(201);
  const read = async () => (await tenant.admin('GET', `/agents/${slug}`).expect(200)).body;
  return {
    site,
    read,
    serve: (next) => void (site.pages[WELL_KNOWN] = next),
    async refresh() {
      await tenant.admin('POST', `/agents/${slug}/refresh`).expect(200);
      return read();
    },
  };
}
