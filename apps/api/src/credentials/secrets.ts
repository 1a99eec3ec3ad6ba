import { hash, randomBytes } from 'node:crypto';
import type { CredentialKind } from '../platform/database/generated/enums.js';

const PREFIX = { api_key: 'fck', client: 'fcs' } satisfies Record<CredentialKind, string>;
const SECRET = /^fc[ks]_([0-9A-Z]{26})_[\w-]{43}$/;

/** A secret names its tenant, so that a wrong one is refused from memory without a search of all tenants. */
export const newSecret = (kind: CredentialKind, tenantId: string): string =>
  `${PREFIX[kind]}_${tenantId.replace('ten_', '')}_${randomBytes(32).toString('base64url')}`;

export function tenantOfSecret(secret: string): string | undefined {
  const ulid = SECRET.exec(secret)?.[1];
  return ulid && `ten_${ulid}`;
}

/** Secrets hold 256 random bits, so a slow hash would add nothing. */
export const hashOfSecret = (secret: string): string => hash('sha256', secret, 'base64url');
