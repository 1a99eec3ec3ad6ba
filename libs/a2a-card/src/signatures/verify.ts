import { base64url, createLocalJWKSet, errors, flattenedVerify, type JSONWebKeySet } from 'jose';
import { quote } from '../findings.js';
import { isObject } from '../json.js';
import { isUnsigned, trustworthySignatures } from './jws.js';
import { asServedPayload } from './payloads.js';

function reasonFor(error: unknown, kid: string): string {
  if (error instanceof errors.JWKSNoMatchingKey) {
    return `The key set has no key ${quote(kid)}: it was revoked or retired, or is another tenant's.`;
  }
  if (error instanceof errors.JWSSignatureVerificationFailed)
    return `The card was changed after key ${quote(kid)} signed it.`;
  return `The signature by key ${quote(kid)} cannot be checked: ${error instanceof Error ? error.message : 'unknown error'}.`;
}

/** Checks that a key of the set signed exactly this card, and for which agent. The signature's `jku` is never followed. */
export async function verifyCard(card: unknown, jwks: JSONWebKeySet): Promise<{ kid: string; agent?: string }> {
  if (!isObject(card)) throw new Error('A card is a JSON object, and this is not one.');
  if (isUnsigned(card)) throw new Error('The card is not signed.');
  const keys = createLocalJWKSet(jwks);
  const payload = base64url.encode(asServedPayload(card));
  const reasons = new Set<string>();
  for (const signature of trustworthySignatures(card)) {
    const { kid, agent } = signature.header;
    if (typeof kid !== 'string') continue;
    try {
      await flattenedVerify(signature.over(payload), keys, { algorithms: ['EdDSA'] });
      return typeof agent === 'string' ? { kid, agent } : { kid };
    } catch (error) {
      reasons.add(reasonFor(error, kid));
    }
  }
  throw new Error([...reasons].join(' ') || 'The card has no well-formed signature that covers all of it.');
}
