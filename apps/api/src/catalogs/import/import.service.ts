import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Static } from '@sinclair/typebox';
import pLimit from 'p-limit';
import { findAgent } from '../../agents/agent-rows.js';
import { sourceOf } from '../../agents/agent-sources.js';
import { Publication } from '../../agents/agents.dto.js';
import type { Outcome } from '../../agents/outcome.js';
import { etagOf } from '../../agents/preconditions.js';
import { PublishingService } from '../../agents/publishing.service.js';
import type { Caller } from '../../platform/access/caller.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import type { Agent } from '../../platform/database/generated/client.js';
import { Problem } from '../../platform/errors/problem.js';
import type { Draft } from '../../sources/card-fetcher.js';
import { offsetOf, tokenAt } from '../offsets.js';
import { type Candidate, candidatesOf } from './candidates.js';
import { CatalogReader } from './catalog-reader.js';
import type { CatalogImport, EntryResult, ImportReport } from './import.dto.js';

const ENTRIES_A_REQUEST = 100;
const AT_ONCE = 4;
/** How long an import goes on starting fetches, in outbound timeouts. */
const TIMEOUTS_A_REQUEST = 3;

interface Job {
  actor: Caller;
  request: CatalogImport;
  dryRun: boolean;
}

function assertDigest(digest: string | undefined, { text }: Draft): void {
  if (digest === undefined) return;
  const [, algorithm, hex] = /^(sha256|sha384|sha512):([0-9a-f]+)$/.exec(digest.toLowerCase()) ?? [];
  if (!algorithm) throw new Problem('source_unusable', "The entry's digest is not a SHA-256, SHA-384 or SHA-512 one.");
  // Decoding drops a byte order mark, which the digest covers.
  if (![text, `\uFEFF${text}`].some((sent) => hash(algorithm, sent) === hex))
    throw new Problem('source_unusable', "The card does not match the entry's digest.");
}

function statusOf(live: Agent | null, { body }: Outcome): EntryResult['status'] {
  if (!live) return 'created';
  const same =
    body.revision === live.revision && body.a2aVisibility === live.visibility && body.publicCard === live.publicCard;
  return same ? 'unchanged' : 'updated';
}

/** Publishes the A2A entries of another site's catalog, each in its own transaction. */
@Injectable()
export class ImportService {
  constructor(
    private readonly reader: CatalogReader,
    private readonly publishing: PublishingService,
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async run(job: Job): Promise<Static<typeof ImportReport>> {
    const { url, cursor, slugPrefix } = job.request;
    const from = offsetOf(cursor, 'cursor');
    const deadline = Date.now() + TIMEOUTS_A_REQUEST * this.settings.outboundTimeoutMs;
    const { catalogUrl, entries } = await this.reader.read(url, deadline);
    const page = candidatesOf(entries, slugPrefix).slice(from, from + ENTRIES_A_REQUEST);

    // Entries start in order, so those left at the deadline are the last ones. The first always start.
    const done = await pLimit(AT_ONCE).map(page, async (item, place) => {
      if (place >= AT_ONCE && Date.now() > deadline) return [];
      return ['status' in item ? item : await this.importOne(job, item)];
    });
    const results = done.flat();
    const next = from + results.length;
    const nextCursor = next < entries.length ? tokenAt(next) : undefined;
    return { catalogUrl, dryRun: job.dryRun || undefined, total: entries.length, results, nextCursor };
  }

  private async importOne({ actor, request, dryRun }: Job, { digest, ...named }: Candidate): Promise<EntryResult> {
    const { sourceUrl } = named;
    const { live, related } = await this.agentFor(actor.tenantId, named);
    const slug = live?.slug ?? named.slug;
    if (live && !related)
      return { ...named, status: 'conflict', reason: 'An agent from elsewhere has this slug. Give a slugPrefix.' };

    // The conditions hold the write to the agent that was just judged, or to there being none.
    const conditions = live ? { 'if-match': etagOf(live) } : { 'if-none-match': '*' };
    const { a2aVisibility, publicCard } = request;
    const publication = Object.assign(new Publication(), { sourceUrl, a2aVisibility, publicCard });
    try {
      const outcome = await this.publishing.publish({ actor, slug, conditions, dryRun }, publication, '', {
        check: (draft) => assertDigest(digest, draft),
      });
      return { ...named, slug, status: statusOf(live, outcome) };
    } catch (error) {
      if (!(error instanceof Problem) || error.status >= 500) throw error;
      if (error.code !== 'precondition_failed') return { ...named, slug, status: 'failed', reason: error.message };
      return { ...named, slug, status: 'conflict', reason: 'An agent with this slug was written during the import.' };
    }
  }

  /** The agent that already comes from this URL, under any slug, or else whichever has the slug. */
  private agentFor(tenantId: string, { slug, sourceUrl: url }: Candidate) {
    return this.database.asTenant(tenantId, async (tx) => {
      const named = await findAgent(tx, tenantId, slug);
      if (named && (await sourceOf(tx, named))?.url === url) return { live: named, related: true };
      const source = await tx.source.findFirst({
        where: { tenantId, url },
        orderBy: { id: 'asc' },
        select: { agent: true },
      });
      return source ? { live: source.agent, related: true } : { live: named, related: false };
    });
  }
}
