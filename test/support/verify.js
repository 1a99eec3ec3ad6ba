import { createHmac } from 'node:crypto';
import { verifyAgentCardSignature } from '@a2a-js/sdk';
import canonicalize from 'canonicalize';
import { base64url, createLocalJWKSet, flattenedVerify } from 'jose';

/** Verifies a card as served and in the official SDK, with none of the product's code. Returns the key id. */
export async function verifyCard(card, keySet) {
  const keys = typeof keySet === 'function' ? keySet : createLocalJWKSet(keySet);
  const { signatures, ...signed } = card;
  const { protectedHeader } = await flattenedVerify(
    { ...signatures[0], payload: base64url.encode(canonicalize(signed)) },
    keys,
  );
  await verifyAgentCardSignature((kid) => keys({ alg: 'EdDSA', kid }))(card);
  return protectedHeader.kid;
}

export const fleetMac = (secret, body) => `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
