import type { JsonWebKey } from 'node:crypto';
import type { Algorithm } from './algorithms.js';
import { decodeBase64url, isJsonObject, type JsonObject } from './compact-jws.js';
import { ProofError } from './proof-error.js';

const PRIVATE_MEMBERS = ['d', 'p', 'q', 'dp', 'dq', 'qi', 'oth', 'k', 'priv'];
const COORDINATE_BYTES = 32;
const MIN_RSA_BITS = 2048;
// The upper bounds limit the work that one proof can demand.
const MAX_RSA_BITS = 8192;
const MAX_EXPONENT_BYTES = 4;

export interface PublicJwk {
  /** Only the members that RFC 7638 hashes, in its order. */
  jwk: JsonWebKey;
  signatureBytes: number;
}

/** Accepts each key in one spelling only, so that a key has one thumbprint. */
export function readPublicJwk(jwk: unknown, kty: Algorithm['kty']): PublicJwk {
  if (!isJsonObject(jwk)) throw keyError('is missing');
  if (PRIVATE_MEMBERS.some((name) => name in jwk)) throw keyError('must not contain a private key');
  if (jwk.kty !== kty) throw keyError(`must have kty ${kty} to match its alg`);
  if (kty === 'RSA') return readRsaKey(jwk);

  const crv = kty === 'EC' ? 'P-256' : 'Ed25519';
  if (jwk.crv !== crv) throw keyError(`must have crv ${crv} to match its alg`);
  const x = readCoordinate(jwk, 'x');
  return {
    jwk: kty === 'EC' ? { crv, kty, x, y: readCoordinate(jwk, 'y') } : { crv, kty, x },
    signatureBytes: 2 * COORDINATE_BYTES,
  };
}

export function keyError(problem: string): ProofError {
  return new ProofError('key', `The jwk of the DPoP proof ${problem}`);
}

function readRsaKey(jwk: JsonObject): PublicJwk {
  const n = readInteger(jwk, 'n');
  const bits = 8 * (n.length - 1) + (32 - Math.clz32(n.readUInt8(0)));
  if (bits < MIN_RSA_BITS || bits > MAX_RSA_BITS) throw keyError(`must have ${MIN_RSA_BITS} to ${MAX_RSA_BITS} bits`);

  const e = readInteger(jwk, 'e');
  const exponent = e.length <= MAX_EXPONENT_BYTES ? e.readUIntBE(0, e.length) : 0;
  if (exponent < 3 || exponent % 2 === 0) throw keyError('must have an odd exponent from 3 to 2^32');
  return { jwk: { e: e.toString('base64url'), kty: 'RSA', n: n.toString('base64url') }, signatureBytes: n.length };
}

function readCoordinate(jwk: JsonObject, name: string): string {
  const bytes = readBytes(jwk, name);
  if (bytes.length !== COORDINATE_BYTES) throw keyError(`must have ${COORDINATE_BYTES} bytes in ${name}`);
  return bytes.toString('base64url');
}

/** RFC 7518 section 2, Base64urlUInt. */
function readInteger(jwk: JsonObject, name: string): Buffer {
  const bytes = readBytes(jwk, name);
  if (!bytes[0]) throw keyError(`must have a positive integer without leading zeros in ${name}`);
  return bytes;
}

function readBytes(jwk: JsonObject, name: string): Buffer {
  const text = jwk[name];
  const bytes = typeof text === 'string' ? decodeBase64url(text) : undefined;
  if (!bytes) throw keyError(`must have unpadded base64url in ${name}`);
  return bytes;
}
