import { LRUCache } from 'lru-cache';
import { unavailable } from '../errors/problem.js';

/** The key, the bookkeeping and the object headers of one entry. */
const ENTRY_BYTES = 400;
const IDLE_AFTER_MS = 30_000;

interface Versioned<T> {
  version: number;
  value: T;
}

type Build<T> = (outdated?: Versioned<T>) => Promise<T>;

interface Queue<T> {
  version: number;
  running: Promise<T>;
  next?: { version: number; build: Build<T> };
}

/**
 * Values built on first use and bounded in bytes. A key has one build at a time, which concurrent misses share,
 * so an older build can never replace a newer one.
 */
export class VersionedCache<T extends object> {
  hits = 0;
  builds = 0;

  private readonly held: LRUCache<string, Versioned<T> & { usedAt: number }>;
  private readonly queues = new Map<string, Queue<T>>();
  private clearings = 0;

  constructor(
    maxBytes: number,
    bytesOf: (value: T) => number,
    private readonly grew: () => void,
  ) {
    this.held = new LRUCache({
      maxSize: Math.ceil(maxBytes),
      sizeCalculation: ({ value }, key) => ENTRY_BYTES + key.length + Math.ceil(bytesOf(value)),
    });
  }

  get bytes(): number {
    return this.held.calculatedSize;
  }

  /** A value at least as new as `version`. `build` gets the outdated one, if it is still held. */
  get(key: string, version: number, build: Build<T>): T | Promise<T> {
    const entry = this.held.get(key);
    if (entry) entry.usedAt = performance.now();
    if (entry && entry.version >= version) {
      this.hits++;
      return entry.value;
    }
    const queue = this.queues.get(key);
    if (!queue) return this.start(key, version, build, entry);
    if (queue.version >= version) return queue.running;

    // Whatever arrives during a build shares the one that follows it, at the newest version asked for.
    const next = (queue.next ??= { version, build });
    if (next.version < version) Object.assign(next, { version, build });
    const { clearings } = this;
    const retry = () => {
      this.assertNotClearedSince(clearings);
      return this.get(key, next.version, next.build);
    };
    return queue.running.then(retry, retry);
  }

  holdsIdle(): boolean {
    const [leastRecent] = this.held.rvalues();
    return leastRecent !== undefined && performance.now() - leastRecent.usedAt > IDLE_AFTER_MS;
  }

  dropLeastRecent(): void {
    this.held.pop();
  }

  clear(): void {
    this.held.clear();
    this.queues.clear();
    this.clearings++;
  }

  /** A read that began before a clearing holds version numbers that are too high, and must file nothing under them. */
  private assertNotClearedSince(clearings: number): void {
    if (clearings !== this.clearings) throw unavailable('The database went back to an earlier state during this read.');
  }

  private start(key: string, version: number, build: Build<T>, outdated?: Versioned<T>): Promise<T> {
    this.builds++;
    const { clearings } = this;
    const running = build(outdated)
      .then((value) => {
        this.assertNotClearedSince(clearings);
        this.held.set(key, { version, value, usedAt: performance.now() });
        this.grew();
        return value;
      })
      .finally(() => clearings === this.clearings && this.queues.delete(key));
    this.queues.set(key, { version, running });
    return running;
  }
}
