import { timingSafeEqual } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { type Caller, OPERATOR } from '../platform/access/caller.js';
import { RootSecrets } from '../platform/config/root-secrets.js';
import { Challenges } from './challenges.js';
import { CredentialIndex } from './credential-index.js';
import { hashOfSecret } from './secrets.js';

const LOOKS_LIKE_JWT = /^eyJ[\w-]+\.[\w-]+\.[\w-]+$/;

/** Checks what arrives under the Bearer scheme: a tenant's API key or the operator key. */
@Injectable()
export class ApiKeys {
  private readonly operatorHash: Buffer;

  constructor(
    private readonly index: CredentialIndex,
    private readonly challenges: Challenges,
    { operatorKey }: RootSecrets,
  ) {
    this.operatorHash = Buffer.from(hashOfSecret(operatorKey));
  }

  async identify(key: string): Promise<Caller> {
    const credential = await this.index.bySecret('api_key', key);
    if (credential && credential.expiresAt > Date.now()) return credential;
    if (timingSafeEqual(Buffer.from(hashOfSecret(key)), this.operatorHash)) return OPERATOR;

    let reason = 'The API key is wrong, or was deleted.';
    if (credential) reason = `The API key expired at ${new Date(credential.expiresAt).toISOString()}.`;
    else if (LOOKS_LIKE_JWT.test(key))
      reason = 'Access tokens are DPoP-bound. Send this one under the DPoP scheme with a proof, not as Bearer.';
    throw this.challenges.refuse('Bearer', 'invalid_token', reason);
  }
}
