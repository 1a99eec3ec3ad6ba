import { decodeProtectedHeader, type FlattenedJWSInput, type ProtectedHeaderParameters } from 'jose';
import { isList, isObject, type JsonObject } from '../json.js';

const MAX_SIGNATURES = 8;

export interface DetachedSignature {
  header: ProtectedHeaderParameters;
  /** The JWS that this signature makes with a base64url payload. */
  over(payload: string): FlattenedJWSInput;
}

export const encodeSegment = (content: string | Buffer): string =>
  (typeof content === 'string' ? Buffer.from(content) : content).toString('base64url');

export const isUnsigned = ({ signatures }: JsonObject): boolean =>
  signatures === undefined || signatures === null || (isList(signatures) && signatures.length === 0);

function parse(entry: unknown): DetachedSignature[] {
  if (!isObject(entry) || typeof entry.protected !== 'string' || typeof entry.signature !== 'string') return [];
  const jws = { protected: entry.protected, signature: entry.signature };
  try {
    return [{ header: decodeProtectedHeader(jws), over: (payload) => ({ ...jws, payload }) }];
  } catch {
    return [];
  }
}

/**
 * The card's well-formed signatures, without those marked `form: "sdk"`. Each of these has a stronger twin,
 * and trusting one would let anybody strip what it does not cover, such as a bearer requirement.
 */
export function trustworthySignatures({ signatures }: JsonObject): DetachedSignature[] {
  const entries = isList(signatures) ? signatures.slice(0, MAX_SIGNATURES) : [];
  return entries.flatMap(parse).filter(({ header }) => header.form !== 'sdk');
}
