import { Injectable } from '@nestjs/common';
import type { JWK } from 'jose';
import { checkPinnedKey } from '#a2a-card';
import type { Actor } from '../platform/access/caller.js';
import { Changes } from '../platform/changes/changes.js';
import { Settings } from '../platform/config/settings.js';
import { Database } from '../platform/database/database.js';
import { Prisma, type PublisherKey } from '../platform/database/generated/client.js';
import { fieldProblem, Problem } from '../platform/errors/problem.js';
import { takeTurn } from '../platform/jobs/due-work.js';
import { Jobs } from '../platform/jobs/jobs.js';
import { faultOf } from '../sources/checks.js';
import { Documents, NoDocument, type Validators } from '../sources/documents.js';
import { nextCheck } from '../sources/refresh-times.js';
import { forgetValidators } from './agent-sources.js';

const MAX_KEYS_IN_A_SET = 20;

/** Keys of other kinds and for other uses are passed over, since a real key set often has some. */
async function usableKeys(document: unknown): Promise<JWK[]> {
  const { keys } = Object(document) as { keys?: unknown };
  if (!Array.isArray(keys) || keys.length > MAX_KEYS_IN_A_SET)
    throw new NoDocument(`it is not a JWK set of up to ${MAX_KEYS_IN_A_SET} keys`);
  const checked = await Promise.allSettled(keys.map(checkPinnedKey));
  return checked.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
}

/** Keeps the keys of pinned key-set URLs current. Signatures are checked against what is stored, never by a fetch. */
@Injectable()
export class PublisherKeySets {
  constructor(
    private readonly documents: Documents,
    private readonly changes: Changes,
    private readonly settings: Settings,
    database: Database,
    jobs: Jobs,
  ) {
    jobs.forEachTenant(
      'refresh-key-sets',
      (now) => Prisma.sql`SELECT tenant_id FROM publisher_keys WHERE due_at <= ${now}`,
      (tenantId) =>
        takeTurn(
          () =>
            database.asTenant(tenantId, (tx) =>
              tx.publisherKey.findMany({ where: { tenantId, dueAt: { lte: new Date() } } }),
            ),
          (pin) => this.refresh({ id: 'schedule', tenantId }, pin),
        ),
    );
  }

  /** The columns that a good fetch sets. They lack `keys` if the set is still the one that `held` describes. */
  async fetch(url: string, held?: Validators) {
    try {
      const document = await this.documents.fetch(new URL(url), held);
      const { etag, lastModified } = document ?? {};
      return {
        keys: document && JSON.stringify(await usableKeys(document.value)),
        etag,
        lastModified,
        error: null,
        ...this.times(),
      };
    } catch (error) {
      if (!(error instanceof NoDocument)) throw error;
      throw fieldProblem('source_unusable', [{ path: 'jwksUrl', message: `GET ${url}: ${error.message}.` }]);
    }
  }

  /** False if the pin was checked or removed during the fetch. */
  async refresh(actor: Actor, pin: PublisherKey): Promise<boolean> {
    const { tenantId, id, jwksUrl, name, checkedAt } = pin;
    if (jwksUrl === null) throw new Problem('no_source', 'This key was pinned by value, so there is nothing to fetch.');
    const data = await this.fetch(jwksUrl, pin).catch((error: unknown) => ({
      keys: undefined,
      error: faultOf(error),
      ...this.times(),
    }));
    return this.changes.commit(actor, async (change) => {
      const { count } = await change.tx.publisherKey.updateMany({ where: { tenantId, id, checkedAt }, data });
      if (count && data.keys !== undefined && data.keys !== pin.keys) {
        change.record('publisher_key.updated', id, { name });
        await forgetValidators(change);
      }
      return count > 0;
    });
  }

  private times() {
    return { checkedAt: new Date(), dueAt: nextCheck(this.settings.refreshMs) };
  }
}
