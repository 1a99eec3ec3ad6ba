import { Injectable } from '@nestjs/common';
import { Caches } from '../platform/freshness/caches.js';
import type { TenantState } from '../platform/freshness/tenant-state.js';
import { AgentChanges } from './agent-changes.js';
import { Listings } from './listings.js';
import type { FleetAudience } from './render/fleet-card.js';
import { type DeflatedJson, deflateJson } from './render/json-bytes.js';

/** Rows a query, which keeps each turn of the event loop short. */
const ROWS_A_SLICE = 250;
const SLICE_BYTES = 200;
const CRUMB_BYTES = 8192;

/** The rows whose slug is above `after`, up to and including `upTo`. */
interface Slice {
  after: string;
  upTo?: string;
  rows: DeflatedJson;
}

const covers = ({ after, upTo }: Slice, slug: string): boolean => slug > after && (upTo === undefined || slug <= upTo);

const bytesOf = (slices: Slice[]): number =>
  slices.reduce((bytes, { rows }) => bytes + SLICE_BYTES + rows.deflated.length, 0);

const hasCrumbled = (slices: Slice[]): boolean =>
  slices.reduce((bytes, { rows }) => bytes + rows.length, 0) / slices.length < CRUMB_BYTES;

/** A tenant's whole listing, in slices. A change reads again only its own slice, and a new key reads none. */
@Injectable()
export class FleetRows {
  private readonly cache;

  constructor(
    private readonly listings: Listings,
    private readonly changes: AgentChanges,
    caches: Caches,
  ) {
    this.cache = caches.create('fleetRows', bytesOf);
  }

  async of(tenant: TenantState, audience: FleetAudience): Promise<DeflatedJson[]> {
    const slices = await this.cache.get(tenant.id + audience, tenant.agentsVersion, async (outdated) => {
      // Each new agent in a full slice splits off a small one, so a listing that has crumbled is read afresh.
      const worthMending = outdated && outdated.value.length > 1 && !hasCrumbled(outdated.value);
      const changed = worthMending && (await this.changes.since(outdated.version, tenant));
      if (!changed) return this.read(tenant.id, audience, { after: '' });

      const current: Slice[] = [];
      for (const slice of outdated.value) {
        current.push(
          ...(changed.some(({ slug }) => covers(slice, slug)) ? await this.read(tenant.id, audience, slice) : [slice]),
        );
      }
      return current;
    });
    return slices.map(({ rows }) => rows);
  }

  private async read(
    tenantId: string,
    audience: FleetAudience,
    { after, upTo }: Omit<Slice, 'rows'>,
  ): Promise<Slice[]> {
    const { continueAfter, ...page } = await this.listings.page({ tenantId, audience, upTo }, ROWS_A_SLICE, {
      tenantId,
      slug: after,
    });
    const rows = await deflateJson(page.rows);
    if (!continueAfter) return [{ after, upTo, rows }];
    return [
      { after, upTo: continueAfter.slug, rows },
      ...(await this.read(tenantId, audience, { after: continueAfter.slug, upTo })),
    ];
  }
}
