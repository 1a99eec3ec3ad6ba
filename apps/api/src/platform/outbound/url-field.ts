import { type Rule, text } from '../http/fields.js';

const MAX_LENGTH = 2000;

export const isWebUrl = (url: URL | null): url is URL =>
  url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password;

export const webUrl: Rule = {
  expected: `an http or https URL of up to ${MAX_LENGTH} characters, without a user name or password`,
  schema: { type: 'string', format: 'uri', maxLength: MAX_LENGTH },
  accepts: (value) => text(MAX_LENGTH).accepts(value) && isWebUrl(URL.parse(value as string)),
};

/** A query may hold a token, so the audit log does without it. */
export function forAudit(address: string): string {
  const { origin, pathname } = new URL(address);
  return origin + pathname;
}
