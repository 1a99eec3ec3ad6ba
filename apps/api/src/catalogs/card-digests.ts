import { Injectable } from '@nestjs/common';
import type { CardForm } from '#a2a-card';
import { toJsonBytes } from '../discovery/render/json-bytes.js';
import { Renderer } from '../discovery/render/renderer.js';
import { type Audience, showsCard } from '../discovery/visibility.js';
import { Keyrings } from '../keys/keyrings.js';
import { Settings } from '../platform/config/settings.js';
import { Caches } from '../platform/freshness/caches.js';
import type { TenantState } from '../platform/freshness/tenant-state.js';
import type { Soon } from '../platform/soon.js';
import { CatalogEntries } from './catalog-entries.js';
import { StoredCards } from './stored-cards.js';

const DIGEST_BYTES = 250;

/** By agent id. `version` moves with the agent and with the key that signs it. */
type Digests = Map<string, { version: number; digest: string }>;

/** The digest of each card that an audience can fetch. Cards are rendered and dropped, so the card cache is untouched. */
@Injectable()
export class CardDigests {
  private readonly cache;

  constructor(
    private readonly entries: CatalogEntries,
    private readonly cards: StoredCards,
    private readonly keyrings: Keyrings,
    private readonly renderer: Renderer,
    private readonly settings: Settings,
    caches: Caches,
  ) {
    this.cache = caches.create<Digests>('cardDigests', ({ size }) => size * DIGEST_BYTES);
  }

  of(tenant: TenantState, audience: Audience, form: CardForm): Soon<Digests> {
    if (audience === 'anonymous' && !this.settings.keylessEnabled) return new Map();
    const version = Math.max(tenant.agentsVersion, tenant.signingVersion);
    return this.cache.get(tenant.id + audience + form, version, (outdated) =>
      this.build(tenant, audience, form, outdated?.value),
    );
  }

  private async build(tenant: TenantState, audience: Audience, form: CardForm, before?: Digests): Promise<Digests> {
    const digests: Digests = new Map();
    const changed = [];
    for (const { agent, shown: view } of (await this.entries.of(tenant, audience)).values()) {
      if (!showsCard(view)) continue;
      const version = agent.version + tenant.signingVersion;
      const kept = before?.get(agent.id);
      if (kept?.version === version) digests.set(agent.id, kept);
      else changed.push({ agent, view, version });
    }

    const { signer, publicExtensions } = await this.keyrings.of(tenant);
    for await (const batch of this.cards.inBatches(tenant.id, changed)) {
      const cards = batch.map(({ agent: { slug, publicUrl }, view, stored }) => {
        const gateway = publicUrl ? { publicUrl, issuer: this.settings.publicUrl } : undefined;
        return { slug, stored: toJsonBytes(stored), view, form, publicExtensions, gateway };
      });
      const hashes = await this.renderer.run<string[]>(
        tenant.id,
        { name: 'cardDigests', input: { cards, signer } },
        ...cards.map(({ stored }) => stored),
      );
      for (const [place, { agent, version }] of batch.entries())
        digests.set(agent.id, { version, digest: `sha256:${hashes[place] ?? ''}` });
    }
    return digests;
  }
}
