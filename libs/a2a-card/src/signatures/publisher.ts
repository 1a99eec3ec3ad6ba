import { flattenedVerify } from 'jose';
import { diffCards } from '../diff.js';
import { CardRefusal, Report } from '../findings.js';
import { isObject, nonEmpty, type JsonObject } from '../json.js';
import { Field } from '../read/field.js';
import { readCard } from '../read/read-card.js';
import { screen } from '../read/screen.js';
import { unwrap } from '../read/unwrap.js';
import { encodeSegment, isUnsigned, trustworthySignatures, type DetachedSignature } from './jws.js';
import { asServedPayload, sdkPayload, specificationPayload } from './payloads.js';
import { algorithmsOf, type PinnedKey } from './pinned-key.js';

export type PayloadForm = 'as-served' | 'specification' | 'sdk';

type Unverified = { status: 'unsigned' } | { status: 'invalid'; reason: string };
type Verified = { status: 'verified'; keyId: string; form: PayloadForm };

export type PublisherSignature = Unverified | Verified;

/** With the protected header of the signature that verified, and the JSON that it covers. */
export type SignatureCheck = Unverified | (Verified & { header: DetachedSignature['header']; payload: string });

interface Attempt {
  signature: DetachedSignature;
  key: PinnedKey;
}

const PAYLOADS: [PayloadForm, (card: JsonObject) => string][] = [
  ['as-served', asServedPayload],
  ['specification', specificationPayload],
  ['sdk', sdkPayload],
];
const MAX_ATTEMPTS = 64;
const MAX_PATHS_NAMED = 5;

const invalid = (reason: string): Unverified => ({ status: 'invalid', reason });

/** A `kid` only narrows the search among pinned keys. Keys and key URLs in the card are never used. */
function attemptsFor(signature: DetachedSignature, keys: readonly PinnedKey[]): Attempt[] {
  const { alg = '', kid } = signature.header;
  const suitable = keys.filter(({ jwk }) => algorithmsOf(jwk).includes(alg));
  const named = suitable.filter(({ jwk }) => kid !== undefined && jwk.kid === kid);
  return (nonEmpty(named) ?? suitable).map((key) => ({ signature, key }));
}

async function signerOf(payload: string, attempts: Attempt[]): Promise<Attempt | undefined> {
  const encoded = encodeSegment(payload);
  for (const { signature, key } of attempts) {
    // jose freezes a JWK that it is given, so it gets a copy.
    const isValid = await flattenedVerify(signature.over(encoded), { ...key.jwk }).then(
      () => true,
      () => false,
    );
    if (isValid) return { signature, key };
  }
  return undefined;
}

/** A partial payload vouches for the card only if reading the payload alone gives the card that would be served. */
function uncoveredPaths(card: JsonObject, payload: string): string[] {
  try {
    return diffCards(readCard(payload).stored, readCard(card).stored).map(({ path }) => path);
  } catch (error) {
    if (error instanceof CardRefusal) return error.errors.map(({ path }) => path);
    throw error;
  }
}

async function check(card: JsonObject, keys: readonly PinnedKey[], keyNoun: string): Promise<SignatureCheck> {
  const signatures = trustworthySignatures(card);
  if (signatures.length === 0) return invalid('No signature is a well-formed JWS over the whole card.');
  if (keys.length === 0) return invalid('The tenant has pinned no publisher keys.');
  const attempts = signatures.flatMap((signature) => attemptsFor(signature, keys));
  if (attempts.length === 0) return invalid(`No ${keyNoun} suits the algorithm of a signature.`);

  const tried = new Set<string>();
  let reason = `No ${keyNoun} signed this card: it was changed after signing, or signed with another key.`;
  if (attempts.length > MAX_ATTEMPTS)
    reason += ` Only ${MAX_ATTEMPTS} keys were tried; pin the key with the signature's kid.`;
  for (const [form, payloadOf] of PAYLOADS) {
    const payload = payloadOf(card);
    if (tried.has(payload)) continue;
    tried.add(payload);
    const signer = await signerOf(payload, attempts.slice(0, MAX_ATTEMPTS));
    if (!signer) continue;
    const uncovered = form === 'as-served' ? [] : uncoveredPaths(card, payload);
    if (uncovered.length === 0)
      return { status: 'verified', keyId: signer.key.id, form, header: signer.signature.header, payload };
    const paths = uncovered.slice(0, MAX_PATHS_NAMED).join(', ');
    reason = `The signature is in the ${form} form, which does not cover ${paths}. Sign the RFC 8785 bytes of the whole card.`;
  }
  return invalid(reason);
}

/** Finds a signature by one of the keys, in any payload form. `keyNoun` is what reasons call such a key. Never rejects. */
export async function checkSignature(
  card: unknown,
  keys: readonly PinnedKey[],
  keyNoun: string,
): Promise<SignatureCheck> {
  if (!isObject(card) || isUnsigned(card)) return { status: 'unsigned' };
  const report = new Report();
  screen(new Field(card, '', report));
  const unsignable = invalid(
    `No ${keyNoun} signed this card as it is, and it holds values that have no canonical form.`,
  );
  // The SDK's parser throws on values of the wrong type.
  return report.errors.count > 0 ? unsignable : check(card, keys, keyNoun).catch(() => unsignable);
}

/** Checks the signatures that a card arrived with against the keys that the tenant pinned. Never rejects. */
export async function checkPublisherSignature(
  original: unknown,
  keys: readonly PinnedKey[],
): Promise<PublisherSignature> {
  const result = await checkSignature(unwrap(original).card, keys, 'pinned key');
  return result.status === 'verified' ? { status: 'verified', keyId: result.keyId, form: result.form } : result;
}
