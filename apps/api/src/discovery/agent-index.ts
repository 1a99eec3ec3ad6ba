import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '../platform/database/database.js';
import { Prisma } from '../platform/database/generated/client.js';
import { Caches } from '../platform/freshness/caches.js';
import type { TenantState } from '../platform/freshness/tenant-state.js';
import { AgentChanges, MAX_CATCH_UP } from './agent-changes.js';
import { type Exposure, visibleTo } from './visibility.js';

const BYTES_PER_KEY = 140;
/** Rows a query: few, to keep each turn of the event loop short, but enough to catch up in one. */
const BATCH = MAX_CATCH_UP;

export interface IndexedAgent extends Exposure {
  id: string;
  slug: string;
  publicUrl: string | null;
  revision: number;
  version: number;
  updatedAt: number;
}

/** By slug and by id. No slug looks like an id. */
export type TenantAgents = Map<string, IndexedAgent>;

function bytesOf(agents: TenantAgents): number {
  let bytes = agents.size * BYTES_PER_KEY;
  for (const { publicUrl } of agents.values()) bytes += (publicUrl?.length ?? 0) / 2;
  return bytes;
}

function selectAgents(tx: Transaction, tenantId: string, condition: Prisma.Sql): Promise<IndexedAgent[]> {
  return tx.$queryRaw<[{ agents: string }]>`
    SELECT coalesce(json_agg(a ORDER BY slug), '[]')::text AS agents FROM (
      SELECT id, slug, visibility, public_card AS "publicCard", public_url AS "publicUrl", revision, version,
        floor(1000 * extract(epoch FROM updated_at)) AS "updatedAt"
      FROM agents
      WHERE tenant_id = ${tenantId} AND visibility = ANY(${visibleTo('tenant')}::visibility[]) AND ${condition}
      ORDER BY slug LIMIT ${BATCH}) a`.then(([{ agents }]) => JSON.parse(agents) as IndexedAgent[]);
}

/** Which agents each tenant has and who may see them, so that finding one, or not finding one, costs no query. */
@Injectable()
export class AgentIndex {
  private readonly cache;

  constructor(
    private readonly database: Database,
    private readonly changes: AgentChanges,
    caches: Caches,
  ) {
    this.cache = caches.create<TenantAgents>('agents', bytesOf);
  }

  of(tenant: TenantState): TenantAgents | Promise<TenantAgents> {
    return this.cache.get(tenant.id, tenant.agentsVersion, async (outdated) => {
      const changed = outdated && (await this.changes.since(outdated.version, tenant));
      return changed
        ? this.catchUp(
            tenant.id,
            outdated.value,
            changed.map(({ id }) => id),
          )
        : this.load(tenant.id);
    });
  }

  private async load(tenantId: string): Promise<TenantAgents> {
    const agents: TenantAgents = new Map();
    for (let after: string | undefined = ''; after !== undefined;) {
      const from: Prisma.Sql = Prisma.sql`slug > ${after}`;
      const rows = await this.database.asTenant(tenantId, (tx) => selectAgents(tx, tenantId, from), { paging: true });
      for (const agent of rows) agents.set(agent.slug, agent).set(agent.id, agent);
      after = rows[BATCH - 1]?.slug;
    }
    return agents;
  }

  /** It edits the map in place, since a copy would grow with the tenant. */
  private async catchUp(tenantId: string, agents: TenantAgents, ids: string[]): Promise<TenantAgents> {
    const rows = await this.database.asTenant(tenantId, (tx) =>
      selectAgents(tx, tenantId, Prisma.sql`id = ANY(${ids}::text[])`),
    );
    for (const id of ids) {
      const old = agents.get(id);
      if (old && agents.get(old.slug) === old) agents.delete(old.slug);
      agents.delete(id);
    }
    for (const agent of rows) agents.set(agent.slug, agent).set(agent.id, agent);
    return agents;
  }
}
