import { createPublicKey, type KeyObject } from 'node:crypto';
import { exportJWK, type JWK } from 'jose';
import { CardRefusal } from '../findings.js';
import { isList, isObject, withoutUndefined, type JsonObject } from '../json.js';

export interface PinnedKey {
  id: string;
  jwk: JWK;
}

const PRIVATE_MEMBERS = ['d', 'p', 'q', 'dp', 'dq', 'qi', 'oth', 'priv'];
const RSA_BITS = { min: 2048, max: 8192 };

/** The `alg` values that a key may be used with. RFC 9864 gives EdDSA on this curve a second name. */
export function algorithmsOf({ kty, crv }: JWK | JsonObject): string[] {
  if (kty === 'RSA') return ['RS256'];
  if (kty === 'EC' && crv === 'P-256') return ['ES256'];
  return kty === 'OKP' && crv === 'Ed25519' ? ['EdDSA', 'Ed25519'] : [];
}

const refusal = (path: string, message: string) => new CardRefusal([{ path, message }]);

function checkMembers(jwk: JsonObject): void {
  if (jwk.kty === 'oct')
    throw refusal('jwk.kty', 'A symmetric key cannot prove who signed. Send the public half of a key pair.');
  const secret = PRIVATE_MEMBERS.find((member) => member in jwk);
  if (secret)
    throw refusal(`jwk.${secret}`, 'This is a private key. Replace the key pair, and send only the public half.');
  if ('keys' in jwk) throw refusal('jwk.keys', 'This is a key set. Pin its keys one at a time.');
  const algorithms = algorithmsOf(jwk);
  if (algorithms.length === 0)
    throw refusal('jwk.kty', 'This type of key is unsupported. Use P-256 (ES256), RSA (RS256) or Ed25519 (EdDSA).');
  if (jwk.alg !== undefined && !algorithms.some((alg) => alg === jwk.alg)) {
    throw refusal('jwk.alg', `This algorithm is unsupported for the key. Use ${algorithms.join(' or ')}.`);
  }
  if ((jwk.use ?? 'sig') !== 'sig' || (isList(jwk.key_ops) && !jwk.key_ops.includes('verify'))) {
    throw refusal('jwk.use', 'The key is marked for another purpose. Send a key that verifies signatures.');
  }
  if (jwk.kid !== undefined && (typeof jwk.kid !== 'string' || !/^\P{C}{1,512}$/u.test(jwk.kid))) {
    throw refusal('jwk.kid', 'Write the key id as printable text of at most 512 characters, or leave it out.');
  }
}

function importKey(jwk: JsonObject): KeyObject {
  try {
    return createPublicKey({ key: jwk, format: 'jwk' });
  } catch {
    throw refusal('jwk', 'The key is incomplete or damaged. Export it again as a JWK.');
  }
}

function checkRsaStrength(key: KeyObject): void {
  const { modulusLength = 0, publicExponent = 0n } = key.asymmetricKeyDetails ?? {};
  if (modulusLength < RSA_BITS.min || modulusLength > RSA_BITS.max) {
    throw refusal('jwk.n', `The RSA key has ${modulusLength} bits. Use one of ${RSA_BITS.min} to ${RSA_BITS.max}.`);
  }
  if (publicExponent < 3n || publicExponent % 2n === 0n || publicExponent >= 2n ** 32n) {
    throw refusal('jwk.e', 'The RSA exponent is unsafe. Use a key with the exponent 65537.');
  }
}

/** The public key and its `kid`, and nothing else that was sent. Rejects with a `CardRefusal`. */
export async function checkPinnedKey(jwk: unknown): Promise<JWK> {
  if (!isObject(jwk)) throw refusal('jwk', 'Send the public key as a JWK, which is a JSON object.');
  checkMembers(jwk);
  const key = importKey(jwk);
  if (jwk.kty === 'RSA') checkRsaStrength(key);
  return withoutUndefined({ ...(await exportJWK(key)), kid: jwk.kid as string | undefined });
}
