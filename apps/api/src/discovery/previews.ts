import { Injectable } from '@nestjs/common';
import { type Static, Type } from '@sinclair/typebox';
import { readCard } from '#a2a-card';
import { findAgent, revisionOf } from '../agents/agent-rows.js';
import { AgentSettings, settingsOf } from '../agents/agent-settings.js';
import { storedCardOf } from '../agents/agents.dto.js';
import { listingOf } from '../agents/listing.js';
import { readOrRefuse } from '../agents/refusals.js';
import type { Actor } from '../platform/access/caller.js';
import { Settings } from '../platform/config/settings.js';
import { Database } from '../platform/database/database.js';
import { found } from '../platform/errors/problem.js';
import { Document } from '../platform/http/fields.js';
import { JsonObject, OneOf } from '../platform/http/schemas.js';
import { newId } from '../platform/ids.js';
import { ListedAgent } from './agent.routes.js';
import { servedCard } from './render/agent-card.js';
import { toJsonBytes } from './render/json-bytes.js';
import { type ListingRow, summariesOf } from './render/summary.js';
import { type Audience, disclosureOf, MOST_TO_LEAST, showsCard } from './visibility.js';

export class PreviewRequest extends AgentSettings {
  @Document('A draft to show instead of the live card. A new agent needs one.')
  card: unknown;
}

const View = Type.Object({
  disclosure: OneOf(MOST_TO_LEAST),
  summary: Type.Optional({
    ...ListedAgent,
    description: 'Its entry in lists, or for anonymous callers in the fleet card.',
  }),
  card: Type.Optional(JsonObject('The card in the 1.0 form without its signature, if this audience gets one.')),
});
export const Preview = Type.Object({
  tenant: View,
  partner: View,
  anonymous: View,
  keylessEnabled: Type.Boolean({ description: 'Without it, anonymous callers get no card whatever the settings.' }),
});

/** What each audience would get of an agent, by the rule and the views that serve them. It stores nothing. */
@Injectable()
export class Previews {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async of({ tenantId }: Actor, slug: string, { card, ...wanted }: PreviewRequest): Promise<Static<typeof Preview>> {
    const draft = card === undefined ? undefined : await readOrRefuse('invalid_card', () => readCard(card));
    const { live, stored, publicExtensions } = await this.database.asTenant(tenantId, async (tx) => {
      const live = await findAgent(tx, tenantId, slug);
      const stored = draft?.stored ?? storedCardOf(await revisionOf(tx, found(live, 'agent'), { stored: true }));
      const tenant = await tx.tenant.findUnique({ where: { id: tenantId }, select: { publicExtensions: true } });
      return { live, stored, ...found(tenant, 'tenant') };
    });

    const { publicUrl: issuer, keylessEnabled } = this.settings;
    const { visibility, publicCard, publicUrl } = settingsOf(wanted, live);
    const gateway = publicUrl ? { publicUrl, issuer } : undefined;
    const { name, description, skills, inputModes, outputModes } = listingOf(stored.card);
    // Publishing a card of one's own ends an import, and with it the source's health.
    const reachable = draft ? null : (live?.reachable ?? null);
    const id = live?.id ?? newId('agt');
    const row: ListingRow = [
      tenantId,
      id,
      slug,
      name,
      description,
      skills,
      visibility,
      publicCard,
      inputModes,
      outputModes,
      reachable,
    ];
    const rows = toJsonBytes(JSON.stringify([row]));

    const viewFor = (audience: Audience): Static<typeof View> => {
      const view = disclosureOf(audience, { visibility, publicCard });
      const getsCard = showsCard(view) && (audience !== 'anonymous' || keylessEnabled);
      return {
        disclosure: view,
        summary: summariesOf(rows, issuer, () => audience)[0],
        card: getsCard ? servedCard(stored, { view, form: '1.0', publicExtensions, gateway }) : undefined,
      };
    };
    return { tenant: viewFor('tenant'), partner: viewFor('partner'), anonymous: viewFor('anonymous'), keylessEnabled };
  }
}
