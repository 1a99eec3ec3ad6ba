import { isUtf8 } from 'node:buffer';
import { ProofError } from './proof-error.js';

/** Leaves room for an 8192-bit RSA key, its signature and a long URL. */
const MAX_PROOF_LENGTH = 8192;

export type JsonObject = Record<string, unknown>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function splitProof(proof: string): [header: string, payload: string, signature: string] {
  if (proof.includes(',')) throw new ProofError('multiple', 'Send exactly one DPoP header');
  if (proof.length > MAX_PROOF_LENGTH) {
    throw new ProofError('malformed', `The DPoP proof is longer than ${MAX_PROOF_LENGTH} characters`);
  }
  const parts = proof.split('.', 4);
  if (parts.length !== 3) throw new ProofError('malformed', 'The DPoP proof must be a signed JWT of three parts');
  return parts as [string, string, string];
}

/** Node's decoder forgives padding, stray characters and spare bits. Only the one canonical spelling passes here. */
export function decodeBase64url(text: string): Buffer | undefined {
  const bytes = Buffer.from(text, 'base64url');
  return bytes.toString('base64url') === text ? bytes : undefined;
}

export function decodePart(text: string, name: string): Buffer {
  const bytes = decodeBase64url(text);
  if (!bytes) throw new ProofError('malformed', `The ${name} of the DPoP proof is not unpadded base64url`);
  return bytes;
}

export function decodeJsonPart(text: string, name: string): JsonObject {
  const value = parseJson(decodePart(text, name));
  if (!isJsonObject(value)) throw new ProofError('malformed', `The ${name} of the DPoP proof is not a JSON object`);
  return value;
}

function parseJson(bytes: Buffer): unknown {
  try {
    return isUtf8(bytes) ? JSON.parse(bytes.toString()) : undefined;
  } catch {
    return undefined;
  }
}
