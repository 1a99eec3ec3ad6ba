import { decodeJsonPart } from './compact-jws.js';
import { ProofError } from './proof-error.js';

/** How far `iat` may be from the server's clock, either way. */
export const PROOF_WINDOW_SECONDS = 60;

const MAX_JTI_LENGTH = 256;

export interface Claims {
  jti: string;
  htm: string;
  htu: string;
  iat: number;
  ath: unknown;
  exp?: number;
  nbf?: number;
}

export function readClaims(encodedPayload: string): Claims {
  const { jti, htm, htu, iat, ath, exp, nbf } = decodeJsonPart(encodedPayload, 'payload');
  if (typeof jti !== 'string' || jti === '' || jti.length > MAX_JTI_LENGTH) {
    throw claimError('jti', `a string of 1 to ${MAX_JTI_LENGTH} characters`);
  }
  if (typeof htm !== 'string') throw claimError('htm', 'a string');
  if (typeof htu !== 'string') throw claimError('htu', 'a string');
  return {
    jti,
    htm,
    htu,
    iat: readTime('iat', iat),
    ath,
    exp: exp === undefined ? undefined : readTime('exp', exp),
    nbf: nbf === undefined ? undefined : readTime('nbf', nbf),
  };
}

/** A proof needs neither `exp` nor `nbf`, but RFC 7519 makes them binding when present. They get the same leeway. */
export function checkTimes({ iat, exp, nbf }: Claims, nowMs: number): void {
  const now = nowMs / 1000;
  if (!(Math.abs(iat - now) <= PROOF_WINDOW_SECONDS)) throw clockError('was issued at', iat, now);
  if (exp !== undefined && now - exp > PROOF_WINDOW_SECONDS) throw clockError('expired at', exp, now);
  if (nbf !== undefined && nbf - now > PROOF_WINDOW_SECONDS) throw clockError('is not valid before', nbf, now);
}

function readTime(name: string, value: unknown): number {
  if (typeof value !== 'number' || !Number.isFinite(value)) throw claimError(name, 'a number of seconds since 1970');
  return value;
}

function claimError(name: string, requirement: string): ProofError {
  return new ProofError('claims', `The ${name} claim of the DPoP proof must be ${requirement}`);
}

function clockError(event: string, claimed: number, now: number): ProofError {
  return new ProofError(
    'clock',
    `The DPoP proof ${event} ${describeTime(claimed)} but the server time is ${describeTime(now)}; ` +
      `at most ${PROOF_WINDOW_SECONDS} seconds of difference are allowed`,
  );
}

function describeTime(seconds: number): string {
  const date = new Date(seconds * 1000);
  return Number.isNaN(date.getTime()) ? String(seconds) : `${date.toISOString()} (${Math.floor(seconds)})`;
}
