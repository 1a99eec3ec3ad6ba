import { Injectable } from '@nestjs/common';
import { Database } from '../platform/database/database.js';
import type { TenantState } from '../platform/freshness/tenant-state.js';

/** Past this many events it is quicker to read everything again. */
export const MAX_CATCH_UP = 500;

/** Tells from the event log which agents changed, so that what is held need not be read again whole. */
@Injectable()
export class AgentChanges {
  constructor(private readonly database: Database) {}

  /** Undefined when too much has happened. */
  async since(
    version: number,
    { id: tenantId, agentsVersion }: TenantState,
  ): Promise<{ id: string; slug: string }[] | undefined> {
    if (agentsVersion - version > MAX_CATCH_UP) return undefined;
    return this.database.asTenant(
      tenantId,
      (tx) => tx.$queryRaw`
        SELECT DISTINCT subject AS id, details ->> 'slug' AS slug FROM events
        WHERE tenant_id = ${tenantId} AND sequence > ${version} AND sequence <= ${agentsVersion} AND type LIKE 'agent.%'`,
    );
  }
}
