import type { PublicCard, Visibility } from '../../platform/database/generated/enums.js';
import { type Audience, disclosureOf, showsSkills } from '../visibility.js';
import { type JsonBytes, parseJsonBytes } from './json-bytes.js';

export const WELL_KNOWN_CARD = '/.well-known/agent-card.json';

export const agentCardPath = (tenantId: string, slug: string): string =>
  `/t/${tenantId}/agents/${slug}${WELL_KNOWN_CARD}`;

/** Positional, because the names would be half of a large tenant's bytes. */
export type ListingRow = [
  tenantId: string,
  id: string,
  slug: string,
  name: string,
  description: string,
  skills: string[],
  visibility: Visibility,
  publicCard: PublicCard,
  inputModes: string[],
  outputModes: string[],
  reachable: boolean | null,
];

export interface AgentSummary {
  id: string;
  slug: string;
  name: string;
  description: string;
  skills: string[];
  a2aVisibility: Visibility;
  inputModes: string[];
  outputModes: string[];
  tenantId: string;
  cardUrl: string;
  reachable?: boolean;
}

/** The entries of a list or a fleet card. The query chose the rows, and the rule still has the last word. */
export function summariesOf(
  rows: JsonBytes,
  publicUrl: string,
  audienceFor: (ownerId: string) => Audience,
): AgentSummary[] {
  return (parseJsonBytes(rows) as ListingRow[]).flatMap((row) => {
    const [tenantId, id, slug, name, description, skills, visibility, publicCard, inputModes, outputModes, reachable] =
      row;
    const disclosure = disclosureOf(audienceFor(tenantId), { visibility, publicCard });
    if (disclosure === 'hidden') return [];
    const cardUrl = publicUrl + agentCardPath(tenantId, slug);
    return {
      id,
      slug,
      name,
      description,
      skills: showsSkills(disclosure) ? skills : [],
      a2aVisibility: visibility,
      inputModes,
      outputModes,
      tenantId,
      cardUrl,
      ...(reachable !== null && { reachable }),
    };
  });
}
