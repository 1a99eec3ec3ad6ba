import { createPublicKey, verify, type VerifyKeyObjectInput } from 'node:crypto';
import { type Algorithm, findAlgorithm, PROOF_ALGORITHMS } from './algorithms.js';
import { decodeJsonPart } from './compact-jws.js';
import { thumbprint } from './digests.js';
import { ProofError } from './proof-error.js';
import { keyError, type PublicJwk, readPublicJwk } from './public-jwk.js';

/** RFC 7515 section 4.1.9: `typ` is a media type, so its case and an `application/` prefix do not matter. */
const PROOF_TYPE = /^(application\/)?dpop\+jwt$/i;

/** All that a proof's header decides. The key is imported on first use, after every cheaper check has passed. */
export class ProofKey {
  readonly jkt: string;
  private imported?: VerifyKeyObjectInput;

  static fromHeader(encodedHeader: string): ProofKey {
    const header = decodeJsonPart(encodedHeader, 'header');
    if (typeof header.typ !== 'string' || !PROOF_TYPE.test(header.typ)) {
      throw new ProofError('header', 'The typ of the DPoP proof must be dpop+jwt');
    }
    // RFC 7515 section 4.1.11: a critical extension must be understood, and none is.
    if ('crit' in header) throw new ProofError('header', 'The DPoP proof must not have a crit header');
    const algorithm = findAlgorithm(header.alg);
    if (!algorithm) {
      throw new ProofError('algorithm', `The alg of the DPoP proof must be one of ${PROOF_ALGORITHMS.join(', ')}`);
    }
    return new ProofKey(algorithm, readPublicJwk(header.jwk, algorithm.kty));
  }

  private constructor(
    private readonly algorithm: Algorithm,
    private readonly publicKey: PublicJwk,
  ) {
    this.jkt = thumbprint(publicKey.jwk);
  }

  hasSigned(signingInput: Buffer, signature: Buffer): boolean {
    if (signature.length !== this.publicKey.signatureBytes) return false;
    try {
      this.imported ??= { ...this.algorithm.options, key: createPublicKey({ key: this.publicKey.jwk, format: 'jwk' }) };
      return verify(this.algorithm.digest, signingInput, this.imported, signature);
    } catch {
      throw keyError('is not a valid public key');
    }
  }
}
