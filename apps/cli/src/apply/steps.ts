// What `apply` does for one agent.
import type { Fleetcard } from '#client';
import type { Change, Exposure, Published } from '../commands/agent-lines.js';
import { deleteAgent } from '../commands/agents.js';
import { LISTED, type Live, settingChanges } from '../commands/setting-changes.js';
import { EXIT, exitCodeOf, type Fault, faultOf } from '../failure.js';
import { bodyOf, readAgentFile } from '../files/agent-file.js';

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

    const changes = [...(next.changes ?? []), ...(await settingChanges(client, live, next, read.settings))];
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
