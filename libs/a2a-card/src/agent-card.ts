// The normal form: the JSON of a2a.proto's AgentCard, with default values left out as A2A 8.4.1 asks.

export interface AgentCard {
  name: string;
  description: string;
  version: string;
  supportedInterfaces: AgentInterface[];
  provider?: AgentProvider;
  documentationUrl?: string;
  iconUrl?: string;
  capabilities: AgentCapabilities;
  securitySchemes?: Record<string, SecurityScheme>;
  securityRequirements?: SecurityRequirement[];
  defaultInputModes: string[];
  defaultOutputModes: string[];
  skills: AgentSkill[];
}

export interface AgentInterface {
  url: string;
  protocolBinding: string;
  protocolVersion: string;
  tenant?: string;
}

export interface AgentProvider {
  organization: string;
  url: string;
}

export interface AgentCapabilities {
  streaming?: boolean;
  pushNotifications?: boolean;
  extendedAgentCard?: boolean;
  extensions?: AgentExtension[];
}

export interface AgentExtension {
  uri: string;
  description?: string;
  required?: boolean;
  params?: Record<string, unknown>;
}

export interface AgentSkill {
  id: string;
  name: string;
  description: string;
  tags: string[];
  examples?: string[];
  inputModes?: string[];
  outputModes?: string[];
  securityRequirements?: SecurityRequirement[];
}

/** All of its schemes are needed together. Without any, it admits anonymous callers. */
export interface SecurityRequirement {
  schemes?: Record<string, { list?: string[] }>;
}

/** Exactly one member is set. */
export interface SecurityScheme {
  apiKeySecurityScheme?: { description?: string; location: string; name: string };
  httpAuthSecurityScheme?: { description?: string; scheme: string; bearerFormat?: string };
  oauth2SecurityScheme?: { description?: string; flows: OAuthFlows; oauth2MetadataUrl?: string };
  openIdConnectSecurityScheme?: { description?: string; openIdConnectUrl: string };
  mtlsSecurityScheme?: { description?: string };
}

export type OAuthFlowName = 'authorizationCode' | 'clientCredentials' | 'deviceCode' | 'implicit' | 'password';

/** At most one member is set. */
export type OAuthFlows = Partial<Record<OAuthFlowName, OAuthFlow>>;

export interface OAuthFlow {
  authorizationUrl?: string;
  deviceAuthorizationUrl?: string;
  tokenUrl?: string;
  refreshUrl?: string;
  scopes?: Record<string, string>;
  pkceRequired?: boolean;
}

export interface StoredCard {
  card: AgentCard;
  /** What only the default form serves and the normal form cannot express. */
  older: { stateTransitionHistory?: boolean };
}

/** The 0.3 `type` of each member of the 1.0 `SecurityScheme`. */
export const SCHEME_TYPES = {
  apiKeySecurityScheme: 'apiKey',
  httpAuthSecurityScheme: 'http',
  oauth2SecurityScheme: 'oauth2',
  openIdConnectSecurityScheme: 'openIdConnect',
  mtlsSecurityScheme: 'mutualTLS',
} as const;

export type SchemeType = (typeof SCHEME_TYPES)[keyof SecurityScheme];

export const typeOfScheme = (scheme: SecurityScheme): SchemeType =>
  SCHEME_TYPES[Object.keys(scheme)[0] as keyof SecurityScheme];

/** What `authentication.schemes` of A2A 0.1 calls this scheme. */
export const labelOfScheme = (scheme: SecurityScheme): string =>
  scheme.httpAuthSecurityScheme?.scheme ?? typeOfScheme(scheme);

/** The extension whose `params` list a tenant's agents. */
export const FLEET_EXTENSION = 'urn:fleetcard:fleet:v1';
