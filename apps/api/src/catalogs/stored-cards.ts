import { Injectable } from '@nestjs/common';
import type { IndexedAgent } from '../discovery/agent-index.js';
import { Database } from '../platform/database/database.js';

const CARDS_A_QUERY = 100;
const BYTES_A_QUERY = 256 * 1024;

interface Row {
  stored: string | null;
  createdAt: Date | null;
}

/** Reads many of a tenant's cards, one small query at a time. */
@Injectable()
export class StoredCards {
  constructor(private readonly database: Database) {}

  /** It passes over an agent that has been deleted meanwhile. */
  async *inBatches<T extends { agent: IndexedAgent }>(
    tenantId: string,
    wanted: T[],
  ): AsyncGenerator<(T & { stored: string; createdAt: Date })[]> {
    for (let done = 0; done < wanted.length;) {
      const agents = wanted.slice(done, done + CARDS_A_QUERY).map(({ agent }) => agent);
      yield (await this.firstOf(tenantId, agents)).flatMap(({ stored, createdAt }) => {
        const item = wanted[done++];
        return item && stored && createdAt ? { ...item, stored, createdAt } : [];
      });
    }
  }

  /** A row for each of the first agents, in their order, and for one at least. */
  private firstOf(tenantId: string, agents: IndexedAgent[]): Promise<Row[]> {
    return this.database.asTenant(
      tenantId,
      (tx) => tx.$queryRaw<Row[]>`
        WITH cards AS MATERIALIZED (
          SELECT place,
            (SELECT stored FROM revisions r
              WHERE r.tenant_id = ${tenantId} AND r.agent_id = w.id AND r.revision = w.revision) AS stored,
            (SELECT created_at FROM agents a WHERE a.id = w.id) AS created_at
          FROM unnest(${agents.map(({ id }) => id)}::text[], ${agents.map(({ revision }) => revision)}::int[])
            WITH ORDINALITY AS w(id, revision, place)
        ), placed AS (
          SELECT *, sum(octet_length(stored)) OVER (ORDER BY place ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) AS before
          FROM cards
        )
        SELECT stored, created_at AS "createdAt" FROM placed WHERE coalesce(before, 0) < ${BYTES_A_QUERY} ORDER BY place`,
      { paging: true },
    );
  }
}
