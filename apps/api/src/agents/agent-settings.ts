import { Type } from '@sinclair/typebox';
import { baseUrl } from '../platform/config/variables.js';
import type { Agent } from '../platform/database/generated/client.js';
import { PublicCard, Visibility } from '../platform/database/generated/enums.js';
import { BodyInput, listOf, oneOf, Optional, type Rule } from '../platform/http/fields.js';
import { isPlainPath } from '../platform/http/plain-path.js';
import { Nullable, OneOf } from '../platform/http/schemas.js';

export const VISIBILITIES = Object.values(Visibility);
export const PUBLIC_CARDS = Object.values(PublicCard);
const AUTHS = ['optional', 'required'] as const;
const MAX_URL_LENGTH = 500;

export type AgentRoute = { path: string; auth: (typeof AUTHS)[number] };

const Route = Type.Object({ path: Type.String(), auth: OneOf(AUTHS) }, { additionalProperties: false });

const route: Rule = {
  expected:
    'like {"path": "/a2a/.well-known/agent-card.json", "auth": "optional"}, with an exact, unambiguous path and "auth" optional or required',
  schema: Route,
  accepts(value) {
    const { path, auth, ...rest } = Object(value) as Record<string, unknown>;
    const isPath =
      typeof path === 'string' && path.length <= MAX_URL_LENGTH && isPlainPath(path) && !path.includes('*');
    return isPath && oneOf(AUTHS).accepts(auth) && Object.keys(rest).length === 0;
  },
};

const tenantId: Rule = {
  expected: 'a tenant id',
  schema: { type: 'string' },
  accepts: (value) => typeof value === 'string' && /^ten_[0-9A-Z]{26}$/.test(value),
};

const publicUrl: Rule = {
  expected: `null, or ${baseUrl.expected}`,
  schema: { oneOf: [{ type: 'string', format: 'uri', maxLength: MAX_URL_LENGTH }, { type: 'null' }] },
  accepts: (value) =>
    value === null ||
    (typeof value === 'string' && value.length <= MAX_URL_LENGTH && baseUrl.parse(value) !== undefined),
};

export class AgentSettings extends BodyInput {
  @Optional(oneOf(VISIBILITIES), 'Who can find the agent. A new agent is internal.')
  a2aVisibility?: Visibility;

  @Optional(oneOf(PUBLIC_CARDS), 'What anonymous callers get of an external agent. A new agent has off.')
  publicCard?: PublicCard;

  @Optional(publicUrl, "The agent's address on its gateway. Served cards then show it, and the gateway's security.")
  publicUrl?: string | null;

  @Optional(listOf(tenantId, 0, 1000), 'Other tenants that may call the agent through its gateway, if it is external.')
  invokers?: string[];

  @Optional(listOf(route, 0, 50), 'The only paths that the gateway opens to anonymous reads.')
  routes?: AgentRoute[];
}

export type WantedSettings = Pick<AgentSettings, keyof AgentSettings>;

export const GatewaySettings = Type.Object({
  publicUrl: Nullable(Type.String()),
  invokers: Type.Array(Type.String()),
  routes: Type.Array(Route),
});

export const routesOf = ({ routes }: Pick<Agent, 'routes'>): AgentRoute[] => routes as AgentRoute[];

export const gatewaySettingsOf = (agent: Agent) => ({
  publicUrl: agent.publicUrl,
  invokers: agent.invokers,
  routes: routesOf(agent),
});

/** An omitted setting stays as it is, and a new agent starts closed. */
export function settingsOf(wanted: WantedSettings, live: Agent | null) {
  const url = wanted.publicUrl === undefined ? live?.publicUrl : wanted.publicUrl;
  return {
    visibility: wanted.a2aVisibility ?? live?.visibility ?? 'internal',
    publicCard: wanted.publicCard ?? live?.publicCard ?? 'off',
    publicUrl: url ? new URL(url).href : null,
    invokers: [...new Set(wanted.invokers ?? live?.invokers)],
    routes: wanted.routes ?? (live ? routesOf(live) : []),
  };
}
