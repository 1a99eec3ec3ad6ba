import { Injectable } from '@nestjs/common';
import { Changes } from '../platform/changes/changes.js';
import { Settings } from '../platform/config/settings.js';
import { Database } from '../platform/database/database.js';
import { withDeadline } from '../platform/deadline.js';
import { Problem } from '../platform/errors/problem.js';
import { Jobs } from '../platform/jobs/jobs.js';
import { log } from '../platform/observing/log.js';
import { Metrics } from '../platform/observing/metrics.js';
import { FleetSecrets } from './fleet-secrets.js';
import { KeyLifecycle } from './key-lifecycle.js';

const LONGEST_INTERVAL_MS = 30_000;
const SCRAPE_WAIT_MS = 2000;

/** Rotates keys and ends overlaps when they are due. */
@Injectable()
export class KeySchedule {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly lifecycle: KeyLifecycle,
    private readonly fleetSecrets: FleetSecrets,
    settings: Settings,
    jobs: Jobs,
    metrics: Metrics,
  ) {
    const everyMs = Math.min(LONGEST_INTERVAL_MS, ...Object.values(settings.keyTimesMs).map((ms) => ms / 2));
    jobs.schedule('rotate-keys', everyMs, () => this.advanceDueTenants());
    metrics.sampled(
      'gauge',
      'oldest_signing_key_age_seconds',
      'How long the oldest active key has been signing',
      [],
      async () => [[{}, await withDeadline(this.oldestKeyAge(), SCRAPE_WAIT_MS)]],
    );
  }

  private async advanceDueTenants(): Promise<void> {
    for (const tenantId of await this.dueTenants(new Date())) {
      try {
        await this.changes.commit({ id: 'schedule', tenantId }, async (change) => {
          await this.lifecycle.advance(change);
          await this.fleetSecrets.endOverlap(change);
        });
      } catch (err) {
        if (err instanceof Problem && err.code === 'unavailable') throw err;
        log.warn({ err, tenantId }, "A tenant's scheduled key change failed");
      }
    }
  }

  private dueTenants(now: Date): Promise<Set<string>> {
    const select = { tenantId: true };
    return this.database.asOwner(async (tx) => {
      const keys = await tx.signingKey.findMany({
        select,
        where: { OR: [{ dueAt: { lte: now } }, this.lifecycle.needsSuccessor(now)] },
      });
      const secrets = await tx.fleetSecret.findMany({ select, where: { expiresAt: { lte: now } } });
      return new Set([...keys, ...secrets].map(({ tenantId }) => tenantId));
    });
  }

  private async oldestKeyAge(): Promise<number> {
    const { _min } = await this.database.asOwner((tx) =>
      tx.signingKey.aggregate({ where: { state: 'active' }, _min: { activatedAt: true } }),
    );
    return _min.activatedAt ? (Date.now() - _min.activatedAt.getTime()) / 1000 : 0;
  }
}
