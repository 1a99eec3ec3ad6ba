import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';

/** Requests that one job has open at once. */
export const AT_ONCE = 8;
const TURN_MS = 5000;

export const BATCH_SIZE = 4 * AT_ONCE;

/**
 * Works through batches for one turn, so that a tenant with much to do then queues behind the others again.
 * Items start `gapMs` apart. Those that start together also finish together, and hold up reads for as long as all take.
 */
export async function takeTurn<T>(
  nextBatch: () => Promise<T[]>,
  handle: (item: T) => Promise<unknown>,
  gapMs = 0,
): Promise<void> {
  const limit = pLimit(AT_ONCE);
  let lastStart: Promise<unknown> = Promise.resolve();
  const start = async (item: T) => {
    if (gapMs) await (lastStart = lastStart.then(() => sleep(gapMs)));
    return handle(item);
  };
  for (const endsAt = performance.now() + TURN_MS; performance.now() < endsAt;) {
    const batch = await nextBatch();
    if (!batch.length) return;
    const results = await Promise.allSettled(batch.map((item) => limit(start, item)));
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  }
}
