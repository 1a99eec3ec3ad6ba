import type { OAuthFlow, OAuthFlowName, OAuthFlows } from '../../agent-card.js';
import { isObject, withoutUndefined } from '../../json.js';
import { Fields, type Field } from '../field.js';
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

function readFlow(field: Field, name: OAuthFlowName): OAuthFlow {
  const fields = new Fields(field);
  const urls = REQUIRED_URLS[name].map((key) => [key, requireSecurityUrl(fields.take(key))] as const);
  const scopesField = fields.take('scopes');
  const scopes = readScopes(scopesField);
  for (const [scope] of scopes) screenName(scopesField, scope);
  // a2a.proto marks `scopes` REQUIRED except in the two deprecated flows, where 8.4.1 omits an empty map.
  const hasScopes = scopes.length > 0 || (name !== 'implicit' && name !== 'password');
  if (hasScopes !== scopesField.isPresent)
    scopesField.adjust(hasScopes ? 'Missing, so set to {}.' : 'Left out: it is empty.');
  const flow = withoutUndefined({
    ...Object.fromEntries(urls),
    refreshUrl: readSecurityUrl(fields.take('refreshUrl')),
    scopes: hasScopes ? Object.fromEntries(scopes) : undefined,
    pkceRequired: name === 'authorizationCode' ? readRaisedFlag(fields.take('pkceRequired')) : undefined,
  });
  fields.finish();
  return flow;
}

/** One result for each flow: a 0.3 scheme may hold several, and a 1.0 scheme only one. */
export function readFlows(field: Field): OAuthFlows[] {
  const fields = oneofFields(field, 'flow');
  const flows = FLOW_NAMES.flatMap((name) => {
    // OpenAPI 3.2 has its own name for the device flow.
    const flow = fields.take(name, ...(name === 'deviceCode' ? ['deviceAuthorization'] : []));
    return flow.isPresent ? [{ [name]: readFlow(flow, name) }] : [];
  });
  for (const unknown of fields.untaken()) {
    unknown.refuse(`A2A has no such OAuth flow. Use one of ${FLOW_NAMES.join(', ')}.`);
  }
  return flows;
}
