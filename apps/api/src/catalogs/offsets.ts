import { invalidField } from '../platform/errors/problem.js';

export const tokenAt = (offset: number): string => Buffer.from(`at:${offset}`).toString('base64url');

/** Where a page starts. `path` names the field that held the token. */
export function offsetOf(token: string | undefined, path: string): number {
  if (!token) return 0;
  const offset = /^at:(\d{1,8})$/.exec(Buffer.from(token, 'base64url').toString())?.[1];
  if (offset) return Number(offset);
  throw invalidField(path, 'must be one that an earlier page gave.');
}
