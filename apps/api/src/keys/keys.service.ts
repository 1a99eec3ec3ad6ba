import { Injectable } from '@nestjs/common';
import type { Actor } from '../platform/access/caller.js';
import type { Change } from '../platform/changes/change.js';
import { Changes } from '../platform/changes/changes.js';
import { Database, type Transaction } from '../platform/database/database.js';
import type { SigningKey } from '../platform/database/generated/client.js';
import { found } from '../platform/errors/problem.js';
import { type PageQuery, readPageBy } from '../platform/http/paging.js';
import { FleetSecrets } from './fleet-secrets.js';
import { KeyLifecycle } from './key-lifecycle.js';

const findKey = async (tx: Transaction, tenantId: string, id: string): Promise<SigningKey> =>
  found(await tx.signingKey.findUnique({ where: { tenantId, id } }), 'signing key');

@Injectable()
export class KeysService {
  constructor(
    private readonly changes: Changes,
    private readonly database: Database,
    private readonly lifecycle: KeyLifecycle,
    private readonly fleetSecrets: FleetSecrets,
  ) {}

  /** Gives a new tenant its first key, and returns its fleet secret. */
  async equip(change: Change): Promise<string> {
    await this.lifecycle.activateNext(change);
    return (await this.fleetSecrets.rotate(change, true)).fleetSecret;
  }

  list({ tenantId }: Actor, query: PageQuery) {
    return this.database.asTenant(tenantId, (tx) =>
      readPageBy('id', 'desc', query, (pageOf) => tx.signingKey.findMany(pageOf({ tenantId }))),
    );
  }

  read({ tenantId }: Actor, id: string): Promise<SigningKey> {
    return this.database.asTenant(tenantId, (tx) => findKey(tx, tenantId, id));
  }

  rotate(actor: Actor, immediate = false): Promise<SigningKey> {
    return this.changes.commit(actor, (change) => this.lifecycle.rotate(change, immediate));
  }

  revoke(actor: Actor, id: string): Promise<SigningKey> {
    return this.changes.commit(actor, async (change) =>
      this.lifecycle.withdraw(change, await findKey(change.tx, actor.tenantId, id), 'revoked'),
    );
  }

  rotateFleetSecret(actor: Actor, immediate = false) {
    return this.changes.commit(actor, (change) => this.fleetSecrets.rotate(change, immediate));
  }
}
