import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { type Access, allowsAnonymous, type Caller, hasScope, scopeNeededFor } from '../platform/access/caller.js';
import { Problem } from '../platform/errors/problem.js';
import { ClientAddresses } from '../platform/limits/client-addresses.js';
import { RateLimits } from '../platform/limits/rate-limits.js';
import { ApiKeys } from './api-keys.js';
import { Challenges, type Scheme } from './challenges.js';
import { CredentialIndex } from './credential-index.js';
import { AccessTokens } from './dpop/access-tokens.js';
import { Proofs } from './dpop/proofs.js';

const DPOP_SCHEME = /^DPoP +/i;
const BEARER_SCHEME = /^Bearer +/i;

/** A request that arrived at another host, and whose proof names that request. */
interface Forwarded {
  method: string;
  /** Undefined when this client may not know of the target. The route must then refuse it. */
  urlFor(client: Caller): Promise<string | undefined>;
}

type Identify = (request: IncomingMessage, forwarded?: Forwarded) => Promise<Caller>;

export const schemeOf = ({ headers }: IncomingMessage): Scheme =>
  DPOP_SCHEME.test(headers.authorization ?? '') ? 'DPoP' : 'Bearer';

/** Decides who is calling and whether they may, for Nest's routes and the listener's alike. */
@Injectable()
export class Gatekeeper {
  constructor(
    private readonly apiKeys: ApiKeys,
    private readonly tokens: AccessTokens,
    private readonly proofs: Proofs,
    private readonly index: CredentialIndex,
    private readonly challenges: Challenges,
    private readonly limits: RateLimits,
    private readonly addresses: ClientAddresses,
  ) {}

  /** Undefined means an anonymous caller on a route that allows one. A bad credential is never treated as none. */
  admit(request: IncomingMessage, access: Access, identify = this.identify): Promise<Caller> | undefined {
    if (access === 'public' || access === 'gateway') return undefined;
    if (request.headers.authorization !== undefined) return this.admitCredential(request, access, identify);
    if (allowsAnonymous(access)) return undefined;
    throw this.challenges.credentialRequired();
  }

  /** Failures count against the address, and successes against the credential, so neither can block the other. */
  async login<T extends Caller>(
    request: IncomingMessage,
    identify: (request: IncomingMessage) => Promise<T>,
  ): Promise<T> {
    let caller;
    try {
      caller = await identify(request);
    } catch (error) {
      if (error instanceof Problem && error.status < 500)
        await this.limits.failedLogins.take(this.addresses.of(request));
      throw error;
    }
    await this.limits.credential.take(caller.id);
    return caller;
  }

  readonly identify: Identify = (request, forwarded) => {
    const { authorization = '' } = request.headers;
    const dpop = DPOP_SCHEME.exec(authorization);
    if (dpop) return this.identifyClient(request, authorization.slice(dpop[0].length), forwarded);
    const bearer = BEARER_SCHEME.exec(authorization);
    if (bearer) return this.apiKeys.identify(authorization.slice(bearer[0].length));
    throw this.challenges.credentialRequired();
  };

  private async admitCredential(request: IncomingMessage, access: Access, identify: Identify): Promise<Caller> {
    const caller = await this.login(request, identify);
    const scope = scopeNeededFor(access);
    if (!scope || hasScope(caller, scope)) return caller;
    throw this.challenges.insufficientScope(schemeOf(request), scope);
  }

  private async identifyClient(request: IncomingMessage, accessToken: string, forwarded?: Forwarded): Promise<Caller> {
    const token = await this.tokens.verify(accessToken);
    const { caller } = token;
    if (!(await this.index.find(caller.tenantId, caller.id))) {
      throw this.proofs.refuse('token', 'The client that this access token was issued to has been deleted.');
    }
    const proof = this.proofs.verify(request, token, forwarded?.method);
    await this.proofs.spend(proof, token.epoch);
    const url = forwarded && (await forwarded.urlFor(caller));
    if (url !== undefined) this.proofs.assertNames(proof, url);
    return caller;
  }
}
