import { type Claim, ReplayStore } from './replay-store.js';

const SLOT_MS = 15_000;

/** Ids are grouped by when they may be forgotten, so that forgetting costs nothing for each. */
export class MemoryReplayStore extends ReplayStore {
  private readonly epoch = Date.now();
  private readonly slots = new Map<number, Set<string>>();

  claim(replayId: string, keepUntilMs: number): Claim {
    const now = Date.now();
    for (const [endsAt, ids] of this.slots) {
      if (endsAt < now) this.slots.delete(endsAt);
      else if (ids.has(replayId)) return { first: false, epoch: this.epoch };
    }
    const endsAt = Math.ceil(keepUntilMs / SLOT_MS) * SLOT_MS;
    this.slots.set(endsAt, (this.slots.get(endsAt) ?? new Set<string>()).add(replayId));
    return { first: true, epoch: this.epoch };
  }
}
