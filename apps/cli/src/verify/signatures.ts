// Checks a document against a set of keys, and tells what the signature vouches for.
import { decodeJwt, type JSONWebKeySet } from 'jose';
import {
  type AgentCard,
  canonicalJson,
  checkSignature,
  FLEET_EXTENSION,
  type PayloadForm,
  trustworthySignatures,
} from '#a2a-card';
import { VerificationError, verifyBareCard, verifyEnvelope, verifyFleetCard } from '#client';
import { isEnvelope } from '../files/agent-file.js';
import { isObject } from '../files/json.js';
import { type Expected, tenantOfKeySet } from './addresses.js';

export interface Signed {
  kind: 'card' | 'envelope' | 'fleet';
  name: string;
  keyId: string;
  form: PayloadForm | 'jwt';
  tenantId?: string;
  agent?: string;
  revision?: number;
  agentCount?: number;
  /** Fields outside a partial payload form that do not change how the card reads. */
  uncovered?: string[];
}

/** Clients of A2A 0.3, and parsers that take snake case, find the endpoint and its security here too. */
const SOME_CLIENTS_OBEY = /^(url$|\w+interfaces$|security|authentication|skills\[\d+\]\.security)/i;

/** The protected headers of a card's signatures, or of the card in an envelope. Nothing in them is verified. */
export function headersOf(document: unknown) {
  const card = isEnvelope(document) ? document.card : document;
  return isObject(card) ? trustworthySignatures(card).map(({ header }) => header) : [];
}

function claimedTenant(jwt: string): string {
  try {
    return String(decodeJwt(jwt).tenantId);
  } catch {
    throw new VerificationError("The envelope's signature is not a JWT.");
  }
}

async function checkEnvelope(
  envelope: Record<string, unknown> & { signature: string },
  keys: JSONWebKeySet,
  expected: Expected,
): Promise<Signed> {
  if (expected.isFleet) throw new VerificationError("This is an agent's envelope, not a fleet card.");
  const tenantId = expected.tenantId ?? claimedTenant(envelope.signature);
  const { card, keyId, slug, revision, signedAt } = await verifyEnvelope(envelope, keys, { ...expected, tenantId });
  // Whoever has the file will read these, and not the JWT. A client would take an added endpoint for a card's.
  const { signature, ...outer } = envelope;
  // The JWT's time has no fraction of a second.
  if (typeof outer.signedAt === 'string') outer.signedAt = outer.signedAt.replace(/(\.\d+)?Z$/, '.000Z');
  const signed = new Map<string, unknown>(Object.entries({ card, keyId, revision, signedAt: signedAt?.toJSON() }));
  for (const [field, value] of Object.entries(outer))
    if (!signed.has(field) || canonicalJson(value) !== canonicalJson(signed.get(field)))
      throw new VerificationError(
        `The envelope's JWT is valid, but the "${field}" beside it was ${signed.has(field) ? 'changed' : 'added'} after signing.`,
      );
  return { kind: 'envelope', name: card.name, keyId, form: 'jwt', tenantId, agent: slug, revision };
}

/** A tenant always signs the whole card, so no partial form is tried. */
export async function checkAsTenants(document: unknown, keys: JSONWebKeySet, expected: Expected): Promise<Signed> {
  if (isEnvelope(document)) return checkEnvelope(document, keys, expected);
  const { card, keyId, slug } = await verifyBareCard(document, keys, expected.agent);
  const { tenantId = '' } = expected;
  const signed = { name: card.name, keyId, form: 'as-served', tenantId } as const;
  const listsFleet = slug === undefined && card.capabilities.extensions?.some(({ uri }) => uri === FLEET_EXTENSION);
  if (!expected.isFleet && !listsFleet) return { kind: 'card', ...signed, agent: slug };
  const { agents } = await verifyFleetCard(card, keys, tenantId);
  return { kind: 'fleet', ...signed, agentCount: agents.length };
}

const isBlank = (value: unknown): boolean => !value || (typeof value === 'object' && Object.keys(value).length === 0);

function pathsOutside(covered: unknown, value: unknown, path = ''): string[] {
  if (isBlank(value)) return [];
  if (covered === undefined) return [path];
  if (typeof value !== 'object') return [];
  const members = new Map(Object.entries(covered ?? {}));
  const pathTo = (key: string) => (Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key);
  return Object.entries(value ?? {}).flatMap(([key, member]) => pathsOutside(members.get(key), member, pathTo(key)));
}

/** With keys that the user named, the signer may be a tenant or any publisher. */
export async function checkAsAnyones(document: unknown, keys: JSONWebKeySet, expected: Expected): Promise<Signed> {
  if (isEnvelope(document)) return checkEnvelope(document, keys, expected);
  const candidates = keys.keys.map((jwk, index) => ({ id: jwk.kid ?? `number ${index + 1}`, jwk }));
  const result = await checkSignature(document, candidates, 'key of the set');
  if (result.status !== 'verified')
    throw new VerificationError(result.status === 'invalid' ? result.reason : 'The card is not signed.');

  const { keyId, form, header, payload } = result;
  const tenantId = tenantOfKeySet(header.jku);
  if (expected.tenantId && expected.tenantId !== tenantId)
    throw new VerificationError(
      `The signature is for ${tenantId ?? 'no tenant'}, but ${expected.tenantId} was asked for.`,
    );
  if (tenantId ?? expected.agent) return checkAsTenants(document, keys, { ...expected, tenantId });

  const { signatures, ...card } = document as AgentCard & { signatures: unknown };
  const uncovered = pathsOutside(JSON.parse(payload), card);
  const endpoints = JSON.stringify(card.supportedInterfaces);
  const repeatsEndpoint = (path: string) =>
    path === 'url' && 'url' in card && endpoints.includes(`"url":${JSON.stringify(card.url)}`);
  const obeyed = uncovered.filter((path) => SOME_CLIENTS_OBEY.test(path) && !repeatsEndpoint(path));
  if (obeyed.length > 0)
    throw new VerificationError(
      `The signature is in the ${form} form, which does not cover ${obeyed.join(', ')}. Some clients obey that.`,
    );
  return { kind: 'card', name: card.name, keyId, form, uncovered: uncovered.length ? uncovered : undefined };
}
