import { Injectable } from '@nestjs/common';
import { Challenges } from '../credentials/challenges.js';
import { schemeOf } from '../credentials/gatekeeper.js';
import { AgentCards } from '../discovery/agent-cards.js';
import { Keyless } from '../discovery/keyless.js';
import { cardAsked, header, REVISION_PARAMETER, VERSION_HEADER } from '../discovery/request-headers.js';
import { hasScope } from '../platform/access/caller.js';
import { Settings } from '../platform/config/settings.js';
import { found, notFound, type Problem } from '../platform/errors/problem.js';
import { type Call, DirectRoutes, type Reply } from '../platform/http/direct-routes.js';
import { problemReply } from '../platform/http/json-reply.js';
import { cachePolicy, type PreparedAnswer } from '../platform/http/prepared-answer.js';
import { JsonObject } from '../platform/http/schemas.js';
import { Decision } from './decision.js';
import { GatewayCallers } from './gateway-callers.js';
import {
  fromEnvoyCheck,
  fromForwardedHeaders,
  fromRewritten,
  isRead,
  onlyReads,
  type OriginalRequest,
} from './original-request.js';

const BASE = '/v1/gateway/{tenantId}/{slug}';
const EXTENDED_CARD = '/extendedAgentCard';
const CARD_POLICY = cachePolicy('Authorization', 'A2A-Version');
const tags = ['Gateway'];

const forwardedHeaders = (required: boolean) => [
  header('X-Forwarded-Method', "The original request's method.", required),
  header('X-Forwarded-Uri', "The original request's path and query, as they were sent.", required),
];

/** nginx discards the body of a refusal, so its configuration rebuilds that from this header. */
function refusalWithCopy(problem: Problem, requestId: string): Reply {
  const reply = problemReply(problem, requestId);
  return { ...reply, headers: [...reply.headers, 'x-fleetcard-problem', String(reply.body)] };
}

@Injectable()
export class GatewayRoutes {
  constructor(
    private readonly decision: Decision,
    private readonly callers: GatewayCallers,
    private readonly cards: AgentCards,
    private readonly keyless: Keyless,
    private readonly challenges: Challenges,
    private readonly settings: Settings,
    routes: DirectRoutes,
  ) {
    // Every method gets a decision: a gateway would take the 204 of a CORS preflight for a yes.
    const decides = {
      method: 'GET' as const,
      anyMethod: true,
      access: 'gateway' as const,
      statuses: [200],
      refuse: refusalWithCopy,
    };
    routes.add({
      ...decides,
      path: `${BASE}/forward-auth`,
      summary: 'Judge a request to an agent, for nginx auth_request and Traefik forwardAuth',
      openApi: { operationId: 'forwardAuth', tags, parameters: forwardedHeaders(true) },
      answer: (call) => this.decide(call, fromForwardedHeaders(call.request)),
    });
    routes.add({
      ...decides,
      path: `${BASE}/ext-authz/{path}`,
      summary: "Judge a request to an agent, for Envoy's HTTP ext_authz, which repeats its method and appends its path",
      openApi: { operationId: 'extAuthz', tags },
      answer: (call) => this.decide(call, fromEnvoyCheck(call.request)),
    });
    routes.add({
      method: 'GET',
      path: `${BASE}/card`,
      access: 'gateway',
      summary: "Get an agent's card, for a request that arrived at the agent's own host",
      returns: JsonObject('A signed A2A agent card'),
      openApi: {
        operationId: 'getGatewayCard',
        tags,
        parameters: [...forwardedHeaders(false), VERSION_HEADER, REVISION_PARAMETER],
      },
      answer: (call) => this.card(call),
    });
  }

  /** Both headers are always sent, so that a gateway which copies them overwrites any that the client made up. */
  private async decide(call: Call, original: OriginalRequest): Promise<Reply> {
    const { tenantId = '', id = '' } = (await this.decision.allow(call, original)) ?? {};
    return {
      status: 200,
      headers: [
        'x-fleetcard-tenant',
        tenantId,
        'x-fleetcard-client',
        id,
        'cache-control',
        'no-store',
        'content-length',
        '0',
      ],
      body: undefined,
    };
  }

  private async card(call: Call): Promise<Reply> {
    const { request } = call;
    const original = fromRewritten(request, this.settings.keylessSuffixes[0] ?? EXTENDED_CARD);
    if (!isRead(original)) throw onlyReads();
    const card = await (request.headers.authorization === undefined
      ? this.publicCard(call, original)
      : this.extendedCard(call, original));
    return card.replyTo(request, CARD_POLICY);
  }

  private async publicCard(call: Call, original: OriginalRequest): Promise<PreparedAnswer> {
    if (!this.decision.isDiscoveryPath(original.path) || !(await this.decision.isOpen(call, original)))
      throw this.challenges.credentialRequired();
    return this.keyless.card(call);
  }

  private async extendedCard(call: Call, original: OriginalRequest): Promise<PreparedAnswer> {
    const { caller, agent } = await this.callers.admit(call, original);
    if (!hasScope(caller, 'agents:list'))
      throw this.challenges.insufficientScope(schemeOf(call.request), 'agents:list');
    if (!original.path.endsWith(EXTENDED_CARD) && !this.decision.isDiscoveryPath(original.path))
      throw notFound('card path');
    return found(await this.cards.cardOf(agent.sighting, cardAsked(call), 'bare'), 'agent');
  }
}
