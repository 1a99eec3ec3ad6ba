import { sign, type KeyObject } from 'node:crypto';
import type { ServedCard } from '../serve/forms.js';
import { canonicalJson } from '../json.js';
import { encodeSegment } from './jws.js';
import { asServedPayload, sdkPayload } from './payloads.js';

export interface Signer {
  kid: string;
  jku: string;
  /** The slug. Nothing in a card says which of its tenant's agents it is, so the signature does. */
  agent?: string;
  /** Ed25519. */
  privateKey: KeyObject;
}

export interface CardSignature {
  protected: string;
  signature: string;
}

export type SignedCard = Readonly<ServedCard & { signatures: CardSignature[] }>;

// Lets `serialize` reuse the signed bytes: canonicalising is most of the cost of signing.
const signedPayloads = new WeakMap<SignedCard, Buffer>();

/** A multiple of three, so that the pieces' base64 joins up. */
const BYTES_A_PIECE = 3 * 2 ** 14;

/** RFC 7515 section 5.1. It is written in pieces, because a fleet card's would take megabytes as each kind of string. */
function signingInput(header: string, payload: Buffer): Buffer {
  const input = Buffer.allocUnsafe(header.length + 1 + Math.ceil((payload.length * 4) / 3));
  let written = input.write(`${header}.`);
  for (let from = 0; from < payload.length; from += BYTES_A_PIECE)
    written += input.write(encodeSegment(payload.subarray(from, from + BYTES_A_PIECE)), written);
  return input;
}

function signPayload(payload: Buffer, { kid, jku, agent, privateKey }: Signer, form?: 'sdk'): CardSignature {
  // PyJWT and Go know the algorithm only as EdDSA, and the JS SDK insists on `typ`.
  const header = encodeSegment(JSON.stringify({ alg: 'EdDSA', typ: 'JOSE', kid, jku, agent, form }));
  const signature = sign(null, signingInput(header, payload), privateKey);
  return { protected: header, signature: signature.toString('base64url') };
}

/** Signs exactly what is served, and also the JS and Python SDKs' payload where that differs. */
export function signaturesOver(asServed: Buffer, forSdk: Buffer, signer: Signer): CardSignature[] {
  const signatures = [signPayload(asServed, signer)];
  if (!forSdk.equals(asServed)) signatures.push(signPayload(forSdk, signer, 'sdk'));
  return signatures;
}

/** The signed bytes with `signatures` appended, so the text does not depend on the order of the card's keys. */
export const withSignatures = (asServed: Buffer, signatures: CardSignature[]): Buffer =>
  Buffer.concat([asServed.subarray(0, -1), Buffer.from(`,"signatures":${canonicalJson(signatures)}}`)]);

/** Do not change the result. */
export function signCard(card: ServedCard, signer: Signer): SignedCard {
  const asServed = Buffer.from(asServedPayload(card));
  const signatures = signaturesOver(asServed, Buffer.from(sdkPayload(card)), signer);
  const signed = Object.freeze({ ...card, signatures });
  signedPayloads.set(signed, asServed);
  return signed;
}

export const serialize = (card: SignedCard): string =>
  withSignatures(signedPayloads.get(card) ?? Buffer.from(asServedPayload(card)), card.signatures).toString();
