// Each check takes the expected tenant's key set. Nothing here follows a `jku`.
import { compactVerify, createLocalJWKSet, type JSONWebKeySet } from 'jose';
import { type AgentCard, FLEET_EXTENSION, verifyCard } from '#a2a-card/verify';
import { VerificationError } from './errors.js';
import type { Item } from './routes.js';

export interface SignedCard {
  /** The card's JSON, with its signatures. */
  card: AgentCard;
  keyId: string;
  /** Signed for an agent's card; the other three only in an envelope, which takes a credential. */
  slug?: string;
  agentId?: string;
  revision?: number;
  signedAt?: Date;
}

interface Claims {
  sub: string;
  tenantId: string;
  slug: string;
  revision: number;
  iat: number;
  card: AgentCard;
}

interface Fleet {
  tenantId: string;
  audience: 'tenant' | 'public';
  agents: Item<'GET /v1/a2a/agents'>[];
}

const utf8 = new TextEncoder();

async function orFail<T>(check: () => Promise<T>, context = ''): Promise<T> {
  try {
    return await check();
  } catch (error) {
    throw new VerificationError(context + (error as Error).message, error);
  }
}

function expect<T>(what: string, asked: T | undefined, ...signed: T[]): void {
  if (asked === undefined || signed.includes(asked)) return;
  const [first] = signed;
  const actual = first === undefined ? `names no ${what}` : `is for the ${what} ${JSON.stringify(first)}`;
  throw new VerificationError(`The signature ${actual}, but ${JSON.stringify(asked)} was asked for.`);
}

/** The card comes from inside the signed JWT. The envelope's own fields are not signed, and are not read. */
export async function verifyEnvelope(
  envelope: unknown,
  keys: JSONWebKeySet,
  asked: { tenantId: string; agent?: string; revision?: number },
): Promise<SignedCard> {
  const { keyId, claims } = await orFail(async () => {
    const { signature } = envelope as { signature: string };
    const { payload, protectedHeader } = await compactVerify(signature, createLocalJWKSet(keys), {
      algorithms: ['EdDSA'],
    });
    // The same key signs cards, whose payloads their publishers write.
    if (protectedHeader.typ !== 'JWT') throw new Error('it is not a JWT');
    return { keyId: protectedHeader.kid ?? '', claims: JSON.parse(new TextDecoder().decode(payload)) as Claims };
  }, `No key of the tenant ${asked.tenantId} signed this envelope: `);
  const { sub: agentId, tenantId, slug, revision, iat, card } = claims;
  expect('tenant', asked.tenantId, tenantId);
  expect('agent', asked.agent, slug, agentId);
  expect('revision', asked.revision, revision);
  return { card, keyId, slug, agentId, revision, signedAt: new Date(1000 * iat) };
}

export async function verifyBareCard(card: unknown, keys: JSONWebKeySet, slug?: string): Promise<SignedCard> {
  const { kid, agent } = await orFail(() => verifyCard(card, keys));
  expect('agent', slug, agent);
  return { card: card as AgentCard, keyId: kid, slug: agent };
}

export async function verifyFleetCard(
  given: unknown,
  keys: JSONWebKeySet,
  tenantId: string,
): Promise<SignedCard & Omit<Fleet, 'tenantId'>> {
  const { card, keyId, slug } = await verifyBareCard(given, keys);
  // A publisher can put the fleet extension in an agent's card.
  if (slug !== undefined)
    throw new VerificationError(`This is the card of the agent ${JSON.stringify(slug)}, not a fleet card.`);
  const fleet = card.capabilities.extensions?.find(({ uri }) => uri === FLEET_EXTENSION)?.params as Fleet | undefined;
  if (!fleet) throw new VerificationError('This card lists no fleet.');
  expect('tenant', tenantId, fleet.tenantId);
  return { card, keyId, audience: fleet.audience, agents: fleet.agents };
}

/** `header` is `X-Fleet-Signature`, which holds two values while an old secret still signs. */
export async function checkFleetMac(body: string, header: string | null, fleetSecret: string): Promise<void> {
  const secret = utf8.encode(fleetSecret.trim());
  if (secret.length === 0) throw new VerificationError('The fleet secret is empty.');
  const key = await crypto.subtle.importKey('raw', secret, { name: 'HMAC', hash: 'SHA-256' }, false, ['verify']);
  const bytes = utf8.encode(body);
  for (const [hex] of [...(header ?? '').matchAll(/(?<=sha256=)[\da-f]{64}/g)].slice(0, 2)) {
    const mac = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    if (await crypto.subtle.verify('HMAC', key, mac, bytes)) return;
  }
  throw new VerificationError(
    'X-Fleet-Signature does not match: the fleet secret is wrong or old, or the body was changed.',
  );
}
