import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import {
  isSameTarget,
  PROOF_WINDOW_SECONDS,
  ProofError,
  type ProofFault,
  ProofVerifier,
  type VerifiedProof,
} from '#dpop';
import { Settings } from '../../platform/config/settings.js';
import type { Problem } from '../../platform/errors/problem.js';
import { withoutQuery } from '../../platform/http/plain-path.js';
import { Metrics } from '../../platform/observing/metrics.js';
import { Challenges } from '../challenges.js';
import { ReplayStore } from './replay-store.js';

/** How far replicas' clocks may differ. */
const CLOCK_MARGIN_MS = 10_000;
const PROOF_WINDOW_MS = PROOF_WINDOW_SECONDS * 1000 + CLOCK_MARGIN_MS;

type Refusal = ProofFault | 'missing' | 'replayed' | 'token' | 'epoch';
const TOKEN_FAULTS: Refusal[] = ['token', 'epoch', 'key_binding'];

/** Checks the proof of a request, and spends it. */
@Injectable()
export class Proofs {
  private readonly verifier = new ProofVerifier();
  private readonly refusals;

  constructor(
    private readonly settings: Settings,
    private readonly challenges: Challenges,
    private readonly replays: ReplayStore,
    metrics: Metrics,
  ) {
    this.refusals = metrics.counter('dpop_refusals_total', 'DPoP requests refused', ['reason']);
  }

  /**
   * Call this only once the client is known, by its token or by its secret. With `forwardedMethod` the proof is for a
   * request to another host, and `assertNames` must follow.
   */
  verify(request: IncomingMessage, token?: { hash: string; jkt: string }, forwardedMethod?: string): VerifiedProof {
    const { dpop } = request.headers;
    if (typeof dpop !== 'string')
      throw this.refuse('missing', 'The request has no DPoP header. Send a fresh proof with each request.');
    const method = forwardedMethod ?? request.method ?? '';
    const url = forwardedMethod ? null : this.settings.publicUrl + withoutQuery(request.url ?? '');
    try {
      return this.verifier.verify(dpop, { method, url, now: Date.now(), token, fromKnownClient: true });
    } catch (error) {
      throw error instanceof ProofError ? this.refuse(error.reason, error.message) : error;
    }
  }

  /** The refusal does not show the URL: the sender may be another agent's host, with a proof that was sent to it. */
  assertNames({ htu }: VerifiedProof, url: string): void {
    if (!isSameTarget(htu, url))
      throw this.refuse(
        'url',
        "The htu claim of the DPoP proof must be the agent's public origin and the request's path.",
      );
  }

  /**
   * Returns the replay store's epoch, which goes into new tokens. With a token from an earlier epoch, a proof old
   * enough to have been accepted then may be one that the store has forgotten.
   */
  async spend({ replayId, issuedAt }: VerifiedProof, tokenEpoch?: number): Promise<number> {
    const { first, epoch } = await this.replays.claim(replayId, issuedAt * 1000 + PROOF_WINDOW_MS);
    if (!first) throw this.refuse('replayed', 'The DPoP proof was already used. Make a new one for each request.');
    if (tokenEpoch !== undefined && tokenEpoch !== epoch && issuedAt * 1000 <= epoch + PROOF_WINDOW_MS) {
      throw this.refuse('epoch', 'The access token was issued before a restart. Get a new one.');
    }
    return epoch;
  }

  refuse(reason: Refusal, description: string): Problem {
    this.refusals.inc({ reason });
    return this.challenges.refuse(
      'DPoP',
      TOKEN_FAULTS.includes(reason) ? 'invalid_token' : 'invalid_dpop_proof',
      description,
    );
  }
}
