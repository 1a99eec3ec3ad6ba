// 100,000 agents in 1,000 tenants, one of which holds 10,000.
import { digestOf, readCard } from '#a2a-card';
import { listingOf } from '../dist/apps/api/src/agents/listing.js';
import { searchTextOf } from '../dist/apps/api/src/agents/search-entry.js';
import { newId } from '../dist/apps/api/src/platform/ids.js';
import { withStoredData } from '../test/support/stored-data.js';
import { createTenant } from '../test/support/tenants.js';
import { variedCard } from './cards.js';

export const TENANTS = 1000;
export const AGENTS = 100_000;
export const BIG_TENANT_AGENTS = 10_000;

/** Of every ten agents one is internal, one is for its tenant, and the rest are external. */
const visibilityOf = (place) => ['internal', 'tenant'][place % 10] ?? 'external';
export const externalSlugs = ({ size }) =>
  Array.from({ length: size }, (_, place) => place)
    .filter((place) => visibilityOf(place) === 'external')
    .map((place) => `agent-${place}`);

const TIDY =
  'VACUUM ANALYZE agents, revisions, search_entries, tenants, credentials, signing_keys, fleet_secrets, events';
const ADD_SEARCH_ENTRIES = `
  INSERT INTO search_entries SELECT tenant_id, id, search_terms(fields), words, "summaryChars", "summaryWords", "allWords"
  FROM json_to_recordset($1) AS given (tenant_id text, id text, fields text[], words text, "summaryChars" int, "summaryWords" int, "allWords" int)`;

function rowsOf(tenant_id, place, number) {
  const source = variedCard(number);
  const { stored, adjustments } = readCard(source);
  const {
    inputModes: input_modes,
    outputModes: output_modes,
    listingBytes: listing_bytes,
    ...listing
  } = listingOf(stored.card);
  const common = { tenant_id, revision: 1, created_at: new Date() };
  const id = newId('agt');
  return {
    agents: {
      ...common,
      ...listing,
      id,
      slug: `agent-${place}`,
      visibility: visibilityOf(place),
      public_card: place % 2 ? 'full' : 'redacted',
      input_modes,
      output_modes,
      listing_bytes,
      invokers: [],
      routes: [],
      version: 1,
      updated_at: common.created_at,
    },
    search: { tenant_id, id, ...searchTextOf(stored.card) },
    revisions: {
      ...common,
      agent_id: id,
      stored: JSON.stringify(stored),
      source: JSON.stringify(source),
      adjustments: JSON.stringify(adjustments),
      digest: digestOf(stored),
      publisher_signature: { status: 'unsigned' },
      actor: 'bench',
    },
  };
}

/** Tenants are made through the API. Agents go straight into their tables, which takes seconds instead of minutes. */
export async function seed(server, afterFirstTenant) {
  const tenants = [];
  for (let n = 0, left = AGENTS; n < TENANTS; n++) {
    const size = n ? Math.floor(left / (TENANTS - n)) : BIG_TENANT_AGENTS;
    tenants.push({ ...(await createTenant(server, `Tenant ${n}`)), size, firstCard: AGENTS - left });
    left -= size;
  }
  await server.operator('PATCH', `/v1/tenants/${tenants[0].id}`, { maxAgents: 2 * BIG_TENANT_AGENTS }).expect(200);

  await storeAgents(server.env, tenants, afterFirstTenant);
  return tenants;
}

export async function storeAgents(env, tenants, afterFirstTenant) {
  await withStoredData(env, async (db) => {
    for (const { id, size, firstCard } of tenants) {
      const rows = Array.from({ length: size }, (_, place) => rowsOf(id, place, firstCard + place));
      for (const table of ['agents', 'revisions']) {
        await db.query(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [
          JSON.stringify(rows.map((row) => row[table])),
        ]);
      }
      await db.query(ADD_SEARCH_ENTRIES, [JSON.stringify(rows.map((row) => row.search))]);
      if (id !== tenants[0].id) continue;
      await db.query(TIDY);
      await afterFirstTenant?.(tenants[0]);
    }
    await db.query(
      'UPDATE tenants t SET (agent_count, listing_bytes) = (SELECT count(*), sum(listing_bytes) FROM agents WHERE tenant_id = t.id)',
    );
    await db.query(TIDY);
  });
}
