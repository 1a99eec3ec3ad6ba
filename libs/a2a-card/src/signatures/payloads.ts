// The bytes that a card's signature covers. The specification and the official SDKs disagree on them.
import { canonicalizeAgentCard, type AgentCard as SdkCard } from '@a2a-js/sdk';
import { canonicalJson, isAbsent, isList, isObject, mapValues, type JsonObject } from '../json.js';

export function asServedPayload(card: object): string {
  return canonicalJson({ ...card, signatures: undefined });
}

/** The SDK declares its in-memory type, but starts by parsing the argument as JSON. */
export function sdkPayload(card: object): string {
  return canonicalizeAgentCard({ ...card, signatures: [] } as unknown as SdkCard);
}

/** What a2a.proto says of a message's fields, as far as A2A 8.4.1 depends on it. */
interface Message {
  /** REQUIRED, `optional` or a message: present whenever it is set. */
  kept?: string[];
  /** Left out when it holds its type's default value. */
  plain?: string[];
  /** Fields that hold a message, or a list of them. */
  messages?: Record<string, Message>;
  /** Fields that hold a map of messages. */
  maps?: Record<string, Message>;
}

const REQUIREMENT: Message = { plain: ['schemes'], maps: { schemes: { plain: ['list'] } } };

const FLOWS: Record<string, Message> = {
  authorizationCode: { kept: ['authorizationUrl', 'tokenUrl', 'scopes'], plain: ['refreshUrl', 'pkceRequired'] },
  clientCredentials: { kept: ['tokenUrl', 'scopes'], plain: ['refreshUrl'] },
  deviceCode: { kept: ['deviceAuthorizationUrl', 'tokenUrl', 'scopes'], plain: ['refreshUrl'] },
  implicit: { plain: ['authorizationUrl', 'refreshUrl', 'scopes'] },
  password: { plain: ['tokenUrl', 'refreshUrl', 'scopes'] },
};

const oneof = (messages: Record<string, Message>): Message => ({ kept: Object.keys(messages), messages });

const SCHEME = oneof({
  apiKeySecurityScheme: { kept: ['location', 'name'], plain: ['description'] },
  httpAuthSecurityScheme: { kept: ['scheme'], plain: ['description', 'bearerFormat'] },
  oauth2SecurityScheme: {
    kept: ['flows'],
    plain: ['description', 'oauth2MetadataUrl'],
    messages: { flows: oneof(FLOWS) },
  },
  openIdConnectSecurityScheme: { kept: ['openIdConnectUrl'], plain: ['description'] },
  mtlsSecurityScheme: { plain: ['description'] },
});

const CARD: Message = {
  kept: [
    'name',
    'description',
    'version',
    'supportedInterfaces',
    'provider',
    'documentationUrl',
    'iconUrl',
    'capabilities',
    'defaultInputModes',
    'defaultOutputModes',
    'skills',
  ],
  plain: ['securitySchemes', 'securityRequirements'],
  maps: { securitySchemes: SCHEME },
  messages: {
    supportedInterfaces: { kept: ['url', 'protocolBinding', 'protocolVersion'], plain: ['tenant'] },
    provider: { kept: ['url', 'organization'] },
    capabilities: {
      kept: ['streaming', 'pushNotifications', 'extendedAgentCard'],
      plain: ['extensions'],
      messages: { extensions: { kept: ['params'], plain: ['uri', 'description', 'required'] } },
    },
    securityRequirements: REQUIREMENT,
    skills: {
      kept: ['id', 'name', 'description', 'tags'],
      plain: ['examples', 'inputModes', 'outputModes', 'securityRequirements'],
      messages: { securityRequirements: REQUIREMENT },
    },
  },
};

const isDefault = (value: unknown): boolean =>
  isAbsent(value) || value === '' || value === false || (typeof value === 'object' && Object.keys(value).length === 0);

function project(value: unknown, message: Message): unknown {
  if (isList(value)) return value.map((item) => project(item, message));
  if (!isObject(value)) return value;
  const { kept = [], plain = [], messages = {}, maps = {} } = message;
  const result: JsonObject = {};
  for (const key of [
    ...kept.filter((name) => !isAbsent(value[name])),
    ...plain.filter((name) => !isDefault(value[name])),
  ]) {
    const [member, nested, mapped] = [value[key], messages[key], maps[key]];
    if (mapped && isObject(member)) result[key] = mapValues(member, (entry) => project(entry, mapped));
    else result[key] = nested ? project(member, nested) : member;
  }
  return result;
}

/** A2A 8.4.1: the fields of a2a.proto, without default values unless the field is REQUIRED or `optional`. */
export function specificationPayload(card: object): string {
  return canonicalJson(project(card, CARD));
}
