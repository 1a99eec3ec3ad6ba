import { isDeepStrictEqual } from 'node:util';
import type { Fleetcard, Item, Output } from '#client';
import type { Change, Published } from './agent-lines.js';

/** An agent as the list gives it, or whole. */
export type Live = Item<'GET /v1/admin/agents'> | Output<'GET /v1/admin/agents/{slug}'>;

export const LISTED = ['a2aVisibility', 'publicCard'] as const;
const UNLISTED = ['publicUrl', 'invokers', 'routes'] as const;

const changed = (path: string, before: unknown, after: unknown): Change[] =>
  isDeepStrictEqual(before, after) ? [] : [{ path, kind: 'changed', before, after, breaking: false }];

/** A dry run's `changes` are the card's alone. These are what the same request does to the agent's settings. */
export async function settingChanges(
  client: Fleetcard,
  live: Live,
  next: Published,
  settings: object,
): Promise<Change[]> {
  const changes = LISTED.flatMap((name) => changed(name, live[name], next[name]));
  const listSuffices = live.reachable === undefined && ![...UNLISTED, 'sourceUrl'].some((name) => name in settings);
  if (listSuffices) return changes;

  const agent = 'routes' in live ? live : await client.call('GET /v1/admin/agents/{slug}', { slug: live.slug });
  const { sourceUrl, sourceHeader } = settings as { sourceUrl?: string; sourceHeader?: { name: string } | null };
  return [
    ...changes,
    ...UNLISTED.flatMap((name) => changed(name, agent[name], next[name])),
    ...changed('sourceUrl', agent.source?.url ?? null, sourceUrl ? new URL(sourceUrl).href : null),
    ...(sourceHeader === undefined
      ? []
      : changed('sourceHeader', agent.source?.headerName ?? null, sourceHeader?.name ?? null)),
  ];
}
