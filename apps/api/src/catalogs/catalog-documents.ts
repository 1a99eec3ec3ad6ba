import { Injectable } from '@nestjs/common';
import type { CardForm } from '#a2a-card';
import { deflateJson, toJsonBytes } from '../discovery/render/json-bytes.js';
import { Renderer } from '../discovery/render/renderer.js';
import type { Audience } from '../discovery/visibility.js';
import { Keyrings } from '../keys/keyrings.js';
import { Settings } from '../platform/config/settings.js';
import { Caches } from '../platform/freshness/caches.js';
import type { TenantState } from '../platform/freshness/tenant-state.js';
import type { PreparedAnswer } from '../platform/http/prepared-answer.js';
import type { Soon } from '../platform/soon.js';
import { CardDigests } from './card-digests.js';
import { CatalogEntries } from './catalog-entries.js';
import { AI_CATALOG_TYPE, registryEntry } from './entry.js';

const ENTRIES_A_TURN = 250;

/** A tenant's ARD manifest and its AI Catalog, prepared for each audience. */
@Injectable()
export class CatalogDocuments {
  private readonly cache;

  constructor(
    private readonly entries: CatalogEntries,
    private readonly digests: CardDigests,
    private readonly keyrings: Keyrings,
    private readonly renderer: Renderer,
    private readonly settings: Settings,
    caches: Caches,
  ) {
    this.cache = caches.create<PreparedAnswer>('catalogs', (answer) => answer.bytes);
  }

  /** ARD 0.91 ignores `specVersion`, and its earlier readers require "1.0". */
  ardManifest(tenant: TenantState, audience: Audience): Soon<PreparedAnswer> {
    return this.cached(tenant, `ard${audience}`, async (displayName) => {
      const agents = [...(await this.entries.of(tenant, audience)).values()].map(({ entry }) => entry);
      const registry = registryEntry(this.settings.publicUrl, tenant.id, displayName);
      return this.prepare(tenant, { specVersion: '1.0', host: { displayName } }, [...agents, registry]);
    });
  }

  aiCatalog(tenant: TenantState, audience: Audience, form: CardForm): Soon<PreparedAnswer> {
    return this.cached(tenant, `ai${audience}${form}`, async (displayName) => {
      const listing = await this.entries.of(tenant, audience);
      const digests = await this.digests.of(tenant, audience, form);
      const entries = [...listing].map(([id, { entry }]) => {
        const { identifier, displayName, type, url, description, tags, updatedAt } = entry;
        return { identifier, displayName, type, url, description, tags, updatedAt, digest: digests.get(id)?.digest };
      });
      return this.prepare(tenant, { specVersion: '0.9', host: { displayName } }, entries, AI_CATALOG_TYPE);
    });
  }

  private cached(
    tenant: TenantState,
    name: string,
    build: (tenantName: string) => Promise<PreparedAnswer>,
  ): Soon<PreparedAnswer> {
    const version = Math.max(tenant.agentsVersion, tenant.signingVersion);
    return this.cache.get(tenant.id + name, version, async () => build((await this.keyrings.of(tenant)).tenantName));
  }

  private async prepare(
    tenant: TenantState,
    head: object,
    entries: object[],
    mediaType?: string,
  ): Promise<PreparedAnswer> {
    // Deflated, since what crosses to the rendering process is copied, and large copies are slow to be freed.
    const pieceOf = (text: string) => deflateJson(toJsonBytes(text));
    const pieces = [await pieceOf(`${JSON.stringify(head).slice(0, -1)},"entries":[`)];
    for (let from = 0; from < entries.length; from += ENTRIES_A_TURN) {
      const some = JSON.stringify(entries.slice(from, from + ENTRIES_A_TURN)).slice(1, -1);
      pieces.push(await pieceOf(from ? `,${some}` : some));
    }
    pieces.push(await pieceOf(']}'));
    return this.renderer.prepare(tenant.id, { name: 'joined', input: { pieces, mediaType } }, ...pieces);
  }
}
