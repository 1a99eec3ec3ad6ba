import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { JSONWebKeySet } from 'jose';
import { verifyCard } from '#a2a-card';
import { Settings } from '../../../api/src/platform/config/settings.js';
import { PACKAGE_ROOT } from '../../../api/src/platform/package.js';
import { serveUntilStopped } from '../serve.js';
import { createSampleData, FEATURED_SLUG } from './sample-data.js';

const getJson = async (url: string, headers = {}): Promise<unknown> => (await fetch(url, { headers })).json();

const example = (name: string): string =>
  JSON.stringify(relative('.', fileURLToPath(new URL(`examples/${name}`, PACKAGE_ROOT))));

async function tour(url: string, operatorKey: string): Promise<void> {
  const { retailer, carrier } = await createSampleData(url, operatorKey);
  const cardPath = `agents/${FEATURED_SLUG}/.well-known/agent-card.json`;
  const card = await getJson(`${url}/t/${retailer.id}/${cardPath}`, {
    authorization: `Bearer ${retailer.apiKey}`,
    'a2a-version': '1.0',
  });
  const { kid } = await verifyCard(
    card,
    (await getJson(`${url}/t/${retailer.id}/.well-known/jwks.json`)) as JSONWebKeySet,
  );

  const tenantUrl = '$FLEETCARD_URL/t/$TENANT';
  console.log(`${JSON.stringify(card, null, 2)}

This card verifies with the key ${kid} of the tenant Example Retail.
The API is described at ${url}/docs. Paste these into a second terminal, in this folder:

  export FLEETCARD_URL=${url} TENANT=${retailer.id}
  export API_KEY=${retailer.apiKey}
  export ADMIN_KEY=${retailer.adminKey}
  export CLIENT_ID=${retailer.clientId} CLIENT_SECRET=${retailer.clientSecret}

Anonymous: the redacted card, verified by the official A2A SDK.
  curl -s "${tenantUrl}/${cardPath}" | node ${example('verify-card.js')} "${tenantUrl}/.well-known/jwks.json"

Anonymous: the fleet card, which lists only the external agent.
  curl -s "${tenantUrl}/.well-known/agent-card.json"

With an API key: the tenant's own agents, then those of Example Freight.
  curl -s -H "Authorization: Bearer $API_KEY" "$FLEETCARD_URL/v1/a2a/agents"
  curl -s -H "Authorization: Bearer $API_KEY" -H "X-Tenant-Id: ${carrier.id}" "$FLEETCARD_URL/v1/a2a/agents"

With a DPoP token and a fresh proof.
  node ${example('dpop-headers.js')} "$FLEETCARD_URL/v1/a2a/agents" | curl -s -H @- "$FLEETCARD_URL/v1/a2a/agents"

As the admin: show the internal agent to the rest of the tenant.
  curl -s -X PATCH -H "Authorization: Bearer $ADMIN_KEY" -d '{"a2aVisibility":"tenant"}' "$FLEETCARD_URL/v1/admin/agents/price-lab"

Press Ctrl-C to stop. The data is then deleted.`);
}

/** It takes only PORT from the environment, so it can never touch a real database. */
export async function demo(): Promise<void> {
  const dataDir = await mkdtemp(join(tmpdir(), 'fleetcard-demo-'));
  const operatorKey = randomBytes(32).toString('hex');
  try {
    const settings = new Settings({
      PORT: process.env.PORT,
      FLEETCARD_DATA_DIR: dataDir,
      FLEETCARD_OPERATOR_KEY: operatorKey,
      FLEETCARD_KEYLESS_ENABLED: 'true',
      FLEETCARD_LOG_LEVEL: 'warn',
    });
    await serveUntilStopped(settings, () => tour(settings.publicUrl, operatorKey));
  } finally {
    await rm(dataDir, { recursive: true, force: true });
  }
}
