import pLimit from 'p-limit';

/** Requests that one job has open at once. */
export const AT_ONCE = 8;
const TURN_MS = 5000;

export const BATCH_SIZE = 4 * AT_ONCE;

/** Works through batches for one turn, so that a tenant with much to do then queues behind the others again. */
export async function takeTurn<T>(nextBatch: () => Promise<T[]>, handle: (item: T) => Promise<unknown>): Promise<void> {
  const limit = pLimit(AT_ONCE);
  for (const endsAt = performance.now() + TURN_MS; performance.now() < endsAt;) {
    const batch = await nextBatch();
    if (!batch.length) return;
    const results = await Promise.allSettled(batch.map((item) => limit(handle, item)));
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  }
}
