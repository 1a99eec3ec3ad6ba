import type { OAuthFlow, OAuthFlowName, OAuthFlows } from '../../agent-card.js';
import { isObject, withoutUndefined } from '../../json.js';
import { Fields, fold, type Field } from '../field.js';
import { screenName } from '../screen.js';
import { readSecurityUrl, requireSecurityUrl } from '../urls.js';
import { readRaisedFlag } from '../values.js';
import { oneofFields } from './oneof.js';
import { readScopeNames } from './scopes.js';

const REQUIRED_URLS: Record<OAuthFlowName, string[]> = {
  authorizationCode: ['authorizationUrl', 'tokenUrl'],
  clientCredentials: ['tokenUrl'],
  deviceCode: ['deviceAuthorizationUrl', 'tokenUrl'],
  implicit: ['authorizationUrl'],
  password: ['tokenUrl'],
};
const FLOW_NAMES = Object.keys(REQUIRED_URLS) as OAuthFlowName[];
const SWAGGER_FLOWS = new Map<string, OAuthFlowName>([
  ['application', 'clientCredentials'],
  ['accesscode', 'authorizationCode'],
]);
export const NO_FLOWS =
  'Callers cannot tell how to get a token. Add flows, such as {clientCredentials: {tokenUrl, scopes}}.';
const UNKNOWN_FLOW = `A2A has no such OAuth flow. Use one of ${FLOW_NAMES.join(', ')}.`;

function readScopes(field: Field): [string, string][] {
  if (!isObject(field.value)) {
    if (field.isPresent) field.adjust('Read as scopes without descriptions.');
    return readScopeNames(field).map((name) => [name, '']);
  }
  return field.entries().map(([name, description]) => {
    if (typeof description.value === 'string') return [name, description.value];
    description.adjust('Kept the scope, with an empty description.');
    return [name, ''];
  });
}

function readFlow(fields: Fields, name: OAuthFlowName): OAuthFlow {
  const urls = REQUIRED_URLS[name].map((key) => [key, requireSecurityUrl(fields.take(key))] as const);
  const scopesField = fields.take('scopes');
  const scopes = readScopes(scopesField);
  for (const [scope] of scopes) screenName(scopesField, scope);
  // a2a.proto marks `scopes` REQUIRED except in the two deprecated flows, where 8.4.1 omits an empty map.
  const hasScopes = scopes.length > 0 || (name !== 'implicit' && name !== 'password');
  if (hasScopes !== scopesField.isPresent)
    scopesField.adjust(hasScopes ? 'Missing, so set to {}.' : 'Left out: it is empty.');
  return withoutUndefined({
    ...Object.fromEntries(urls),
    refreshUrl: readSecurityUrl(fields.take('refreshUrl')),
    scopes: hasScopes ? Object.fromEntries(scopes) : undefined,
    pkceRequired: name === 'authorizationCode' ? readRaisedFlag(fields.take('pkceRequired')) : undefined,
  });
}

function flowNamed(word: unknown): OAuthFlowName | undefined {
  if (typeof word !== 'string') return undefined;
  return SWAGGER_FLOWS.get(fold(word)) ?? FLOW_NAMES.find((name) => fold(name) === fold(word));
}

/** Leaves out the deprecated password flow, which has to be asked for by name. */
function flowImpliedBy(scheme: Fields): OAuthFlowName {
  if (scheme.has('deviceAuthorizationUrl')) return 'deviceCode';
  return scheme.has('authorizationUrl') ? 'authorizationCode' : 'clientCredentials';
}

export const hasFlatFlows = (scheme: Fields): boolean => scheme.has('tokenUrl') || scheme.has('authorizationUrl');

/** The flows of a scheme that holds their URLs itself, as in Swagger 2 and the sample card of A2A 0.1. */
export function readFlatFlows(scheme: Fields): OAuthFlows[] {
  const stated = scheme.take('flows', 'flow', 'grantType', 'grantTypes').items();
  const names = stated.flatMap((item) => {
    const name = flowNamed(item.value);
    if (!name) item.refuse(UNKNOWN_FLOW);
    return name ?? [];
  });
  if (stated.length === 0) names.push(flowImpliedBy(scheme));
  return [...new Set(names)].map((name) => {
    scheme.self.warn(`Its URLs became the OAuth flow ${name}.`);
    return { [name]: readFlow(scheme, name) };
  });
}

/** One result for each flow: a 0.3 scheme may hold several, and a 1.0 scheme only one. */
export function readFlows(field: Field): OAuthFlows[] {
  const fields = oneofFields(field, 'flow');
  const flows = FLOW_NAMES.flatMap((name) => {
    // OpenAPI 3.2 has its own name for the device flow.
    const flow = fields.take(name, ...(name === 'deviceCode' ? ['deviceAuthorization'] : []));
    if (!flow.isPresent) return [];
    const details = new Fields(flow);
    const read = readFlow(details, name);
    details.finish();
    return [{ [name]: read }];
  });
  for (const unknown of fields.untaken()) unknown.refuse(UNKNOWN_FLOW);
  return flows;
}
