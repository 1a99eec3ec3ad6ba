import type { Caller } from '../../platform/access/caller.js';
import { type EncodedJson, encodeJson } from '../../platform/http/encoded-json.js';
import { audienceOf } from '../visibility.js';
import type { JsonBytes } from './json-bytes.js';
import { summariesOf } from './summary.js';

interface Input {
  rows: JsonBytes;
  nextCursor?: string;
  caller: Caller;
  publicUrl: string;
}

export function agentList({ rows, nextCursor, caller, publicUrl }: Input): EncodedJson {
  return encodeJson(
    JSON.stringify({ agents: summariesOf(rows, publicUrl, (ownerId) => audienceOf(caller, ownerId)), nextCursor }),
  );
}
