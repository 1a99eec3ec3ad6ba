import { Injectable } from '@nestjs/common';
import type { Caller, Scope } from '../platform/access/caller.js';
import { Database } from '../platform/database/database.js';
import type { CredentialKind } from '../platform/database/generated/enums.js';
import { Problem } from '../platform/errors/problem.js';
import { Caches } from '../platform/freshness/caches.js';
import { TenantDirectory } from '../platform/freshness/tenant-directory.js';
import { hashOfSecret, tenantOfSecret } from './secrets.js';

const BYTES_PER_KEY = 200;

export interface KnownCredential extends Caller {
  kind: CredentialKind;
  scopes: Scope[];
  expiresAt: number;
}

/** Each tenant's credentials in memory, by id and by the hash of their secret. */
@Injectable()
export class CredentialIndex {
  private readonly cache;

  constructor(
    private readonly directory: TenantDirectory,
    private readonly database: Database,
    caches: Caches,
  ) {
    this.cache = caches.create<Map<string, KnownCredential>>('credentials', (known) => known.size * BYTES_PER_KEY);
  }

  async bySecret(kind: CredentialKind, secret: string): Promise<KnownCredential | undefined> {
    const tenantId = tenantOfSecret(secret);
    const credential = tenantId === undefined ? undefined : await this.find(tenantId, hashOfSecret(secret));
    return credential?.kind === kind ? credential : undefined;
  }

  /** Only the holder of a real credential learns that its tenant is suspended. */
  async find(tenantId: string, idOrHash: string): Promise<KnownCredential | undefined> {
    const tenant = this.directory.find(tenantId);
    if (!tenant) return undefined;
    const credential = (await this.cache.get(tenant.id, tenant.credentialsVersion, () => this.load(tenant.id))).get(
      idOrHash,
    );
    if (credential && tenant.status === 'suspended') {
      throw new Problem('tenant_suspended', 'This tenant is suspended. Ask the operator to resume it.');
    }
    return credential;
  }

  private async load(tenantId: string): Promise<Map<string, KnownCredential>> {
    const rows = await this.database.asTenant(tenantId, (tx) =>
      tx.credential.findMany({ where: { tenantId }, omit: { name: true, createdAt: true, tenantId: true } }),
    );
    const known = new Map<string, KnownCredential>();
    for (const { id, kind, scopes, secretHash, expiresAt } of rows) {
      const credential = { id, tenantId, kind, scopes: scopes as Scope[], expiresAt: expiresAt?.getTime() ?? Infinity };
      known.set(id, credential).set(secretHash, credential);
    }
    return known;
  }
}
