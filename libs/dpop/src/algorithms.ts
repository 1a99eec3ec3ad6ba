import { constants, type SigningOptions } from 'node:crypto';

export const PROOF_ALGORITHMS = ['ES256', 'EdDSA', 'Ed25519', 'RS256', 'PS256'] as const;

export interface Algorithm {
  kty: 'EC' | 'OKP' | 'RSA';
  digest: 'sha256' | null;
  options: SigningOptions;
}

const ED25519: Algorithm = { kty: 'OKP', digest: null, options: {} };

const ALGORITHMS: Record<(typeof PROOF_ALGORITHMS)[number], Algorithm> = {
  ES256: { kty: 'EC', digest: 'sha256', options: { dsaEncoding: 'ieee-p1363' } },
  EdDSA: ED25519,
  Ed25519: ED25519,
  RS256: { kty: 'RSA', digest: 'sha256', options: { padding: constants.RSA_PKCS1_PADDING } },
  PS256: {
    kty: 'RSA',
    digest: 'sha256',
    options: { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: constants.RSA_PSS_SALTLEN_DIGEST },
  },
};

export function findAlgorithm(alg: unknown): Algorithm | undefined {
  const name = PROOF_ALGORITHMS.find((allowed) => allowed === alg);
  return name && ALGORITHMS[name];
}
