import type { Caller } from '../platform/access/caller.js';
import { type PublicCard, Visibility } from '../platform/database/generated/enums.js';

/** How a caller stands to the tenant that owns an agent. */
export type Audience = 'tenant' | 'partner' | 'anonymous';

/**
 * How much of an agent a caller gets, from most to least.
 * - `extended`: the whole card. `partner`: without the internal identity extension. `full`: without either one.
 * - `redacted`: a summary without skills, and the redacted card. `summary`: that summary, and no card.
 */
export type Disclosure = 'extended' | 'partner' | 'full' | 'redacted' | 'summary' | 'hidden';
export type CardView = Exclude<Disclosure, 'summary' | 'hidden'>;

export interface Exposure {
  visibility: Visibility;
  publicCard: PublicCard;
}

export function audienceOf(caller: Caller | undefined, ownerId: string): Audience {
  if (!caller) return 'anonymous';
  return caller.tenantId === ownerId ? 'tenant' : 'partner';
}

/** The one rule for who sees what. Every discovery route, and every query behind one, derives from it. */
export function disclosureOf(audience: Audience, { visibility, publicCard }: Exposure): Disclosure {
  if (visibility === 'internal') return 'hidden';
  if (audience === 'tenant') return 'extended';
  if (visibility !== 'external') return 'hidden';
  if (audience === 'partner') return 'partner';
  return publicCard === 'off' ? 'summary' : publicCard;
}

export const showsCard = (disclosure: Disclosure): disclosure is CardView =>
  disclosure !== 'hidden' && disclosure !== 'summary';

export const showsSkills = (disclosure: Disclosure): boolean => showsCard(disclosure) && disclosure !== 'redacted';

/** The visibilities that a query for this audience may select. */
export const visibleTo = (audience: Audience): Visibility[] =>
  Object.values(Visibility).filter(
    (visibility) => disclosureOf(audience, { visibility, publicCard: 'off' }) !== 'hidden',
  );

/** Being listed is not being callable: another tenant must also be among the agent's `invokers`. */
export const mayInvoke = (audience: Audience, agent: Exposure, isInvoker: boolean): boolean =>
  disclosureOf(audience, agent) !== 'hidden' && (audience === 'tenant' || (audience === 'partner' && isInvoker));

export const MOST_TO_LEAST: Disclosure[] = ['extended', 'partner', 'full', 'redacted', 'summary', 'hidden'];

/** An earlier revision shows no more than it ever showed this audience, and no more than the agent does now. */
export function pastDisclosureOf(audience: Audience, now: Exposure, then: Exposure[]): Disclosure {
  const rank = (exposure: Exposure) => MOST_TO_LEAST.indexOf(disclosureOf(audience, exposure));
  return MOST_TO_LEAST[Math.max(rank(now), Math.min(...then.map(rank)))] ?? 'hidden';
}
