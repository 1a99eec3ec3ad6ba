import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Change } from '../platform/changes/change.js';
import { Settings } from '../platform/config/settings.js';
import { newId } from '../platform/ids.js';
import { Sealer } from '../platform/sealing/sealer.js';

/** The shared secrets behind `X-Fleet-Signature`: the current one, and during an overlap the one before. */
@Injectable()
export class FleetSecrets {
  constructor(
    private readonly settings: Settings,
    private readonly sealer: Sealer,
  ) {}

  async rotate(change: Change, immediate: boolean): Promise<{ fleetSecret: string; overlapEndsAt: Date | null }> {
    const { tx, tenantId, at } = change;
    const expiresAt = new Date(at.getTime() + this.settings.keyTimesMs.fleetSecretOverlap);
    await tx.fleetSecret.deleteMany({ where: { tenantId, expiresAt: immediate ? undefined : { not: null } } });
    const overlapping = await tx.fleetSecret.updateMany({ where: { tenantId }, data: { expiresAt } });
    const overlapEndsAt = overlapping.count ? expiresAt : null;

    const id = newId('sec');
    const fleetSecret = `fcf_${randomBytes(32).toString('base64url')}`;
    const sealed = this.sealer.seal(fleetSecret, { table: 'fleet_secrets', tenantId, id });
    await tx.fleetSecret.createMany({ data: { tenantId, id, sealed, createdAt: at } });
    change.record('fleet_secret.created', id, { overlapEndsAt });
    return { fleetSecret, overlapEndsAt };
  }

  async endOverlap(change: Change): Promise<void> {
    const where = { tenantId: change.tenantId, expiresAt: { lte: change.at } };
    for (const { id } of await change.tx.fleetSecret.findMany({ where })) change.record('fleet_secret.expired', id);
    await change.tx.fleetSecret.deleteMany({ where });
  }
}
