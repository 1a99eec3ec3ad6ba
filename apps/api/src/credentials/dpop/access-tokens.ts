import { randomUUID, sign } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { createLocalJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { LRUCache } from 'lru-cache';
import { accessTokenHash } from '#dpop';
import type { Caller, Scope } from '../../platform/access/caller.js';
import { Settings } from '../../platform/config/settings.js';
import { Proofs } from './proofs.js';
import { TokenKeys } from './token-keys.js';

export const TOKEN_SECONDS = 15 * 60;
const REMEMBERED_TOKENS = 20_000;
const EXPIRED = 'The access token has expired. Get a new one.';

const encodePart = (value: object): string => Buffer.from(JSON.stringify(value)).toString('base64url');

interface Claims {
  client_id: string;
  tenantId: string;
  scope: string;
  cnf: { jkt: string };
  epoch: number;
  exp: number;
}

export interface VerifiedToken {
  caller: Caller;
  hash: string;
  jkt: string;
  epoch: number;
  expiresAt: number;
}

/** RFC 9068 access tokens, bound to a key by `cnf.jkt`. Each is verified once and then remembered. */
@Injectable()
export class AccessTokens {
  private readonly verified = new LRUCache<string, VerifiedToken>({ max: REMEMBERED_TOKENS });
  private publicKeys?: JWTVerifyGetKey;

  constructor(
    private readonly settings: Settings,
    private readonly keys: TokenKeys,
    private readonly proofs: Proofs,
  ) {}

  issue({ id, tenantId, scopes }: Caller, jkt: string, epoch: number): string {
    const { publicUrl } = this.settings;
    const iat = Math.floor(Date.now() / 1000);
    const claims: Claims = {
      client_id: id,
      tenantId,
      scope: scopes.join(' '),
      cnf: { jkt },
      epoch,
      exp: iat + TOKEN_SECONDS,
    };
    const header = encodePart({ alg: 'ES256', typ: 'at+jwt', kid: this.keys.kid });
    const signed = `${header}.${encodePart({ iss: publicUrl, aud: publicUrl, sub: id, iat, jti: randomUUID(), ...claims })}`;
    // jose signs through WebCrypto, whose trip to the thread pool costs more than the signature.
    const signature = sign('sha256', Buffer.from(signed), { key: this.keys.privateKey, dsaEncoding: 'ieee-p1363' });
    return `${signed}.${signature.toString('base64url')}`;
  }

  verify(token: string): VerifiedToken | Promise<VerifiedToken> {
    const known = this.verified.get(token);
    if (!known) return this.verifyNew(token);
    if (known.expiresAt <= Date.now()) throw this.proofs.refuse('token', EXPIRED);
    return known;
  }

  private async verifyNew(token: string): Promise<VerifiedToken> {
    const { publicUrl } = this.settings;
    const expected = { issuer: publicUrl, audience: publicUrl, typ: 'at+jwt', algorithms: ['ES256'] };
    this.publicKeys ??= createLocalJWKSet(this.keys.keySet);
    const { payload } = await jwtVerify<Claims>(token, this.publicKeys, expected).catch((error: unknown) => {
      const reason = 'The access token was not issued by this server. An API key goes under the Bearer scheme.';
      throw this.proofs.refuse('token', error instanceof errors.JWTExpired ? EXPIRED : reason);
    });
    const verified = {
      caller: { id: payload.client_id, tenantId: payload.tenantId, scopes: payload.scope.split(' ') as Scope[] },
      hash: accessTokenHash(token),
      jkt: payload.cnf.jkt,
      epoch: payload.epoch,
      expiresAt: payload.exp * 1000,
    };
    this.verified.set(token, verified);
    return verified;
  }
}
