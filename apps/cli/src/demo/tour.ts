import { fileURLToPath } from 'node:url';
import { Connection, Fleetcard } from '#client';
import { jsonLines, show } from '../terminal/output.js';
import { exportLines, keyVariables, shellWord } from '../terminal/secrets.js';
import { createSampleData, FEATURED_SLUG } from './sample-data.js';

/** By its path it runs from any folder, installed or not, and npx is not left to look for a package of that name. */
const PROGRAM = `node ${shellWord(fileURLToPath(new URL('../main.js', import.meta.url)))}`;

export async function tour(url: string, operatorKey: string): Promise<void> {
  const tenants = await createSampleData(new Connection({ url, apiKey: operatorKey }));
  const { retailer, carrier } = tenants;
  const { card, keyId } = await new Fleetcard({ url, apiKey: retailer.adminKey }).card(FEATURED_SLUG);
  const variables = exportLines({
    ...keyVariables(url, retailer.adminKey),
    FLEETCARD_TENANT_ID: retailer.id,
    FLEETCARD_FLEET_SECRET: retailer.fleetSecret,
  });
  const cardUrl = `"$FLEETCARD_URL/t/$FLEETCARD_TENANT_ID/agents/${FEATURED_SLUG}/.well-known/agent-card.json"`;

  const text = `
This card verifies with the key ${keyId} of the tenant Example Retail.

The console is at ${url}/console. Sign in with this key:
    ${retailer.adminKey}
The API is described at ${url}/docs.

Paste these into a second terminal:
  fleetcard() { ${PROGRAM} "$@"; }
  ${variables.join('\n  ')}

As the admin: every agent, and then the internal one shown to the rest of the tenant.
  fleetcard agents list
  fleetcard agents set price-lab --visibility tenant

Anonymous: who signed the redacted card, and the fleet card, which lists only the external agent.
  fleetcard verify --anonymous ${cardUrl}
  fleetcard fleet --anonymous

Search every tenant, and read a verified card of Example Freight.
  fleetcard search parcel --all-tenants
  fleetcard agents card parcel-tracker --tenant ${carrier.id}

As an OAuth client, with a DPoP token and a fresh proof.
  (eval "$(fleetcard credentials create-client Demo --scope agents:list --env)"; fleetcard request /v1/a2a/agents)

As the operator.
  FLEETCARD_OPERATOR_KEY=${operatorKey} fleetcard tenants list

Press Ctrl-C to stop. The data is then deleted.`;
  await show({ url, operatorKey, tenants }, () => [...jsonLines(card), ...text.split('\n')]);
}
