import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { canonicalJson } from '#a2a-card';
import type { Change } from '../platform/changes/change.js';
import { Settings } from '../platform/config/settings.js';
import type { Transaction } from '../platform/database/database.js';
import type { Agent, Source } from '../platform/database/generated/client.js';
import { Sealer } from '../platform/sealing/sealer.js';
import type { Draft } from '../sources/card-fetcher.js';
import { nextCheck } from '../sources/refresh-times.js';
import type { SourceHeader } from '../sources/source-header.js';
import type { SourceLink } from './edit.js';

/**
 * Tells whether a source changed. The live card cannot: after a rollback or a rejection it differs on purpose.
 * Its first part is what the source offered, and its second how the pinned keys judged that.
 */
export const fingerprintOf = ({ stored }: Draft, verdict: { status?: string }): string =>
  [[stored, verdict.status === 'unsigned'], verdict].map((part) => hash('sha256', canonicalJson(part))).join('.');

export const isSameOffer = (one: string, other: string): boolean => one.split('.')[0] === other.split('.')[0];

/** Makes each source's next check a full fetch, so that its card is judged by the keys that are pinned now. */
export async function forgetValidators({ tx, tenantId }: Change): Promise<void> {
  await tx.source.updateMany({ where: { tenantId }, data: { etag: null, lastModified: null } });
}

export const sourceOf = (tx: Transaction, { tenantId, id, reachable }: Agent): Promise<Source | null> =>
  reachable === null ? Promise.resolve(null) : tx.source.findUnique({ where: { tenantId_id: { tenantId, id } } });

export const toSource = ({ url, cardUrl, headerName, checkedAt, dueAt, error }: Source) => ({
  url,
  cardUrl,
  headerName,
  checkedAt,
  nextCheckAt: dueAt,
  error,
});

/** Where imported agents come from. A source has its agent's id. */
@Injectable()
export class AgentSources {
  constructor(
    private readonly sealer: Sealer,
    private readonly settings: Settings,
  ) {}

  headerOf({ tenantId, id, sealed }: Source): SourceHeader | null {
    return sealed === null
      ? null
      : (JSON.parse(this.sealer.open(sealed, { table: 'sources', tenantId, id })) as SourceHeader);
  }

  async link(
    { tx, tenantId, at }: Change,
    id: string,
    { header, ...link }: SourceLink,
    fingerprint: string,
  ): Promise<void> {
    const sealed = header && this.sealer.seal(JSON.stringify(header), { table: 'sources', tenantId, id });
    const data = {
      ...link,
      sealed,
      headerName: header?.name ?? null,
      fingerprint,
      error: null,
      checkedAt: at,
      dueAt: nextCheck(this.settings.refreshMs),
    };
    await tx.source.upsert({
      where: { tenantId_id: { tenantId, id } },
      create: { tenantId, id, ...data },
      update: data,
      select: { id: true },
    });
  }

  async unlink({ tx, tenantId }: Change, id: string): Promise<void> {
    await tx.source.deleteMany({ where: { tenantId, id } });
  }
}
