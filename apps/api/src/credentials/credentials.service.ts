import { Injectable } from '@nestjs/common';
import type { Actor, Scope } from '../platform/access/caller.js';
import type { Change } from '../platform/changes/change.js';
import { Changes } from '../platform/changes/changes.js';
import { Database } from '../platform/database/database.js';
import type { Credential, CredentialKind } from '../platform/database/generated/client.js';
import { found, invalidField, Problem } from '../platform/errors/problem.js';
import { type PageQuery, readPageBy } from '../platform/http/paging.js';
import { newId } from '../platform/ids.js';
import { hashOfSecret, newSecret } from './secrets.js';

const MAX_OF_EACH_KIND = 1000;
const KINDS = { api_key: { noun: 'API key', idPrefix: 'key' }, client: { noun: 'client', idPrefix: 'cli' } } as const;

interface Wanted {
  name: string;
  scopes: Scope[];
  expiresAt?: string;
}

export interface Issued {
  credential: Credential;
  secret: string;
}

/** A tenant's API keys and OAuth clients. */
@Injectable()
export class CredentialsService {
  constructor(
    private readonly changes: Changes,
    private readonly database: Database,
  ) {}

  create(actor: Actor, kind: CredentialKind, wanted: Wanted): Promise<Issued> {
    return this.changes.commit(actor, async (change) => {
      if ((await change.tx.credential.count({ where: { tenantId: actor.tenantId, kind } })) >= MAX_OF_EACH_KIND) {
        throw new Problem(
          'limit_reached',
          `A tenant can have ${MAX_OF_EACH_KIND} ${KINDS[kind].noun}s. Delete one first.`,
        );
      }
      return this.issue(change, kind, wanted);
    });
  }

  /** Not held to the limit, so that a tenant that lost its key can always be let back in. */
  issueAdminKey(change: Change): Promise<Issued> {
    return this.issue(change, 'api_key', { name: 'Admin key', scopes: ['tenant:admin'] });
  }

  list({ tenantId }: Actor, kind: CredentialKind, query: PageQuery) {
    return this.database.asTenant(tenantId, (tx) =>
      readPageBy('id', 'asc', query, (pageOf) => tx.credential.findMany(pageOf({ tenantId, kind }))),
    );
  }

  async read({ tenantId }: Actor, kind: CredentialKind, id: string): Promise<Credential> {
    const row = await this.database.asTenant(tenantId, (tx) =>
      tx.credential.findUnique({ where: { tenantId, kind, id } }),
    );
    return found(row, KINDS[kind].noun);
  }

  delete(actor: Actor, kind: CredentialKind, id: string): Promise<void> {
    return this.changes.commit(actor, async (change) => {
      const where = { tenantId: actor.tenantId, kind, id };
      const { name } = found(await change.tx.credential.findUnique({ where }), KINDS[kind].noun);
      await change.tx.credential.deleteMany({ where });
      change.record(`${kind}.deleted`, id, { name });
    });
  }

  private async issue(change: Change, kind: CredentialKind, wanted: Wanted): Promise<Issued> {
    const { tenantId, at } = change;
    const expiresAt = wanted.expiresAt === undefined ? null : new Date(wanted.expiresAt);
    if (expiresAt && expiresAt <= at) throw invalidField('expiresAt', 'must be in the future.');

    const secret = newSecret(kind, tenantId);
    const described = { name: wanted.name, scopes: [...new Set(wanted.scopes)], expiresAt };
    const id = newId(KINDS[kind].idPrefix);
    const credential = await change.tx.credential.create({
      data: { ...described, id, tenantId, kind, secretHash: hashOfSecret(secret), createdAt: at },
    });
    change.record(`${kind}.created`, id, described);
    return { credential, secret };
  }
}
