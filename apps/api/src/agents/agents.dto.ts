import { type Static, Type } from '@sinclair/typebox';
import type { Finding, PublisherSignature, StoredCard } from '#a2a-card';
import {
  type Agent as AgentRow,
  type Revision as RevisionRow,
  type Visibility,
} from '../platform/database/generated/client.js';
import {
  BodyInput,
  digits,
  Document,
  integer,
  oneOf,
  Optional,
  QueryInput,
  Required,
  text,
} from '../platform/http/fields.js';
import { PageQuery } from '../platform/http/paging.js';
import { Findings, JsonObject, NextCursor, Nullable, OneOf, Timestamp } from '../platform/http/schemas.js';
import { webUrl } from '../platform/outbound/url-field.js';
import { type SourceHeader, sourceHeader } from '../sources/source-header.js';
import { AgentSettings, GatewaySettings, gatewaySettingsOf, PUBLIC_CARDS, VISIBILITIES } from './agent-settings.js';

const MAX_REVISION = 2 ** 31 - 1;

export class Publication extends AgentSettings {
  @Document('An A2A agent card, in the 1.0 shape or an older one.')
  card: unknown;

  @Optional(webUrl, "Instead of `card`: an origin, a base path, the agent's endpoint or the card's own address.")
  sourceUrl?: string;

  @Optional(sourceHeader, "A request header for a protected card. It is sent only to the source's origin.")
  sourceHeader?: SourceHeader | null;
}

export class Rollback extends BodyInput {
  @Required(integer(1, MAX_REVISION))
  revision!: number;
}

export class DiffQuery extends QueryInput {
  @Optional(digits(1, MAX_REVISION), 'The default is the revision before `to`.')
  from?: string;

  @Optional(digits(1, MAX_REVISION), 'The default is the live revision.')
  to?: string;
}

export class PublishQuery extends QueryInput {
  @Optional(oneOf(['true', 'false']), 'Show the result and what would change, and store nothing.')
  dryRun?: string;
}

export class AgentQuery extends PageQuery {
  @Optional(text(), 'Only agents whose slug, name or description contains this text, in any case.')
  q?: string;

  @Optional(oneOf(VISIBILITIES))
  a2aVisibility?: Visibility;

  @Optional(oneOf(['true', 'false']), 'Only imported agents whose source last gave a usable card, or did not.')
  reachable?: string;
}

export const Card = JsonObject('The card in its normal form, A2A 1.0, unsigned.');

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
  reachable: Type.Optional(Type.Boolean({ description: 'Only for an imported agent.' })),
  createdAt: Timestamp,
  updatedAt: Timestamp,
});
export const AgentPage = Type.Object({ agents: Type.Array(AgentSummary), nextCursor: NextCursor });

const reading = { ...GatewaySettings.properties, adjustments: Findings, publisherSignature: Verdict };

const Waiting = Type.Object({ id: Type.String(), reasons: Type.Array(Type.String()) });

const Source = Type.Object({
  url: Type.String(),
  cardUrl: Type.String({ description: 'Where the card was found.' }),
  headerName: Nullable(Type.String()),
  checkedAt: Timestamp,
  nextCheckAt: Timestamp,
  error: Nullable(Type.String()),
});

export const Agent = Type.Object({
  ...AgentSummary.properties,
  ...reading,
  card: Card,
  source: Type.Optional(Source),
  approvals: Type.Array(Waiting, { description: 'Changes to this agent that wait for an admin.' }),
});

export const CardChanges = Type.Array(
  Type.Object({
    path: Type.String(),
    kind: OneOf(['added', 'removed', 'changed']),
    before: Type.Optional(Type.Unknown()),
    after: Type.Optional(Type.Unknown()),
    breaking: Type.Boolean(),
  }),
);
export const Diff = Type.Object({
  from: Type.Integer(),
  to: Type.Integer(),
  breaking: Type.Boolean(),
  changes: CardChanges,
});

export const Published = Type.Object({
  ...AgentSummary.properties,
  ...reading,
  approval: Type.Optional({ ...Waiting, description: 'With 202: the rest is the agent as it would be once approved.' }),
  dryRun: Type.Optional(Type.Literal(true)),
  approvalReasons: Type.Optional(
    Type.Array(Type.String(), {
      description: 'In a dry run, why the change would wait for an admin. Empty if it would not.',
    }),
  ),
  card: Type.Optional(Card),
  changes: Type.Optional({ ...CardChanges, description: 'In a dry run, the difference from the live card.' }),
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
  'id' | 'slug' | 'name' | 'revision' | 'visibility' | 'publicCard' | 'reachable' | 'createdAt' | 'updatedAt'
>;

export function toAgentSummary(agent: AgentHead): Static<typeof AgentSummary> {
  const { id, slug, name, revision, visibility, publicCard, createdAt, updatedAt } = agent;
  return {
    id,
    slug,
    name,
    revision,
    a2aVisibility: visibility,
    publicCard,
    reachable: agent.reachable ?? undefined,
    createdAt,
    updatedAt,
  };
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
