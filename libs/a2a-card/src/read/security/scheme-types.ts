import type { SchemeType } from '../../agent-card.js';
import { fold } from '../field.js';

export interface NamedType {
  type: SchemeType | 'none';
  /** Set when the word is itself an HTTP authentication scheme. */
  httpScheme?: string;
}

const SPELLINGS: Record<NamedType['type'], string[]> = {
  none: ['none', 'public', 'anonymous', 'noauth'],
  apiKey: ['apikey', 'apikeyauth'],
  http: ['http', 'httpauth'],
  oauth2: ['oauth2', 'oauth2.0', 'oauth2.1', 'oauth'],
  openIdConnect: ['openidconnect', 'oidc'],
  mutualTLS: ['mutualtls', 'mtls'],
};
const HTTP_SCHEME = /^(?:http)?(bearer|basic|dpop|digest|negotiate)(?:auth|token)?$/;

/** What a word such as `Bearer`, `api_key` or `httpAuth` stands for, if that is beyond doubt. */
export function typeNamed(word: unknown): NamedType | undefined {
  if (typeof word !== 'string') return undefined;
  const folded = fold(word);
  const httpScheme = HTTP_SCHEME.exec(folded)?.[1];
  if (httpScheme) return { type: 'http', httpScheme: word.toLowerCase() === httpScheme ? word : httpScheme };
  const type = (Object.keys(SPELLINGS) as NamedType['type'][]).find((key) => SPELLINGS[key].includes(folded));
  return type && { type };
}

export const UNKNOWN_TYPE =
  'Cannot tell how callers authenticate. Declare it in securitySchemes with the type apiKey, http, oauth2, openIdConnect or mutualTLS, and name it in securityRequirements.';
