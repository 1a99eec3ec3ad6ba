import { type Static, Type } from '@sinclair/typebox';
import type { Finding, PublisherSignature, StoredCard } from '#a2a-card';
import {
  type Agent as AgentRow,
  type Revision as RevisionRow,
  type Visibility,
} from '../platform/database/generated/client.js';
import { Document, oneOf, Optional, QueryInput } from '../platform/http/fields.js';
import { PageQuery } from '../platform/http/paging.js';
import { Findings, JsonObject, NextCursor, OneOf, Timestamp } from '../platform/http/schemas.js';
import { AgentSettings, GatewaySettings, gatewaySettingsOf, PUBLIC_CARDS, VISIBILITIES } from './agent-settings.js';

export class Publication extends AgentSettings {
  @Document('An A2A agent card, in the 1.0 shape or an older one.')
  card: unknown;
}

export class PublishQuery extends QueryInput {
  @Optional(oneOf(['true', 'false']), 'Show the result and what would change, and store nothing.')
  dryRun?: string;
}

export class AgentQuery extends PageQuery {
  @Optional(oneOf(VISIBILITIES))
  a2aVisibility?: Visibility;
}

const Card = JsonObject('The card in its normal form, A2A 1.0, unsigned.');

const Verdict = Type.Object({
  status: OneOf(['verified', 'unsigned', 'invalid']),
  keyId: Type.Optional(Type.String()),
  form: Type.Optional(Type.String()),
  reason: Type.Optional(Type.String()),
});

export const AgentSummary = Type.Object({
  id: Type.String(),
  slug: Type.String(),
  name: Type.String(),
  revision: Type.Integer(),
  a2aVisibility: OneOf(VISIBILITIES),
  publicCard: OneOf(PUBLIC_CARDS),
  createdAt: Timestamp,
  updatedAt: Timestamp,
});
export const AgentPage = Type.Object({ agents: Type.Array(AgentSummary), nextCursor: NextCursor });

const reading = { ...GatewaySettings.properties, adjustments: Findings, publisherSignature: Verdict };

export const Agent = Type.Object({ ...AgentSummary.properties, ...reading, card: Card });

export const Published = Type.Object({
  ...AgentSummary.properties,
  ...reading,
  dryRun: Type.Optional(Type.Literal(true)),
  card: Type.Optional(Card),
  changes: Type.Optional(
    Type.Array(
      Type.Object({
        path: Type.String(),
        kind: OneOf(['added', 'removed', 'changed']),
        before: Type.Optional(Type.Unknown()),
        after: Type.Optional(Type.Unknown()),
        breaking: Type.Boolean(),
      }),
      { description: 'In a dry run, the difference from the live card.' },
    ),
  ),
});

export const RevisionSummary = Type.Object({
  revision: Type.Integer(),
  digest: Type.String(),
  publisherSignature: Verdict,
  actor: Type.String(),
  createdAt: Timestamp,
});
export const RevisionPage = Type.Object({ revisions: Type.Array(RevisionSummary), nextCursor: NextCursor });
export const Revision = Type.Object({ ...RevisionSummary.properties, adjustments: Findings, card: Card });

export type AgentHead = Pick<
  AgentRow,
  'id' | 'slug' | 'name' | 'revision' | 'visibility' | 'publicCard' | 'createdAt' | 'updatedAt'
>;

export function toAgentSummary(agent: AgentHead): Static<typeof AgentSummary> {
  const { id, slug, name, revision, visibility, publicCard, createdAt, updatedAt } = agent;
  return { id, slug, name, revision, a2aVisibility: visibility, publicCard, createdAt, updatedAt };
}

export const toAgent = (agent: AgentRow) => ({ ...toAgentSummary(agent), ...gatewaySettingsOf(agent) });

export const storedCardOf = ({ stored }: Pick<RevisionRow, 'stored'>): StoredCard => JSON.parse(stored) as StoredCard;

export const readingOf = (revision: Pick<RevisionRow, 'adjustments' | 'publisherSignature'>) => ({
  adjustments: JSON.parse(revision.adjustments) as Finding[],
  publisherSignature: revision.publisherSignature as PublisherSignature,
});

export function toRevisionSummary(
  row: Pick<RevisionRow, keyof Static<typeof RevisionSummary>>,
): Static<typeof RevisionSummary> {
  const { revision, digest, actor, createdAt } = row;
  return { revision, digest, publisherSignature: row.publisherSignature as PublisherSignature, actor, createdAt };
}
