import { hash } from 'node:crypto';
import { CompactSign } from 'jose';
import {
  behindGateway,
  type CardForm,
  redact,
  serialize,
  type ServedCard,
  signCard,
  type SignedCard,
  type Signer,
  type StoredCard,
  toForm,
  withoutIdentity,
} from '#a2a-card';
import { type EncodedJson, encodeJson } from '../../platform/http/encoded-json.js';
import type { CardView } from '../visibility.js';
import { acceptedCredentials } from './accepted-credentials.js';
import { type JsonBytes, parseJsonBytes } from './json-bytes.js';

export interface CardInput {
  slug: string;
  stored: JsonBytes;
  view: CardView;
  form: CardForm;
  publicExtensions: string[];
  gateway?: { publicUrl: string; issuer: string };
}

interface Input extends CardInput {
  signer: Signer;
  /** Wraps the card with a JWT of these claims. Without it the card is served bare. */
  envelope?: { claims: { iss: string; sub: string; tenantId: string; slug: string; revision: number }; signedAt: Date };
}

const VIEWS: Record<CardView, (stored: StoredCard, publicExtensions: string[]) => StoredCard> = {
  extended: (stored) => stored,
  partner: (stored) => withoutIdentity(stored, 'internal'),
  full: (stored) => withoutIdentity(stored, 'both'),
  redacted: redact,
};

/** A published card as one view shows it, before it is signed. */
export function servedCard(
  published: StoredCard,
  { view, form, publicExtensions, gateway }: Omit<CardInput, 'slug' | 'stored'>,
): ServedCard {
  const reachable = gateway
    ? behindGateway(published, gateway.publicUrl, acceptedCredentials(gateway.issuer, 'agents:invoke'))
    : published;
  return toForm(VIEWS[view](reachable, publicExtensions), form);
}

/** Ed25519 is deterministic and the time is a stored one, so every replica renders the same bytes. */
function signedCard({ slug, stored, ...shown }: CardInput, signer: Signer): SignedCard {
  return signCard(servedCard(parseJsonBytes(stored) as StoredCard, shown), { ...signer, agent: slug });
}

/** The SHA-256 of each bare card. */
export const cardDigests = ({ cards, signer }: { cards: CardInput[]; signer: Signer }): string[] =>
  cards.map((card) => hash('sha256', serialize(signedCard(card, signer))));

export async function agentCard({ signer, envelope, ...input }: Input): Promise<EncodedJson> {
  const card = signedCard(input, signer);
  if (!envelope) return encodeJson(serialize(card));

  const { claims, signedAt } = envelope;
  const payload = JSON.stringify({ ...claims, iat: Math.floor(signedAt.getTime() / 1000), card });
  const signature = await new CompactSign(Buffer.from(payload))
    .setProtectedHeader({ alg: 'EdDSA', typ: 'JWT', kid: signer.kid })
    .sign(signer.privateKey);
  return encodeJson(JSON.stringify({ card, signature, signedAt, keyId: signer.kid, revision: claims.revision }));
}
