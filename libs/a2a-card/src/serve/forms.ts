import {
  labelOfScheme,
  typeOfScheme,
  type AgentCapabilities,
  type AgentCard,
  type AgentInterface,
  type AgentSkill,
  type OAuthFlow,
  type SchemeType,
  type SecurityRequirement,
  type SecurityScheme,
  type StoredCard,
} from '../agent-card.js';
import { mapValues, nonEmpty, uniqueBy, withoutUndefined } from '../json.js';

export type CardForm = '1.0' | '0.3';

type OlderSecurity = Record<string, string[]>[];

/** The normal form. In the default form, the fields that 0.x clients read stand beside it. */
export interface ServedCard extends AgentCard {
  capabilities: AgentCapabilities & StoredCard['older'];
  securitySchemes?: Record<string, SecurityScheme & { type?: SchemeType }>;
  skills: (AgentSkill & { security?: OlderSecurity })[];
  url?: string;
  preferredTransport?: string;
  protocolVersion?: string;
  additionalInterfaces?: { url: string; transport: string }[];
  security?: OlderSecurity;
  authentication?: { schemes: string[] };
  supportsAuthenticatedExtendedCard?: boolean;
}

/** A 0.3 client cannot see an interface's version, so it is offered 1.x interfaces only when there are no others. */
function olderEndpoints(interfaces: AgentInterface[]): Partial<ServedCard> {
  const offered = nonEmpty(interfaces.filter((entry) => entry.protocolVersion.startsWith('0.'))) ?? interfaces;
  const additional = offered.map(({ url, protocolBinding }) => ({ url, transport: protocolBinding }));
  return {
    url: offered[0]?.url,
    preferredTransport: offered[0]?.protocolBinding,
    protocolVersion: offered[0]?.protocolVersion,
    additionalInterfaces: uniqueBy(additional, ({ url, transport }) => `${url} ${transport}`),
  };
}

function withOlderKeys(scheme: SecurityScheme): SecurityScheme & { type: SchemeType } {
  const { apiKeySecurityScheme: apiKey, oauth2SecurityScheme: oauth } = scheme;
  // The Python SDK reads only these keys when `type` is present, so they repeat everything, `pkceRequired` included.
  const olderFlow = (flow: OAuthFlow) => ({ scopes: {}, ...flow });
  return withoutUndefined({
    ...scheme,
    type: typeOfScheme(scheme),
    ...(apiKey && { description: apiKey.description, name: apiKey.name, in: apiKey.location }),
    ...(oauth && { ...oauth, flows: mapValues(oauth.flows, olderFlow) }),
    ...scheme.httpAuthSecurityScheme,
    ...scheme.openIdConnectSecurityScheme,
    ...scheme.mtlsSecurityScheme,
  });
}

const olderSecurity = (requirements?: SecurityRequirement[]): OlderSecurity | undefined =>
  requirements?.map(({ schemes = {} }) => mapValues(schemes, ({ list = [] }) => list));

/** Any scheme in this list suffices, so it cannot express a requirement that needs several together. */
function olderAuthentication({
  securitySchemes = {},
  securityRequirements = [],
}: AgentCard): ServedCard['authentication'] {
  const declared = new Map(Object.entries(securitySchemes));
  const labels = securityRequirements.flatMap(({ schemes = {} }) => {
    const [name, another] = Object.keys(schemes);
    if (name === undefined) return ['none'];
    const scheme = declared.get(name);
    return scheme && another === undefined ? [labelOfScheme(scheme)] : [];
  });
  return labels.length > 0 ? { schemes: [...new Set(labels)] } : undefined;
}

export function toForm({ card, older }: StoredCard, form: CardForm): ServedCard {
  if (form === '1.0') return card;
  return withoutUndefined({
    ...card,
    ...olderEndpoints(card.supportedInterfaces),
    capabilities: { ...card.capabilities, ...older },
    securitySchemes: card.securitySchemes && mapValues(card.securitySchemes, withOlderKeys),
    security: olderSecurity(card.securityRequirements),
    authentication: olderAuthentication(card),
    supportsAuthenticatedExtendedCard: card.capabilities.extendedAgentCard,
    skills: card.skills.map((skill) =>
      withoutUndefined({ ...skill, security: olderSecurity(skill.securityRequirements) }),
    ),
  });
}
