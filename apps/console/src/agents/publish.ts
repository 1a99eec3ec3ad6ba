import type { Connection } from '#client';
import { parseJson } from '../data/json-text.js';
import type { Draft } from './drafts.js';
import { exposureOf } from './exposure.js';

/** Undefined keeps the stored header, for as long as the origin stays the same. */
function headerOf({ headerName, headerValue, liveSource }: Draft) {
  const [name, value] = [headerName.trim(), headerValue.trim()];
  if (name && value) return { name, value };
  if (!name && !value) return null;
  if (name === liveSource?.headerName) return undefined;
  throw new Error('A header needs both a name and a value.');
}

/** A typed card goes as its text, so that the agent's source is exactly what was in the editor. */
export async function publish(api: Connection, draft: Draft, options: { dryRun?: 'true'; signal?: AbortSignal } = {}) {
  const { slug, from, text, sourceUrl, exposure, precondition } = draft;
  const settings = exposure && exposureOf(exposure);
  const request = { slug: slug.trim(), headers: precondition, ...options };
  if (from === 'json') {
    parseJson(text);
    const members = Object.entries(settings ?? {}).map(([name, value]) => `,"${name}":${JSON.stringify(value)}`);
    return api.send('PUT /v1/admin/agents/{slug}', { ...request, body: `{"card":${text}${members.join('')}}` });
  }
  return api.send('PUT /v1/admin/agents/{slug}', {
    ...request,
    body: { ...settings, sourceUrl: sourceUrl.trim(), sourceHeader: headerOf(draft) },
  });
}
