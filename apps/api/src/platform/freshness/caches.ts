import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { Metrics } from '../observing/metrics.js';
import { TenantDirectory } from './tenant-directory.js';
import { VersionedCache } from './versioned-cache.js';

/** Each kind has its own share of FLEETCARD_CACHE_MB, so that a flood of one cannot evict the others. */
const SHARES = { cards: 0.3, fleets: 0.3, lists: 0.1, agents: 0.21, owners: 0.01, credentials: 0.04, keyrings: 0.04 };

@Injectable()
export class Caches {
  private readonly created = new Map<string, Pick<VersionedCache<object>, 'hits' | 'builds' | 'bytes' | 'clear'>>();

  constructor(
    private readonly settings: Settings,
    directory: TenantDirectory,
    metrics: Metrics,
  ) {
    directory.on('rewound', () => this.created.forEach((cache) => cache.clear()));

    const each = (figure: 'hits' | 'builds' | 'bytes') => (): [{ cache: string }, number][] =>
      [...this.created].map(([name, cache]) => [{ cache: name }, cache[figure]]);
    metrics.sampled('counter', 'cache_hits_total', 'Reads answered from memory', ['cache'], each('hits'));
    metrics.sampled('counter', 'cache_builds_total', 'Entries built from the database', ['cache'], each('builds'));
    metrics.sampled('gauge', 'cache_bytes', 'Bytes held', ['cache'], each('bytes'));
  }

  create<T extends object>(name: keyof typeof SHARES, bytesOf: (value: T) => number): VersionedCache<T> {
    const cache = new VersionedCache(this.settings.cacheBytes * SHARES[name], bytesOf);
    this.created.set(name, cache);
    return cache;
  }
}
