// `authentication` of A2A 0.1, and the many things that people put in its place.
import type { SecurityRequirement } from '../../agent-card.js';
import { canonicalJson, isList, isObject, isSameJson, parseJson, uniqueBy, type JsonObject } from '../../json.js';
import { Fields, fold, type Field } from '../field.js';
import { screen } from '../screen.js';
import { readFlag } from '../values.js';
import { NO_FLOWS } from './flows.js';
import { requirementOf } from './requirements.js';
import type { SchemeSet } from './scheme-set.js';
import { UNKNOWN_TYPE, typeNamed, type NamedType } from './scheme-types.js';
import { readSchemeDetails, statedType } from './scheme.js';

/** One way to authenticate: the word for it, and the object that holds its details. */
interface Way {
  source: Field;
  word: string;
  named?: NamedType;
  details: Fields;
}

const ANONYMOUS: string[] = [];

/** `credentials` may hold a secret, so only a header name, scopes or the URLs of an OAuth server are ever taken from it. */
function hintsIn(credentials: unknown): JsonObject {
  if (typeof credentials === 'string') {
    if (/^https?:\S*\/\.well-known\/openid-configuration$/.test(credentials)) return { openIdConnectUrl: credentials };
    if (/^https?:\S*\/\.well-known\/oauth-authorization-server$/.test(credentials))
      return { oauth2MetadataUrl: credentials };
  }
  const parsed = typeof credentials === 'string' ? parseJson(credentials) : credentials;
  const isHint = ([key, value]: [string, unknown]) =>
    ['authorizationurl', 'tokenurl', 'scopes'].includes(fold(key)) ||
    (['in', 'location', 'name', 'header', 'headername'].includes(fold(key)) &&
      typeof value === 'string' &&
      /^[\w-]+$/.test(value));
  return Object.fromEntries(Object.entries(isObject(parsed) ? parsed : {}).filter(isHint));
}

function detailsOf(field: Field): Fields {
  const { value } = field;
  if (!isObject(value)) return new Fields(field);
  // Text inside JSON text has not been screened with the rest of the card.
  const hints = screen(field.child('credentials', hintsIn(value.credentials))) as JsonObject;
  return new Fields(field.holding({ ...hints, ...value }));
}

function wayOf(source: Field, shared: Fields): Way {
  if (typeof source.value === 'string')
    return { source, word: source.value, named: typeNamed(source.value), details: shared };
  const details = source === shared.self ? shared : detailsOf(source);
  return { source, word: '', named: statedType(details), details };
}

function waysIn(field: Field, fields: Fields): Way[] {
  if (field.value === false || field.value === '') return [];
  if (isList(field.value)) return field.items().map((item) => wayOf(item, fields));
  if (!isObject(field.value)) return [wayOf(field, fields)];
  const list = fields.take('schemes', 'methods', 'types');
  const listed = list.items().map((item) => wayOf(item, fields));
  if (listed.length > 0 || (list.isPresent && !fields.has('type') && !fields.has('scheme'))) return listed;
  const isOnlyRemarks = field
    .entries()
    .every(([key, member]) => !member.isPresent || /^(description|notes?|required)$/.test(key));
  return isOnlyRemarks ? [] : [wayOf(fields.self, fields)];
}

/** The names of the schemes that a way stands for, declaring them if the card has not. */
function schemesFor({ source, word, named, details }: Way, schemes: SchemeSet): string[] {
  if (named?.type === 'none') return ANONYMOUS;
  const declared = word && (schemes.named(word) ?? schemes.ofKind(word));
  if (declared) return declared;
  if (!named) {
    source.refuse(UNKNOWN_TYPE);
    return ANONYMOUS;
  }
  const sameKind = ({ type, httpScheme }: NamedType) => (word ? schemes.ofKind(httpScheme ?? type) : undefined);
  const isDiscovered = named.type === 'oauth2' && details.has('openIdConnectUrl') && !details.has('flows');
  const meant: NamedType = isDiscovered ? { type: 'openIdConnect' } : named;
  const known = sameKind(named) ?? sameKind(meant);
  if (known) return known;
  const read = readSchemeDetails(meant, details);
  // Here the word alone would declare a scheme, and people also write it for a plain bearer token.
  if (isSameJson(read[0]?.oauth2SecurityScheme?.flows, {}) && !read[0]?.oauth2SecurityScheme?.oauth2MetadataUrl) {
    details.take('flows').refuse(NO_FLOWS);
  }
  return schemes.declareUnnamed(source, read);
}

/**
 * Declares the schemes that `authentication` names, and returns the card's requirements.
 * Those from `readStated` win, since another alternative beside them would weaken them.
 */
export function readAuthentication(
  field: Field,
  schemes: SchemeSet,
  readStated: () => SecurityRequirement[],
): SecurityRequirement[] {
  if (!field.isPresent) return readStated();
  const fields = detailsOf(field);
  const ways = waysIn(field, fields);
  // A set of the lists themselves, so that naming many schemes many times stays linear.
  const alternatives = new Set(ways.map((way) => schemesFor(way, schemes)));
  const isRequired = readFlag(fields.take('required'));
  for (const details of new Set([fields, ...ways.map((way) => way.details)]))
    details.finish('A2A 1.0 has no place for it');

  const stated = readStated();
  if (stated.length > 0) {
    field.warn('Its schemes are in securitySchemes, and the requirements stated beside it decide which are needed.');
    return stated;
  }
  const requirements = [...alternatives].flatMap((names) => names.map((name) => requirementOf([[name, []]])));
  if (requirements.length === 0) {
    if (isRequired) field.refuse(UNKNOWN_TYPE);
    field.adjust('Left out: it asks for no authentication.');
    return [];
  }
  field.adjust('Converted to securitySchemes and securityRequirements; any one of the schemes suffices.');
  const isOptional = isRequired === false || (!isRequired && alternatives.has(ANONYMOUS));
  if (isOptional) field.warn('It makes authentication optional, so an empty requirement admits anonymous callers.');
  return uniqueBy(isOptional ? [...requirements, {}] : requirements, canonicalJson);
}
