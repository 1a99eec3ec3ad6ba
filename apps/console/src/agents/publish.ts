import type { Connection } from '#client';
import { parseJson } from '../data/json-text.js';
import type { Draft } from './drafts.js';
import { exposureOf } from './exposure.js';

/** A typed card goes as its text, so that the agent's source is exactly what was in the editor. */
export async function publish(api: Connection, draft: Draft, options: { dryRun?: 'true'; signal?: AbortSignal } = {}) {
  const { slug, from, text, sourceUrl, headerName, headerValue, exposure, precondition } = draft;
  const settings = exposure && exposureOf(exposure);
  const request = { slug: slug.trim(), headers: precondition, ...options };
  if (from === 'json') {
    parseJson(text);
    const members = Object.entries(settings ?? {}).map(([name, value]) => `,"${name}":${JSON.stringify(value)}`);
    return api.send('PUT /v1/admin/agents/{slug}', { ...request, body: `{"card":${text}${members.join('')}}` });
  }
  const name = headerName.trim();
  // A name without a value is the stored header, which the server keeps while the origin stays the same.
  const sourceHeader = name ? (headerValue || exposure ? { name, value: headerValue.trim() } : undefined) : null;
  return api.send('PUT /v1/admin/agents/{slug}', {
    ...request,
    body: { ...settings, sourceUrl: sourceUrl.trim(), sourceHeader },
  });
}
