import type { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';
import { RateLimiterRedis, RateLimiterRes } from 'rate-limiter-flexible';
import { withDeadline } from '../deadline.js';
import { Problem } from '../errors/problem.js';

const WINDOW_MS = 60_000;
const MAX_BUCKETS = 50_000;
const REDIS_WAIT_MS = 500;
const FIRST_LEASE = 256;
/** A lease is at most this part of what is left, which bounds what an idle replica keeps from the others. */
const LEASE_SHARE = 1 / 20;

interface Bucket {
  endsAt: number;
  /** Requests that this replica may still admit without asking. */
  leased: number;
  /** All that this replica has leased in the window. */
  taken: number;
  /** What all replicas had left when this one last asked. */
  left: number;
  renewal?: Promise<void>;
}

/**
 * Requests a minute for each key, across replicas. A replica leases requests from the shared count in batches,
 * so most cost no round trip and the total is never exceeded. Without Redis it counts alone.
 */
export class RateLimit {
  private readonly buckets = new LRUCache<string, Bucket>({ max: MAX_BUCKETS });
  private readonly shared?: RateLimiterRedis;

  constructor(
    private readonly perMinute: number,
    private readonly subject: string,
    redis: Redis | undefined,
    keyPrefix: string,
  ) {
    this.shared =
      redis && new RateLimiterRedis({ storeClient: redis, keyPrefix, points: perMinute, duration: WINDOW_MS / 1000 });
  }

  /** Counts one request or refuses it. Returns a promise only when it has to ask Redis. */
  take(key: string): Promise<void> | undefined {
    const now = Date.now();
    const bucket = this.bucketOf(key, now);
    if (bucket.leased === 0) {
      if (bucket.left === 0) throw this.refusal(bucket.endsAt - now);
      if (this.shared) return (bucket.renewal ??= this.renew(this.shared, key, bucket)).then(() => this.take(key));
      this.grant(bucket, bucket.left, bucket.left);
    }
    bucket.leased--;
    return undefined;
  }

  private bucketOf(key: string, now: number): Bucket {
    let bucket = this.buckets.get(key);
    if (!bucket || bucket.endsAt <= now) {
      bucket = { endsAt: now + WINDOW_MS, leased: 0, taken: 0, left: this.perMinute, renewal: undefined };
      this.buckets.set(key, bucket);
    }
    return bucket;
  }

  private async renew(shared: RateLimiterRedis, key: string, bucket: Bucket): Promise<void> {
    const wanted = Math.max(1, Math.min(Math.max(FIRST_LEASE, bucket.taken), Math.floor(bucket.left * LEASE_SHARE)));
    // The library rejects with the count when it passes the limit, and with an error when Redis fails.
    const count = await withDeadline(shared.consume(key, wanted), REDIS_WAIT_MS).catch((refusal: unknown) => refusal);
    if (count instanceof RateLimiterRes) {
      bucket.endsAt = Date.now() + count.msBeforeNext;
      this.grant(bucket, wanted, Math.min(bucket.left, this.perMinute - count.consumedPoints + wanted));
    } else {
      this.grant(bucket, wanted, bucket.left);
    }
    bucket.renewal = undefined;
  }

  private grant(bucket: Bucket, wanted: number, available: number): void {
    bucket.leased = Math.max(0, Math.min(wanted, available));
    bucket.taken += bucket.leased;
    bucket.left = Math.max(0, available - wanted);
  }

  private refusal(waitMs: number): Problem {
    const seconds = Math.max(1, Math.ceil(waitMs / 1000));
    return new Problem(
      'rate_limited',
      `The limit is ${this.perMinute} ${this.subject} a minute. Try again in ${seconds} s.`,
      {
        headers: { 'retry-after': String(seconds) },
      },
    );
  }
}
