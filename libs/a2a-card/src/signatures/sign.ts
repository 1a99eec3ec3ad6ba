import { sign, type KeyObject } from 'node:crypto';
import type { ServedCard } from '../serve/forms.js';
import { canonicalJson } from '../json.js';
import { encodeSegment } from './jws.js';
import { asServedPayload, sdkPayload } from './payloads.js';

export interface Signer {
  kid: string;
  jku: string;
  /** Ed25519. */
  privateKey: KeyObject;
}

export interface CardSignature {
  protected: string;
  signature: string;
}

export type SignedCard = Readonly<ServedCard & { signatures: CardSignature[] }>;

// Lets `serialize` reuse the signed bytes: canonicalising is most of the cost of a large fleet card.
const signedPayloads = new WeakMap<SignedCard, string>();

function signPayload(payload: string, { kid, jku, privateKey }: Signer, form?: 'sdk'): CardSignature {
  // PyJWT and Go know the algorithm only as EdDSA, and the JS SDK insists on `typ`.
  const header = encodeSegment(JSON.stringify({ alg: 'EdDSA', typ: 'JOSE', kid, jku, form }));
  const signature = sign(null, Buffer.from(`${header}.${encodeSegment(payload)}`, 'latin1'), privateKey);
  return { protected: header, signature: signature.toString('base64url') };
}

/** Signs exactly what is served, and also the JS and Python SDKs' payload where that differs. Do not change the result. */
export function signCard(card: ServedCard, signer: Signer): SignedCard {
  const [asServed, forSdk] = [asServedPayload(card), sdkPayload(card)];
  const signatures = [signPayload(asServed, signer)];
  if (forSdk !== asServed) signatures.push(signPayload(forSdk, signer, 'sdk'));
  const signed = Object.freeze({ ...card, signatures });
  signedPayloads.set(signed, asServed);
  return signed;
}

/** The signed bytes with `signatures` appended, so the text does not depend on the order of the card's keys. */
export function serialize(card: SignedCard): string {
  const payload = signedPayloads.get(card) ?? asServedPayload(card);
  return `${payload.slice(0, -1)},"signatures":${canonicalJson(card.signatures)}}`;
}
