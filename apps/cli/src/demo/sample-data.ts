import { readFileSync } from 'node:fs';
import { Connection } from '#client';
import { PACKAGE_ROOT } from '../../../api/src/platform/package.js';
import type { Settings } from '../commands/agent-settings.js';

export interface SampleTenant {
  id: string;
  adminKey: string;
  fleetSecret: string;
}

type Card = Record<string, unknown>;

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

async function createTenant(
  operator: Connection,
  name: string,
  agents: Record<string, Settings & { card: Card }>,
): Promise<SampleTenant> {
  const { id, adminKey, fleetSecret } = await operator.call('POST /v1/tenants', { body: { name } });
  const admin = new Connection({ url: operator.url, apiKey: adminKey });
  for (const [slug, body] of Object.entries(agents)) await admin.call('PUT /v1/admin/agents/{slug}', { slug, body });
  return { id, adminKey, fleetSecret };
}

export async function createSampleData(operator: Connection): Promise<Record<'retailer' | 'carrier', SampleTenant>> {
  const featured = JSON.parse(readFileSync(new URL(`examples/${FEATURED_SLUG}.json`, PACKAGE_ROOT), 'utf8')) as Card;
  return {
    retailer: await createTenant(operator, 'Example Retail', {
      [FEATURED_SLUG]: { card: featured, a2aVisibility: 'external', publicCard: 'redacted' },
      'stock-planner': {
        card: olderCard('Stock Planner', 'Forecasts what to reorder.', 'forecast'),
        a2aVisibility: 'tenant',
      },
      'price-lab': { card: olderCard('Price Lab', 'Tries out prices before launch.', 'try-prices') },
    }),
    carrier: await createTenant(operator, 'Example Freight', {
      'parcel-tracker': {
        card: olderCard('Parcel Tracker', 'Says where a parcel is.', 'track'),
        a2aVisibility: 'external',
        publicCard: 'full',
      },
    }),
  };
}
