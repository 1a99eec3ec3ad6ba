import { Injectable } from '@nestjs/common';
import { Database } from '../platform/database/database.js';
import { Caches } from '../platform/freshness/caches.js';
import type { Soon } from '../platform/soon.js';
import type { IndexedAgent } from './agent-index.js';
import type { Exposure } from './visibility.js';

const BYTES_AN_EXPOSURE = 200;

export type PastExposure = Exposure & Pick<IndexedAgent, 'publicUrl'>;

/** Under which settings each revision was live, from the event log. */
@Injectable()
export class PastRevisions {
  private readonly cache;

  constructor(
    private readonly database: Database,
    caches: Caches,
  ) {
    this.cache = caches.create<PastExposure[]>('exposures', ({ length }) => length * BYTES_AN_EXPOSURE);
  }

  /** For a revision before the live one, whose history can no longer change. */
  exposuresOf(tenantId: string, agentId: string, revision: number): Soon<PastExposure[]> {
    return this.cache.get(`${agentId}/${revision}`, 0, () =>
      this.database.asTenant(
        tenantId,
        (tx) => tx.$queryRaw`
          SELECT DISTINCT details ->> 'a2aVisibility' AS visibility, details ->> 'publicCard' AS "publicCard", details ->> 'publicUrl' AS "publicUrl"
          FROM events WHERE tenant_id = ${tenantId} AND subject = ${agentId} AND details ->> 'revision' = ${String(revision)}
          ORDER BY 1, 2, 3`,
      ),
    );
  }
}
