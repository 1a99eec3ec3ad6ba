import { Injectable } from '@nestjs/common';
import type { Caller } from '../platform/access/caller.js';
import { Database } from '../platform/database/database.js';
import { Caches } from '../platform/freshness/caches.js';
import { TenantDirectory } from '../platform/freshness/tenant-directory.js';
import { visibleTo } from './visibility.js';

const AGENT_ID = /^agt_[0-9A-Z]{26}$/;
const OWNER_BYTES = 60;

interface Owner {
  tenantId?: string;
}

/** Which tenant an agent id belongs to. It only says where to look: that tenant's index decides what is shown. */
@Injectable()
export class AgentOwners {
  private readonly cache;

  constructor(
    private readonly database: Database,
    private readonly directory: TenantDirectory,
    caches: Caches,
  ) {
    this.cache = caches.create<Owner>('owners', () => OWNER_BYTES);
  }

  /** An agent never changes tenant, so only an id without an owner is asked for again. */
  async find(caller: Caller, id: string): Promise<string | undefined> {
    if (!AGENT_ID.test(id)) return undefined;
    const owner = await this.cache.get(id, this.directory.version, async (outdated) =>
      outdated?.value.tenantId ? outdated.value : this.load(caller, id),
    );
    return owner.tenantId;
  }

  private async load(caller: Caller, id: string): Promise<Owner> {
    const where = { id, visibility: { in: visibleTo('partner') } };
    const owner = await this.database.asTenant(
      caller.tenantId,
      (tx) => tx.agent.findUnique({ where, select: { tenantId: true } }),
      { acrossTenants: true },
    );
    return owner ?? {};
  }
}
