// What `apply` does for one agent.
import { isDeepStrictEqual } from 'node:util';
import type { Fleetcard, Item } from '#client';
import type { Change, Exposure, Published } from '../commands/agent-lines.js';
import { deleteAgent } from '../commands/agents.js';
import { EXIT, exitCodeOf, type Fault, faultOf } from '../failure.js';
import { type AgentFile, bodyOf, readAgentFile } from '../files/agent-file.js';

export type Live = Item<'GET /v1/admin/agents'>;

export interface Step {
  slug: string;
  file?: string;
  /** `skipped` is a change that was not tried, because of another's failure. */
  status: 'created' | 'updated' | 'unchanged' | 'held' | 'deleted' | 'failed' | 'skipped';
  revision?: number;
  /** Who sees a new agent, or one for which that changes. */
  exposure?: Exposure;
  /** To the card and to the settings. */
  changes?: Change[];
  adjustments?: Published['adjustments'];
  approval?: Published['approval'];
  /** From the server's dry run: the change would wait for an admin. */
  needsApproval?: true;
  error?: Fault;
}

/** A step, and the request that makes it. */
export interface Planned {
  step: Step;
  body?: string;
}

const LISTED = ['a2aVisibility', 'publicCard'] as const;
const UNLISTED = ['publicUrl', 'invokers', 'routes'] as const;

const changed = (path: string, before: unknown, after: unknown): Change[] =>
  isDeepStrictEqual(before, after) ? [] : [{ path, kind: 'changed', before, after, breaking: false }];

async function settingChanges(
  client: Fleetcard,
  live: Live,
  next: Published,
  { settings }: AgentFile,
): Promise<Change[]> {
  const changes = LISTED.flatMap((name) => changed(name, live[name], next[name]));
  const listSuffices = live.reachable === undefined && ![...UNLISTED, 'sourceUrl'].some((name) => name in settings);
  if (listSuffices) return changes;

  const agent = await client.call('GET /v1/admin/agents/{slug}', { slug: live.slug });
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

/** The server's dry run judges the slug, the settings and the card by the tenant's own rules. */
export async function plan(client: Fleetcard, file: string, slug: string, live?: Live): Promise<Planned> {
  try {
    const read = await readAgentFile(file);
    const body = bodyOf(read);
    const next = await client.call('PUT /v1/admin/agents/{slug}', { slug, dryRun: 'true', body });
    const { revision, adjustments, a2aVisibility, publicCard } = next;
    const foreseen = {
      revision,
      exposure: LISTED.some((name) => live?.[name] !== next[name]) ? { a2aVisibility, publicCard } : undefined,
      adjustments,
      needsApproval: next.approvalReasons?.length ? (true as const) : undefined,
    };
    if (!live) return { step: { slug, file, status: 'created', ...foreseen }, body };

    const changes = [...(next.changes ?? []), ...(await settingChanges(client, live, next, read))];
    const status = revision === live.revision && changes.length === 0 ? 'unchanged' : 'updated';
    // The server never shows a source header's value, so a file that has one is always sent.
    const mustSend = status === 'updated' || Boolean(read.settings.sourceHeader);
    return { step: { slug, file, status, changes, ...foreseen }, body: mustSend ? body : undefined };
  } catch (error) {
    const fault = faultOf(error);
    // A server that is down, or a refused credential, is no fault of the file.
    if (exitCodeOf(fault) !== EXIT.failed) throw error;
    return { step: { slug, file, status: 'failed', error: fault } };
  }
}

const skipped = ({ slug, file }: Step): Step => ({ slug, file, status: 'skipped' });

export const abandoned = ({ step }: Planned): Step => (/^(failed|unchanged)$/.test(step.status) ? step : skipped(step));

/** Gives a function that makes a step. Once the server or the credential has failed, it skips the rest. */
export function stepMaker(client: Fleetcard): (planned: Planned) => Promise<Step> {
  let stopped = false;
  return async ({ step, body }) => {
    const { slug, file } = step;
    if (stopped) return skipped(step);
    try {
      const { approval, revision } = body
        ? await client.call('PUT /v1/admin/agents/{slug}', { slug, body })
        : { approval: await deleteAgent(client, slug), revision: undefined };
      return approval ? { ...step, status: 'held', revision: undefined, approval } : { ...step, revision };
    } catch (error) {
      const fault = faultOf(error);
      if (exitCodeOf(fault) !== EXIT.failed) stopped = true;
      return { slug, file, status: 'failed', error: fault };
    }
  };
}
