import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const GCM = { authTagLength: 16 };
const NONCE_BYTES = 12;

export const SEALED_TABLES = [
  'token_keys',
  'signing_keys',
  'fleet_secrets',
  'sources',
  'proposals',
  'webhooks',
] as const;

/** The row that a secret belongs to. A sealed value that is copied to any other row does not open. */
export interface Row {
  /** A `cursor` is held by a client, and not stored. */
  table: (typeof SEALED_TABLES)[number] | 'cursor';
  id: string;
  tenantId?: string | null;
}

export class SealError extends Error {}

const fingerprintOf = (key: Buffer): string =>
  createHmac('sha256', key).update('fleetcard master key').digest('hex').slice(0, 12);

const bindingOf = ({ table, tenantId, id }: Row): Buffer => Buffer.from(`${table}/${tenantId ?? ''}/${id}`);

/** Encrypts secrets at rest, as `<master key fingerprint>.<nonce>.<ciphertext>.<tag>`. */
export class Sealer {
  readonly fingerprint: string;
  private readonly keys: Map<string, Buffer>;

  constructor(
    private readonly masterKey: Buffer,
    fallbacks: Buffer[],
  ) {
    this.fingerprint = fingerprintOf(masterKey);
    this.keys = new Map([masterKey, ...fallbacks].map((key) => [fingerprintOf(key), key]));
  }

  canOpen(fingerprint: string): boolean {
    return this.keys.has(fingerprint);
  }

  seal(secret: string, row: Row): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.masterKey, nonce, GCM).setAAD(bindingOf(row));
    const ciphertext = Buffer.concat([cipher.update(secret), cipher.final()]);
    const parts = [nonce, ciphertext, cipher.getAuthTag()].map((part) => part.toString('base64url'));
    return [this.fingerprint, ...parts].join('.');
  }

  open(sealed: string, row: Row): string {
    const [fingerprint = '', ...parts] = sealed.split('.');
    const [nonce, ciphertext, tag] = parts.map((part) => Buffer.from(part, 'base64url'));
    const key = this.keys.get(fingerprint);
    const where = `The secret in ${row.table} ${row.id}`;
    if (!key || !nonce || !ciphertext || !tag)
      throw new SealError(`${where} was not sealed with a configured master key.`);
    try {
      const decipher = createDecipheriv(CIPHER, key, nonce, GCM).setAAD(bindingOf(row)).setAuthTag(tag);
      return Buffer.concat([decipher.update(ciphertext), decipher.final()]).toString();
    } catch (cause) {
      throw new SealError(`${where} was altered, or belongs to another row.`, { cause });
    }
  }
}
