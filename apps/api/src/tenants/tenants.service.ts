import { Injectable } from '@nestjs/common';
import type { Static } from '@sinclair/typebox';
import { CredentialsService } from '../credentials/credentials.service.js';
import { KeysService } from '../keys/keys.service.js';
import { type Actor, OPERATOR } from '../platform/access/caller.js';
import { Changes } from '../platform/changes/changes.js';
import { realEdits } from '../platform/changes/edits.js';
import { recordOperatorEvent } from '../platform/changes/operator-events.js';
import { anyContaining } from '../platform/database/containing.js';
import { Database } from '../platform/database/database.js';
import type { Tenant as TenantRow } from '../platform/database/generated/client.js';
import { found, notFound } from '../platform/errors/problem.js';
import { deletedState } from '../platform/freshness/tenant-state.js';
import { Wakeups } from '../platform/freshness/wakeups.js';
import { readPageBy } from '../platform/http/paging.js';
import { newId } from '../platform/ids.js';
import {
  type CreatedTenant,
  type NewAdminKey,
  type NewTenant,
  type Tenant,
  type TenantPage,
  type TenantQuery,
  toTenant,
} from './tenants.dto.js';

type Edits = Partial<
  Pick<TenantRow, 'name' | 'status' | 'maxAgents' | 'publicExtensions' | 'requireSignedCards' | 'requireApproval'>
>;

export const operatorIn = (tenantId: string): Actor => ({ id: OPERATOR.id, tenantId });

@Injectable()
export class TenantsService {
  constructor(
    private readonly changes: Changes,
    private readonly database: Database,
    private readonly wakeups: Wakeups,
    private readonly credentials: CredentialsService,
    private readonly keys: KeysService,
  ) {}

  create({ name, maxAgents }: NewTenant): Promise<Static<typeof CreatedTenant>> {
    return this.changes.establish(operatorIn(newId('ten')), { name, maxAgents }, async (change) => {
      change.record('tenant.created', change.tenantId, { name, maxAgents: change.tenant.maxAgents });
      const { secret: adminKey } = await this.credentials.issueAdminKey(change);
      return { ...toTenant(change.tenant), adminKey, fleetSecret: await this.keys.equip(change) };
    });
  }

  async list(query: TenantQuery): Promise<Static<typeof TenantPage>> {
    const { rows, nextCursor } = await this.database.asOwner((tx) =>
      readPageBy('id', 'asc', query, (pageOf) =>
        tx.tenant.findMany(pageOf({ OR: anyContaining(query.q, ['name', 'id']) })),
      ),
    );
    return { tenants: rows.map(toTenant), nextCursor };
  }

  async read(id: string): Promise<Static<typeof Tenant>> {
    return toTenant(found(await this.database.asTenant(id, (tx) => tx.tenant.findUnique({ where: { id } })), 'tenant'));
  }

  edit(actor: Actor, wanted: Edits): Promise<Static<typeof Tenant>> {
    return this.changes.commit(actor, (change) => {
      const edits = realEdits<Edits>(change.tenant, wanted);
      change.editTenant(edits);
      if (Object.keys(edits).length) change.record('tenant.updated', change.tenantId, edits);
      return Promise.resolve(toTenant({ ...change.tenant, ...edits }));
    });
  }

  issueAdminKey(id: string): Promise<Static<typeof NewAdminKey>> {
    return this.changes.commit(operatorIn(id), async (change) => {
      const { credential, secret } = await this.credentials.issueAdminKey(change);
      return { id: credential.id, adminKey: secret };
    });
  }

  /** Every row of the tenant goes with it, through the foreign keys. */
  async delete(id: string): Promise<void> {
    await this.database.asOwner(async (tx) => {
      if (!(await tx.tenant.deleteMany({ where: { id } })).count) throw notFound('tenant');
      await recordOperatorEvent(tx, 'tenant.deleted', id);
    });
    await this.wakeups.announce(deletedState(id));
  }
}
