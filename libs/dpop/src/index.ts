export { PROOF_ALGORITHMS } from './algorithms.js';
export { PROOF_WINDOW_SECONDS } from './claims.js';
export { accessTokenHash } from './digests.js';
export { ProofError, type ProofFault } from './proof-error.js';
export { type ExpectedProof, ProofVerifier, type VerifiedProof } from './proof-verifier.js';
export { isSameTarget } from './target-uri.js';
