import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { Metrics } from '../observing/metrics.js';
import { TenantDirectory } from './tenant-directory.js';
import { VersionedCache } from './versioned-cache.js';

/**
 * A kind may use whatever room in FLEETCARD_CACHE_MB is free. When there is none, idle entries go first, and entries in
 * use divide it in these proportions. The catalogs' are sized for a tenant of 10,000 agents.
 */
const SHARES = {
  cards: 0.24,
  exposures: 0.01,
  guards: 0.02,
  fleets: 0.22,
  catalogs: 0.12,
  catalogEntries: 0.22,
  cardDigests: 0.04,
  fleetRows: 0.07,
  lists: 0.05,
  agents: 0.21,
  owners: 0.01,
  credentials: 0.04,
  keyrings: 0.04,
};

type Kind = keyof typeof SHARES;
type AnyCache = Pick<VersionedCache<object>, 'hits' | 'builds' | 'bytes' | 'clear' | 'dropLeastRecent' | 'holdsIdle'>;
type Held = [Kind, AnyCache];

const fullness = ([kind, { bytes }]: Held) => bytes / SHARES[kind];
const fullestOf = (caches: Held[]): Held =>
  caches.reduce((one, other) => (fullness(one) > fullness(other) ? one : other));

function nextToShrink(all: Held[]): Held {
  const fullest = fullestOf(all);
  // Anyone can make up filters without end, so lists displace nothing beyond their share.
  const idle = fullest[0] === 'lists' ? [] : all.filter(([, cache]) => cache.holdsIdle());
  return idle.length ? fullestOf(idle) : fullest;
}

@Injectable()
export class Caches {
  private readonly created = new Map<Kind, AnyCache>();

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

  create<T extends object>(kind: Kind, bytesOf: (value: T) => number): VersionedCache<T> {
    const cache = new VersionedCache(this.settings.cacheBytes, bytesOf, () => this.makeRoom());
    this.created.set(kind, cache);
    return cache;
  }

  private makeRoom(): void {
    const all = [...this.created];
    while (all.reduce((total, [, { bytes }]) => total + bytes, 0) > this.settings.cacheBytes) {
      const [, cache] = nextToShrink(all);
      cache.dropLeastRecent();
    }
  }
}
