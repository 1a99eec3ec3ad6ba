import { Problem } from '../platform/errors/problem.js';

const MAX_ERROR_LENGTH = 2000;
const MAX_TRIES = 3;

/**
 * A source's own fault, fit to be stored although it may quote the source. Anything else, such as the database being
 * away, says nothing of the source's health.
 */
export function faultOf(error: unknown): string {
  if (!(error instanceof Problem) || error.status >= 500) throw error;
  return error.message.slice(0, MAX_ERROR_LENGTH).toWellFormed().replaceAll('\0', '');
}

/** A check that another overtakes is dropped. The other may have fetched earlier, so one made on demand runs again. */
export async function untilRecorded(check: () => Promise<boolean>): Promise<void> {
  for (let tries = 0; tries < MAX_TRIES; tries++) if (await check()) return;
}
