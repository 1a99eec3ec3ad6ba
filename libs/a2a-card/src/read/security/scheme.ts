import { SCHEME_TYPES, type OAuthFlows, type SecurityScheme } from '../../agent-card.js';
import { isObject, isSameJson, withoutUndefined } from '../../json.js';
import { Fields, fold, type Field } from '../field.js';
import { readSecurityUrl, requireSecurityUrl } from '../urls.js';
import { fillIn, readText, readToken } from '../values.js';
import { NO_FLOWS, hasFlatFlows, readFlatFlows, readFlows } from './flows.js';
import { oneofFields } from './oneof.js';
import { UNKNOWN_TYPE, typeNamed, type NamedType } from './scheme-types.js';

const MEMBERS = Object.keys(SCHEME_TYPES) as (keyof SecurityScheme)[];
const HEADER_KEYS = ['header', 'headerName', 'apiKeyHeader'];

// RFC 9110 5.6.2: header names and authentication schemes are tokens.
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

function readApiKey(fields: Fields): { location: string; name: string } {
  const headerKey = HEADER_KEYS.find((key) => fields.has(key));
  const nameField = headerKey ? fields.take(headerKey) : fields.take('name', 'paramName', 'parameterName', 'keyName');
  const name = readToken(nameField) ?? '';
  if (!name || (headerKey && !TOKEN.test(name))) {
    nameField.refuse('Write just the name of the header, query parameter or cookie that carries the API key.');
  } else if (headerKey) nameField.adjust('Read as "name".');

  const locationField = fields.take('location', 'in');
  const isHeader = headerKey !== undefined || /^(x-|authorization$)/i.test(name);
  const written = readToken(locationField) ?? (isHeader ? fillIn(locationField, 'header') : '');
  const location = written.toLowerCase();
  if (!['header', 'query', 'cookie'].includes(location)) {
    locationField.refuse('Callers need to know where the API key goes. Write "header", "query" or "cookie".');
  } else if (location !== written) locationField.adjust(`Read as "${location}".`);
  return { location, name };
}

function readHttp(fields: Fields, impliedScheme?: string): { scheme: string; bearerFormat?: string } {
  const field = fields.take('scheme');
  const written = readToken(field);
  const scheme = impliedScheme ?? written ?? (fields.has('bearerFormat') ? fillIn(field, 'bearer') : '');
  if (!TOKEN.test(scheme)) field.refuse('Name the HTTP authentication scheme in one word, such as "Bearer".');
  else if (
    written &&
    ![fold(scheme), 'http'].includes(fold(typeNamed(written)?.httpScheme ?? written)) &&
    written !== scheme
  ) {
    field.refuse(`Contradicts the type, ${scheme}. Write the type "http" and one scheme.`);
  }
  return { scheme, bearerFormat: readText(fields.take('bearerFormat')) };
}

function flowsOf(fields: Fields): OAuthFlows[] {
  const field = fields.take('flows');
  if (isObject(field.value)) return readFlows(field);
  if (hasFlatFlows(fields)) return readFlatFlows(fields);
  if (field.isPresent && !isSameJson(field.value, [])) field.refuse(NO_FLOWS);
  return [];
}

function readOAuth(fields: Fields, description?: string): SecurityScheme[] {
  const oauth2MetadataUrl = readSecurityUrl(fields.take('oauth2MetadataUrl', 'metadataUrl'));
  const flows = flowsOf(fields);
  const field = fields.take('flows');
  if (flows.length === 0 && !oauth2MetadataUrl) field.warn(`Kept, without flows. ${NO_FLOWS}`);
  else if (flows.length === 0 && !isObject(field.value)) field.adjust('Missing, so set to {}.');
  return (flows.length > 0 ? flows : [{}]).map((flow) => ({
    oauth2SecurityScheme: withoutUndefined({ description, flows: flow, oauth2MetadataUrl }),
  }));
}

/** The 1.0 schemes that `fields` describes: none for "no authentication", and one for each OAuth flow. */
export function readSchemeDetails({ type, httpScheme }: NamedType, fields: Fields): SecurityScheme[] {
  if (type === 'none') return [];
  const description = readText(fields.take('description'));
  const described = <T extends object>(details: T) => withoutUndefined({ description, ...details });
  switch (type) {
    case 'apiKey':
      return [{ apiKeySecurityScheme: described(readApiKey(fields)) }];
    case 'http':
      return [{ httpAuthSecurityScheme: described(readHttp(fields, httpScheme)) }];
    case 'oauth2':
      return readOAuth(fields, description);
    case 'openIdConnect': {
      const url = fields.take('openIdConnectUrl', 'discoveryUrl', 'url');
      return [{ openIdConnectSecurityScheme: described({ openIdConnectUrl: requireSecurityUrl(url) }) }];
    }
    case 'mutualTLS':
      return [{ mtlsSecurityScheme: described({}) }];
  }
}

/** The type that an object in an older shape, or a bare word, gives itself. */
export function statedType(fields: Fields): NamedType | undefined {
  if (typeof fields.self.value === 'string') return typeNamed(fields.self.value);
  return typeNamed(fields.take(fields.has('type') ? 'type' : 'scheme').value);
}

function readMember(outer: Fields, member: keyof SecurityScheme): SecurityScheme[] {
  const type = SCHEME_TYPES[member];
  const olderType = outer.take('type');
  if ((typeNamed(olderType.value)?.type ?? type) !== type)
    olderType.refuse(`Contradicts ${member}. Keep one of the two.`);
  else if (olderType.isPresent) olderType.adjust(`Already stated by ${member}.`);
  const inner = new Fields(outer.take(member));
  const schemes = readSchemeDetails({ type }, inner);
  inner.finish();
  outer.finish(`only ${member} is read`);
  return schemes;
}

/** Reads a value of `securitySchemes`, in the shape of any A2A version. */
export function readScheme(field: Field): SecurityScheme[] {
  const fields = oneofFields(field, 'scheme');
  const [member, second] = MEMBERS.filter((key) => fields.has(key));
  if (second) field.refuse('A scheme has one type. Declare a scheme for each.');
  if (member) return readMember(fields, member);

  const named = statedType(fields);
  if (!named) {
    (fields.has('type') ? fields.take('type') : field).refuse(UNKNOWN_TYPE);
    return [];
  }
  if (named.type === 'none') field.warn('Left out: it stands for no authentication.');
  else field.adjust('Converted to the A2A 1.0 shape.');
  const schemes = readSchemeDetails(named, fields);
  fields.finish();
  return schemes;
}
