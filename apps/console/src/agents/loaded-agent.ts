import type { Answer, Connection } from '#client';
import type { Agent } from './exposure.js';

export interface LoadedAgent extends Agent {
  /** Sent with every change, so that none overwrites what this screen has not shown. */
  unchanged: { 'if-match': string };
}

export async function loadAgent(api: Connection, slug: string, signal?: AbortSignal): Promise<LoadedAgent> {
  const { data, headers } = await api.send('GET /v1/admin/agents/{slug}', { slug, signal });
  return { ...data, unchanged: { 'if-match': headers.get('etag') ?? '' } };
}

export const isHeld = ({ status }: Answer<unknown>): boolean => status === 202;

export const outcomeOf = (answer: Answer<unknown>, done: string): string =>
  isHeld(answer) ? 'Sent for approval. Nothing changes until an admin approves it.' : done;
