import { Injectable } from '@nestjs/common';
import type { CardForm } from '#a2a-card';
import { Keyrings } from '../keys/keyrings.js';
import type { Caller } from '../platform/access/caller.js';
import { Settings } from '../platform/config/settings.js';
import { Caches } from '../platform/freshness/caches.js';
import type { TenantState } from '../platform/freshness/tenant-state.js';
import type { PreparedAnswer } from '../platform/http/prepared-answer.js';
import { FleetRows } from './fleet-rows.js';
import type { FleetAudience } from './render/fleet-card.js';
import { Renderer } from './render/renderer.js';
import { audienceOf } from './visibility.js';

@Injectable()
export class FleetCards {
  private readonly cache;

  constructor(
    private readonly rows: FleetRows,
    private readonly keyrings: Keyrings,
    private readonly renderer: Renderer,
    private readonly settings: Settings,
    caches: Caches,
  ) {
    this.cache = caches.create<PreparedAnswer>('fleets', (answer) => answer.bytes);
  }

  /** There are two bodies: the tenant's own, and the public one that other tenants get too. */
  of(tenant: TenantState, caller: Caller | undefined, form: CardForm): PreparedAnswer | Promise<PreparedAnswer> {
    const audience = audienceOf(caller, tenant.id) === 'tenant' ? 'tenant' : 'anonymous';
    const version = Math.max(tenant.agentsVersion, tenant.signingVersion);
    return this.cache.get(tenant.id + audience + form, version, () => this.build(tenant, audience, form));
  }

  private async build(tenant: TenantState, audience: FleetAudience, form: CardForm): Promise<PreparedAnswer> {
    const tenantId = tenant.id;
    const { tenantName, signer, fleetSecrets } = await this.keyrings.of(tenant);
    const pages = await this.rows.of(tenant, audience);
    const input = {
      tenantId,
      tenantName,
      audience,
      pages,
      form,
      publicUrl: this.settings.publicUrl,
      signer,
      fleetSecrets,
    };
    return this.renderer.prepare(tenantId, { name: 'fleetCard', input }, ...pages);
  }
}
