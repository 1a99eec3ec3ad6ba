import type { Field } from './field.js';
import { readToken } from './values.js';

const WEB = ['http', 'https'];
const PLACEHOLDER = /[{}<>]|\$[A-Z_(]/;
// Parsers disagree on these, so two readers could see two hosts.
const AMBIGUOUS = /[\s\\\p{Cc}\p{Cf}]/u;

// A host name has at most 253 characters, and encoding a long international one takes quadratic time.
const MAX_AUTHORITY_LENGTH = 300;

const NOT_A_URL = 'is not an absolute http(s) URL';
export const OTHER_SCHEME = 'uses a scheme other than http(s)';
export const HAS_CREDENTIALS = 'holds a user name or password, which every reader of the card would see';

// Once optimised, `URL.canParse` of Node 20 misreads Latin-1 host names.
const parses = (url: string): boolean => URL.parse(url) !== null;

/** Why a URL cannot be served, as the end of a sentence. It never repeats the URL, which may hold a secret. */
export function urlFault(url: string, schemes: readonly string[] = WEB): string | undefined {
  if (PLACEHOLDER.test(url)) return 'holds a placeholder that was never filled in';
  const [, scheme, authority] = /^([a-z][a-z\d+.-]*):\/\/([^/?#]+)/i.exec(url) ?? [];
  if (!scheme || !authority) return NOT_A_URL;
  if (authority.includes('@')) return HAS_CREDENTIALS;
  if (authority.length > MAX_AUTHORITY_LENGTH || AMBIGUOUS.test(url) || !parses(url)) return NOT_A_URL;
  return schemes.includes(scheme.toLowerCase()) ? undefined : OTHER_SCHEME;
}

export function endpointFault(url: string, binding: string): string | undefined {
  if (binding === 'JSONRPC' || binding === 'HTTP+JSON') return urlFault(url);
  if (binding !== 'GRPC') return urlFault(url, [...WEB, 'ws', 'wss']);
  const isHostAndPort = /^([\w.-]+|\[[\da-f:]+\]):\d{1,5}$/i.test(url);
  return urlFault(isHostAndPort ? `https://${url}` : url, [...WEB, 'grpc', 'grpcs']);
}

/** A link for people. The card is still useful without it. */
export function readLink(field: Field): string | undefined {
  const url = readToken(field);
  const fault = url && urlFault(url);
  if (!fault) return url;
  field.adjust(`Left out: it ${fault}.`);
  return undefined;
}

/** A2A takes its schemes from OpenAPI, where a path stands for that path on the API's own server. */
function resolvePath(field: Field, url: string): string {
  const { baseUrl } = field.report;
  if (!baseUrl || !/^\/(?!\/)/.test(url)) return url;
  field.warn("Read as a path on the agent's own host.");
  return new URL(baseUrl).origin + url;
}

/** A URL that callers send credentials to or take keys from, which is never dropped. */
export function readSecurityUrl(field: Field): string | undefined {
  const written = readToken(field);
  const url = written && resolvePath(field, written);
  const fault = url && urlFault(url);
  if (fault) field.refuse(`This ${fault}. Write the full https:// URL.`);
  return url;
}

export function requireSecurityUrl(field: Field): string {
  const url = readSecurityUrl(field);
  if (url === undefined) field.refuse('Missing, and callers cannot sign in without it. Add the full https:// URL.');
  return url ?? '';
}
