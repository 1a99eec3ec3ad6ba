import { readFileSync } from 'node:fs';
import { PACKAGE_ROOT } from '../../../api/src/platform/package.js';

export interface SampleTenant {
  id: string;
  adminKey: string;
  apiKey: string;
  clientId: string;
  clientSecret: string;
}

export const FEATURED_SLUG = 'invoice-checker';

/** In the 0.3 shape, which most published cards have. */
const olderCard = (name: string, description: string, skill: string) => ({
  name,
  description,
  url: `https://agents.example.com/${skill}`,
  version: '1.0.0',
  skills: [{ id: skill, name, description, tags: ['sample'] }],
  authentication: { schemes: ['bearer'] },
});

async function send<T>(method: string, url: string, key: string, body: object): Promise<T> {
  const response = await fetch(url, {
    method,
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${method} ${url} failed: ${await response.text()}`);
  return (await response.json()) as T;
}

async function createTenant(
  url: string,
  operatorKey: string,
  name: string,
  agents: Record<string, object>,
): Promise<SampleTenant> {
  const { id, adminKey } = await send<SampleTenant>('POST', `${url}/v1/tenants`, operatorKey, { name });
  for (const [slug, agent] of Object.entries(agents))
    await send('PUT', `${url}/v1/admin/agents/${slug}`, adminKey, agent);

  const reader = { name: 'Demo', scopes: ['agents:list'] };
  const { key } = await send<{ key: string }>('POST', `${url}/v1/admin/api-keys`, adminKey, reader);
  const { clientId, clientSecret } = await send<SampleTenant>('POST', `${url}/v1/admin/clients`, adminKey, reader);
  return { id, adminKey, apiKey: key, clientId, clientSecret };
}

export async function createSampleData(
  url: string,
  operatorKey: string,
): Promise<Record<'retailer' | 'carrier', SampleTenant>> {
  const featured: unknown = JSON.parse(readFileSync(new URL(`examples/${FEATURED_SLUG}.json`, PACKAGE_ROOT), 'utf8'));
  return {
    retailer: await createTenant(url, operatorKey, 'Example Retail', {
      [FEATURED_SLUG]: { card: featured, a2aVisibility: 'external', publicCard: 'redacted' },
      'stock-planner': {
        card: olderCard('Stock Planner', 'Forecasts what to reorder.', 'forecast'),
        a2aVisibility: 'tenant',
      },
      'price-lab': { card: olderCard('Price Lab', 'Tries out prices before launch.', 'try-prices') },
    }),
    carrier: await createTenant(url, operatorKey, 'Example Freight', {
      'parcel-tracker': {
        card: olderCard('Parcel Tracker', 'Says where a parcel is.', 'track'),
        a2aVisibility: 'external',
        publicCard: 'full',
      },
    }),
  };
}
