import type { Caller } from '../../platform/access/caller.js';
import { audienceOf } from '../visibility.js';
import { type Rendered, rendered } from './rendered.js';
import { summariesOf } from './summary.js';

interface Input {
  rows: string;
  nextCursor?: string;
  caller: Caller;
  publicUrl: string;
}

export function agentList({ rows, nextCursor, caller, publicUrl }: Input): Rendered {
  return rendered(
    JSON.stringify({ agents: summariesOf(rows, publicUrl, (ownerId) => audienceOf(caller, ownerId)), nextCursor }),
  );
}
