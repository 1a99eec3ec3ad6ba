import { createPrivateKey } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Signer } from '#a2a-card';
import { Settings } from '../platform/config/settings.js';
import { Database } from '../platform/database/database.js';
import { found } from '../platform/errors/problem.js';
import { Caches } from '../platform/freshness/caches.js';
import type { TenantState } from '../platform/freshness/tenant-state.js';
import { PreparedAnswer } from '../platform/http/prepared-answer.js';
import { Sealer } from '../platform/sealing/sealer.js';
import { PUBLISHED_STATES } from './key-lifecycle.js';

const KEYRING_BYTES = 1000;
const ED25519 = { kty: 'OKP', crv: 'Ed25519' };

export const keySetPath = (tenantId: string): string => `/t/${tenantId}/.well-known/jwks.json`;

/** What a tenant signs with, and the tenant's own settings that end up in signed bytes. */
export interface Keyring {
  tenantName: string;
  publicExtensions: string[];
  signer: Signer;
  signingSince: Date;
  /** Newest first. */
  fleetSecrets: string[];
  keySet: PreparedAnswer;
}

@Injectable()
export class Keyrings {
  private readonly cache;

  constructor(
    private readonly database: Database,
    private readonly sealer: Sealer,
    private readonly settings: Settings,
    caches: Caches,
  ) {
    this.cache = caches.create<Keyring>(
      'keyrings',
      (ring) => KEYRING_BYTES + ring.keySet.bytes + ring.publicExtensions.join().length,
    );
  }

  of({ id, signingVersion }: TenantState): Keyring | Promise<Keyring> {
    return this.cache.get(id, signingVersion, () => this.load(id));
  }

  private async load(tenantId: string): Promise<Keyring> {
    const include = {
      signingKeys: { where: { state: { in: PUBLISHED_STATES } }, orderBy: { id: 'desc' } },
      fleetSecrets: { orderBy: { expiresAt: { sort: 'desc', nulls: 'first' } } },
    } as const;
    const row = await this.database.asTenant(tenantId, (tx) =>
      tx.tenant.findUnique({ where: { id: tenantId }, include }),
    );
    const { name, publicExtensions, signingKeys, fleetSecrets } = found(row, 'tenant');
    const active = found(
      signingKeys.find(({ state }) => state === 'active'),
      'tenant',
    );

    const d = this.sealer.open(active.sealed ?? '', { table: 'signing_keys', tenantId, id: active.id });
    const privateKey = createPrivateKey({ format: 'jwk', key: { ...ED25519, x: active.publicKey, d } });
    const keys = signingKeys.map(({ id, publicKey }) => ({
      ...ED25519,
      x: publicKey,
      kid: id,
      alg: 'EdDSA',
      use: 'sig',
    }));
    return {
      tenantName: name,
      publicExtensions,
      signer: { kid: active.id, jku: this.settings.publicUrl + keySetPath(tenantId), privateKey },
      signingSince: active.activatedAt ?? active.createdAt,
      fleetSecrets: fleetSecrets.map(({ id, sealed }) =>
        this.sealer.open(sealed, { table: 'fleet_secrets', tenantId, id }),
      ),
      keySet: PreparedAnswer.ofJson({ keys }),
    };
  }
}
