import type { PublicCard, Visibility } from '../../platform/database/generated/enums.js';
import { type Audience, disclosureOf, showsSkills } from '../visibility.js';

export const WELL_KNOWN_CARD = '/.well-known/agent-card.json';

export const agentCardPath = (tenantId: string, slug: string): string =>
  `/t/${tenantId}/agents/${slug}${WELL_KNOWN_CARD}`;

interface ListingRow {
  tenant_id: string;
  id: string;
  slug: string;
  name: string;
  description: string;
  skills: string[];
  visibility: Visibility;
  public_card: PublicCard;
  input_modes: string[];
  output_modes: string[];
}

/** The entries of a list or a fleet card. The query chose the rows, and the rule still has the last word. */
export function summariesOf(rows: string, publicUrl: string, audienceFor: (ownerId: string) => Audience): object[] {
  return (JSON.parse(rows) as ListingRow[]).flatMap((row) => {
    const disclosure = disclosureOf(audienceFor(row.tenant_id), {
      visibility: row.visibility,
      publicCard: row.public_card,
    });
    if (disclosure === 'hidden') return [];
    return {
      id: row.id,
      slug: row.slug,
      name: row.name,
      description: row.description,
      skills: showsSkills(disclosure) ? row.skills : [],
      a2aVisibility: row.visibility,
      inputModes: row.input_modes,
      outputModes: row.output_modes,
      tenantId: row.tenant_id,
      cardUrl: publicUrl + agentCardPath(row.tenant_id, row.slug),
    };
  });
}
