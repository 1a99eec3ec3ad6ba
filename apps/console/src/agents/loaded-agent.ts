import type { Answer, Connection } from '#client';
import { isRefusal } from '../ui/notices.js';
import type { Agent } from './exposure.js';

export interface LoadedAgent extends Agent {
  /** Sent with every change, so that none overwrites what this screen has not shown. */
  unchanged: { 'if-match': string };
}

export async function loadAgent(api: Connection, slug: string, signal?: AbortSignal): Promise<LoadedAgent> {
  const { data, headers } = await api.send('GET /v1/admin/agents/{slug}', { slug, signal });
  return { ...data, unchanged: { 'if-match': headers.get('etag') ?? '' } };
}

export const loadAgentIfAny = (api: Connection, slug: string, signal?: AbortSignal): Promise<LoadedAgent | undefined> =>
  loadAgent(api, slug, signal).catch((error: unknown) => {
    if (isRefusal(error, 'not_found')) return undefined;
    throw error;
  });

/** Holds a change to this agent, or to there being none. */
export const preconditionOf = (agent?: LoadedAgent) => agent?.unchanged ?? { 'if-none-match': '*' };

export const versionOf = (agent?: LoadedAgent): string | undefined => agent?.unchanged['if-match'];

export const isHeld = ({ status }: Answer<unknown>): boolean => status === 202;

export const outcomeOf = (answer: Answer<unknown>, done: string): string =>
  isHeld(answer) ? 'Sent for approval. Nothing changes until an admin approves it.' : done;
