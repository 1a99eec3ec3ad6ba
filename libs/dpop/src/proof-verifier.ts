import { LRUCache } from 'lru-cache';
import { checkTimes, type Claims, readClaims } from './claims.js';
import { decodePart, splitProof } from './compact-jws.js';
import { replayId } from './digests.js';
import { ProofError } from './proof-error.js';
import { ProofKey } from './proof-key.js';
import { isSameTarget, withoutQuery } from './target-uri.js';

const MAX_CACHED_KEYS = 10_000;
const MAX_CACHED_HEADER_BYTES = 8 * 1024 * 1024;

export interface ExpectedProof {
  method: string;
  /** Null leaves `htu` to the caller, who must then compare it with `isSameTarget`. */
  url: string | null;
  /** Milliseconds since 1970. */
  now: number;
  /** The access token that came with the proof: its `accessTokenHash` and its `cnf.jkt`. */
  token?: { hash: string; jkt: string };
  /** True when the sender has shown a client secret instead. */
  fromKnownClient?: boolean;
}

export interface VerifiedProof {
  /** The RFC 7638 thumbprint of the proof's key. */
  jkt: string;
  /** The caller must accept this only once while `issuedAt` is inside the window. */
  replayId: string;
  /** Seconds since 1970; may have a fraction. */
  issuedAt: number;
  htu: string;
}

/** The checks of RFC 9449 section 4.3, cheapest first. Single use is left to the caller. */
export class ProofVerifier {
  private readonly keysByHeader = new LRUCache<string, ProofKey>({
    max: MAX_CACHED_KEYS,
    maxSize: MAX_CACHED_HEADER_BYTES,
    sizeCalculation: (_key, header) => header.length,
  });

  /** @throws {ProofError} and nothing else. */
  verify(proof: string, expected: ExpectedProof): VerifiedProof {
    const [header, payload, signature] = splitProof(proof);
    const cachedKey = this.keysByHeader.get(header);
    const key = cachedKey ?? ProofKey.fromHeader(header);
    const claims = readClaims(payload);

    checkRequest(claims, expected);
    checkTimes(claims, expected.now);
    if (expected.token) checkToken(claims, key, expected.token);

    const signingInput = Buffer.from(proof.slice(0, header.length + 1 + payload.length), 'latin1');
    if (!key.hasSigned(signingInput, decodePart(signature, 'signature'))) {
      throw new ProofError('signature', 'The signature of the DPoP proof does not match its jwk');
    }

    // Anyone can sign with a new key, so only an authenticated sender's may take a place from another.
    if (!cachedKey && (expected.token || expected.fromKnownClient)) this.keysByHeader.set(detached(header), key);
    return { jkt: key.jkt, replayId: replayId(key.jkt, claims.jti), issuedAt: claims.iat, htu: claims.htu };
  }
}

function checkRequest({ htm, htu }: Claims, { method, url }: ExpectedProof): void {
  if (htm !== method) throw new ProofError('method', `The htm claim of the DPoP proof must be ${method}`);
  if (url !== null && !isSameTarget(htu, url)) {
    throw new ProofError('url', `The htu claim of the DPoP proof must be ${withoutQuery(url)}`);
  }
}

function checkToken({ ath }: Claims, key: ProofKey, token: { hash: string; jkt: string }): void {
  if (ath !== token.hash) {
    throw new ProofError('token_hash', 'The ath claim of the DPoP proof must be the SHA-256 hash of the access token');
  }
  if (key.jkt !== token.jkt) {
    throw new ProofError('key_binding', 'The DPoP proof is not signed by the key that the access token is bound to');
  }
}

/** V8 keeps a whole string alive for as long as any slice of it. */
function detached(slice: string): string {
  return Buffer.from(slice, 'latin1').toString('latin1');
}
