import type pg from 'pg';
import type { Prisma } from '../platform/database/generated/client.js';

/** Parents first. The type makes a new model fail the build until it is placed here. */
const TABLE_OF_MODEL: Record<Exclude<Prisma.ModelName, 'Installation'>, string> = {
  TokenKey: 'token_keys',
  OperatorEvent: 'operator_events',
  Tenant: 'tenants',
  Credential: 'credentials',
  SigningKey: 'signing_keys',
  FleetSecret: 'fleet_secrets',
  PublisherKey: 'publisher_keys',
  Agent: 'agents',
  Revision: 'revisions',
  SearchEntry: 'search_entries',
  Source: 'sources',
  Proposal: 'proposals',
  Webhook: 'webhooks',
  Delivery: 'deliveries',
  Event: 'events',
};

/** Those that this database has: one that is not migrated yet lacks the newer ones. */
export async function backedUpTables(client: pg.PoolClient): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>(
    'SELECT name FROM unnest($1::text[]) WITH ORDINALITY AS t (name, place) WHERE to_regclass(name) IS NOT NULL ORDER BY place',
    [Object.values(TABLE_OF_MODEL)],
  );
  return rows.map(({ name }) => name);
}
