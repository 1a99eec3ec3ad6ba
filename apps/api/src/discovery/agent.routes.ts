import { Injectable } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import type { Caller } from '../platform/access/caller.js';
import { Visibility } from '../platform/database/generated/enums.js';
import { found } from '../platform/errors/problem.js';
import { type Call, DirectRoutes, type Reply } from '../platform/http/direct-routes.js';
import { cachePolicy } from '../platform/http/prepared-answer.js';
import { JsonObject, NextCursor, OneOf, Timestamp } from '../platform/http/schemas.js';
import { andThen, type Soon } from '../platform/soon.js';
import { AgentCards } from './agent-cards.js';
import { AgentLists } from './agent-lists.js';
import { AgentOwners } from './agent-owners.js';
import { Keyless } from './keyless.js';
import { ListQuery } from './list-query.js';
import { agentCardPath } from './render/summary.js';
import { cardAsked, namedTenant, REVISION_PARAMETER, TENANT_HEADER, VERSION_HEADER } from './request-headers.js';

const tags = ['Discovery'];
const LIST_POLICY = cachePolicy('X-Tenant-Id', 'Authorization');
const ENVELOPE_POLICY = cachePolicy('X-Tenant-Id', 'Authorization', 'A2A-Version');
const OWN_CARD_POLICY = cachePolicy('Authorization', 'A2A-Version');

const Names = Type.Array(Type.String());
const SignedCard = JsonObject('A signed A2A agent card');
export const ListedAgent = Type.Object({
  id: Type.String(),
  slug: Type.String(),
  name: Type.String(),
  description: Type.String(),
  skills: Names,
  a2aVisibility: OneOf(Object.values(Visibility)),
  inputModes: Names,
  outputModes: Names,
  tenantId: Type.String(),
  cardUrl: Type.String(),
  score: Type.Optional(Type.Number({ description: 'With `q`: from 0 to 1, which the best match has.' })),
  reachable: Type.Optional(
    Type.Boolean({ description: 'For an imported agent: whether its source last gave a card.' }),
  ),
});
const AgentList = Type.Object({
  agents: Type.Array(ListedAgent),
  total: Type.Optional(Type.Integer({ description: 'With `q`: how many agents match.' })),
  nextCursor: NextCursor,
});
const Envelope = Type.Object({
  card: SignedCard,
  signature: Type.String({
    description: 'A compact Ed25519 JWT with the claims iss, sub, tenantId, slug, revision, iat and card.',
  }),
  signedAt: Timestamp,
  keyId: Type.String(),
  revision: Type.Integer(),
});

/** The routes that list agents and serve their cards. */
@Injectable()
export class AgentRoutes {
  constructor(
    private readonly lists: AgentLists,
    private readonly cards: AgentCards,
    private readonly owners: AgentOwners,
    private readonly keyless: Keyless,
    routes: DirectRoutes,
  ) {
    routes.add({
      method: 'GET',
      path: '/v1/a2a/agents',
      access: 'agents:list',
      summary: 'List the agents that the caller may see',
      returns: AgentList,
      query: ListQuery,
      openApi: { operationId: 'listAgents', tags, parameters: [TENANT_HEADER] },
      answer: (call) => this.list(call),
    });
    routes.add({
      method: 'GET',
      path: '/v1/a2a/agents/{slug}/card',
      access: 'agents:list',
      summary: "Get an agent's card, by slug or id, in a signed envelope",
      returns: Envelope,
      openApi: {
        operationId: 'getCardEnvelope',
        tags,
        parameters: [TENANT_HEADER, VERSION_HEADER, REVISION_PARAMETER],
      },
      answer: (call) => this.envelope(call),
    });
    routes.add({
      method: 'GET',
      path: agentCardPath('{tenantId}', '{slug}'),
      access: 'optional:agents:list',
      summary: "Get an agent's bare card: extended with a credential, redacted without",
      returns: SignedCard,
      openApi: { operationId: 'getAgentCard', tags, parameters: [VERSION_HEADER, REVISION_PARAMETER] },
      answer: (call) => this.ownCard(call),
    });
  }

  private list(call: Call): Soon<Reply> {
    const page = this.lists.page(call.caller as Caller, namedTenant(call), call.query);
    return andThen(page, (answer) => answer.replyTo(call.request, LIST_POLICY));
  }

  private async envelope(call: Call): Promise<Reply> {
    const caller = call.caller as Caller;
    const tenantId = namedTenant(call);
    const name = call.params.slug ?? '';
    const asked = cardAsked(call);
    let card = await this.cards.find(caller, tenantId ?? caller.tenantId, name, asked, 'envelope');
    if (!card && !tenantId) {
      // Unlike a slug, an id names one agent among all tenants.
      const ownerId = await this.owners.find(caller, name);
      if (ownerId) card = await this.cards.find(caller, ownerId, name, asked, 'envelope');
    }
    return found(card, 'agent').replyTo(call.request, ENVELOPE_POLICY);
  }

  private ownCard(call: Call): Soon<Reply> {
    const { request, caller, params } = call;
    const card = caller
      ? this.cards.find(caller, params.tenantId ?? '', params.slug ?? '', cardAsked(call), 'bare')
      : this.keyless.card(call);
    return andThen(card, (answer) => found(answer, 'agent').replyTo(request, OWN_CARD_POLICY));
  }
}
