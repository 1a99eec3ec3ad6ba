import { type Static, Type } from '@sinclair/typebox';
import type { AgentCard } from '#a2a-card';
import { listingOf } from '../agents/listing.js';
import type { IndexedAgent } from '../discovery/agent-index.js';
import { agentCardPath } from '../discovery/render/summary.js';
import { type Disclosure, showsSkills } from '../discovery/visibility.js';

export const A2A_CARD_TYPE = 'application/a2a-agent-card+json';
export const AI_CATALOG_TYPE = 'application/ai-catalog+json';
export const ARD_PATH = '/.well-known/ard.json';
export const AI_CATALOG_PATH = '/.well-known/ai-catalog.json';

// No tenant limit covers tags, examples or versions, so an entry takes only so much of them.
const MAX_TAGS = 50;
const MAX_LABEL_LENGTH = 64;
const MAX_QUERY_LENGTH = 200;
/** ARD asks for two to five. */
const QUERIES = { least: 2, most: 5 };

const Names = Type.Optional(Type.Array(Type.String()));

export const Entry = Type.Object({
  identifier: Type.String(),
  displayName: Type.String(),
  type: Type.String(),
  url: Type.String(),
  description: Type.String(),
  tags: Names,
  capabilities: Names,
  representativeQueries: Names,
  version: Type.Optional(Type.String()),
  updatedAt: Type.Optional(Type.String()),
  metadata: Type.Optional(Type.Object({ slug: Type.String(), createdAt: Type.Optional(Type.String()) })),
});
export type Entry = Static<typeof Entry>;

/** Always the operator's host, since nothing proves a domain that a card names. The URN has no room for IPv6's signs. */
const tenantUrn = (publicUrl: string, tenantId: string): string =>
  `urn:air:${new URL(publicUrl).hostname.replace(/[^a-z0-9.-]/g, '-')}:${tenantId}`;

export const registryPath = (tenantId: string): string => `/t/${tenantId}/ard`;

/** How an ARD client finds the search. */
export const registryEntry = (publicUrl: string, tenantId: string, tenantName: string): Entry => ({
  identifier: tenantUrn(publicUrl, tenantId),
  displayName: `${tenantName} agent registry`,
  type: 'application/ai-registry+json',
  url: publicUrl + registryPath(tenantId),
  description: `Searches the agents that ${tenantName} publishes.`,
  representativeQueries: ['find an agent for a task', 'list the available agents'],
});

const fits = (most: number) => (text: string) => text.trim() !== '' && text.length <= most;

/** Each skill's first example comes before any skill's second. */
function queriesOf({ skills }: AgentCard): string[] | undefined {
  const examples = skills.map((skill) => (skill.examples ?? []).filter(fits(MAX_QUERY_LENGTH)));
  const inTurn = Array.from({ length: QUERIES.most }, (_, turn) => examples.flatMap((own) => own[turn] ?? []));
  const queries = [...new Set(inTurn.flat())].slice(0, QUERIES.most);
  return queries.length < QUERIES.least ? undefined : queries;
}

interface Subject {
  tenantId: string;
  agent: IndexedAgent;
  createdAt: Date;
  card: AgentCard;
}

/** An agent's ARD entry. Filters and facets read only this, so they cannot tell more than it shows. */
export function entryOf(publicUrl: string, { tenantId, agent, createdAt, card }: Subject, shown: Disclosure): Entry {
  const { slug } = agent;
  const { name, description, skills, tags } = listingOf(card);
  const summary = {
    identifier: `${tenantUrn(publicUrl, tenantId)}.${slug}`,
    displayName: name,
    type: A2A_CARD_TYPE,
    url: publicUrl + agentCardPath(tenantId, slug),
    description,
  };
  if (!showsSkills(shown)) return { ...summary, metadata: { slug } };
  return {
    ...summary,
    tags: tags.filter(fits(MAX_LABEL_LENGTH)).slice(0, MAX_TAGS),
    capabilities: skills,
    representativeQueries: queriesOf(card),
    version: fits(MAX_LABEL_LENGTH)(card.version) ? card.version : undefined,
    updatedAt: new Date(agent.updatedAt).toISOString(),
    metadata: { slug, createdAt: createdAt.toISOString() },
  };
}
