import { Injectable } from '@nestjs/common';
import { readCard } from '#a2a-card';
import { type Caller, hasScope } from '../platform/access/caller.js';
import type { Change } from '../platform/changes/change.js';
import { Changes } from '../platform/changes/changes.js';
import { Settings } from '../platform/config/settings.js';
import { Database } from '../platform/database/database.js';
import type { Agent } from '../platform/database/generated/client.js';
import { found, invalidField } from '../platform/errors/problem.js';
import { CardFetcher, type Draft } from '../sources/card-fetcher.js';
import type { SourceHeader } from '../sources/source-header.js';
import { findAgent, revisionOf } from './agent-rows.js';
import type { WantedSettings } from './agent-settings.js';
import { AgentSources, sourceOf } from './agent-sources.js';
import { AgentWriter } from './agent-writer.js';
import { type Publication, readingOf, storedCardOf } from './agents.dto.js';
import { holdsOnPublisher } from './approval-rule.js';
import type { Edit } from './edit.js';
import { describe, type Outcome, preview } from './outcome.js';
import { assertPreconditions, etagOf, type Preconditions } from './preconditions.js';
import { agentIdOf, Proposals } from './proposals.js';
import { readOrRefuse } from './refusals.js';

const SLUG = /^[a-z0-9][a-z0-9-]{0,62}$/;
const SLUG_RULE = 'must be 1 to 63 lower-case letters, digits and hyphens, and not start with a hyphen.';

export interface Target {
  actor: Caller;
  slug: string;
  conditions: Preconditions;
  dryRun?: boolean;
}

/** Says that a `sourceUrl` is the card's own address, so no other is tried. `check` may refuse what it gives. */
export interface ExactSource {
  check(draft: Draft): void;
}

/** Turns a publisher's request into an edit, which is then made, previewed or held for approval. */
@Injectable()
export class PublishingService {
  constructor(
    private readonly changes: Changes,
    private readonly database: Database,
    private readonly writer: AgentWriter,
    private readonly proposals: Proposals,
    private readonly sources: AgentSources,
    private readonly fetcher: CardFetcher,
    private readonly settings: Settings,
  ) {}

  async publish(
    target: Target,
    { card, sourceUrl, sourceHeader, ...settings }: Publication,
    text: string,
    exact?: ExactSource,
  ): Promise<Outcome> {
    if (!SLUG.test(target.slug)) throw invalidField('slug', SLUG_RULE);
    this.assertRoutesAllowed(settings);
    if (sourceUrl === undefined) {
      if (sourceHeader) throw invalidField('sourceHeader', 'needs a sourceUrl.');
      const draft = { ...(await readOrRefuse('invalid_card', () => readCard(card))), text };
      return this.submit(target, () => ({ draft, settings, source: null }));
    }
    if (card !== undefined) throw invalidField('sourceUrl', 'cannot be given with a card. Send one or the other.');

    const url = new URL(sourceUrl).href;
    const header = sourceHeader === undefined ? await this.headerKeptFor(target, url) : sourceHeader;
    const known = exact && { cardUrl: url, etag: null, lastModified: null };
    const { found: place, draft } = await this.fetcher.fetch(url, header, known);
    if (draft) exact?.check(draft);
    return this.submit(target, () => ({ draft, settings, source: { url, header, ...place } }));
  }

  configure(target: Target, settings: WantedSettings): Promise<Outcome> {
    this.assertRoutesAllowed(settings);
    return this.submit(target, () => ({ settings }));
  }

  delete(target: Target): Promise<Outcome> {
    return this.submit(target, () => ({ remove: true }));
  }

  /** An imported agent keeps its source, which next counts when it serves something new. */
  rollBack(target: Target, revision: number): Promise<Outcome> {
    return this.submit(target, async ({ tx }, live) => {
      const select = { stored: true, source: true, adjustments: true, publisherSignature: true } as const;
      const old = await revisionOf(tx, { ...found(live, 'agent'), revision }, select);
      return { draft: { stored: storedCardOf(old), adjustments: readingOf(old).adjustments, text: old.source } };
    });
  }

  private submit(
    { actor, slug, conditions, dryRun }: Target,
    editOf: (change: Change, live: Agent | null) => Edit | Promise<Edit>,
  ): Promise<Outcome> {
    return this.changes[dryRun ? 'rehearse' : 'commit'](actor, async (change) => {
      const { tx } = change;
      const live = await findAgent(tx, actor.tenantId, slug);
      const plan = await this.writer.plan(change, slug, live, await editOf(change, live));
      assertPreconditions(conditions, live);
      const reasons = hasScope(actor, 'tenant:admin') ? [] : holdsOnPublisher(change, plan);
      const body = await describe(tx, plan.next, plan);

      if (dryRun)
        return { body: { ...body, dryRun, approvalReasons: reasons, ...(await preview(tx, live, plan.edit.draft)) } };
      if (reasons.length) {
        const approval = await this.proposals.file(change, slug, plan.edit, reasons);
        return { status: 202, body: { ...body, id: live?.id ?? agentIdOf(approval), approval } };
      }

      const agent = await this.writer.apply(change, plan);
      if (plan.edit.remove) return { status: 204, body };
      return { status: live ? 200 : 201, body: { ...body, updatedAt: agent.updatedAt }, etag: etagOf(agent) };
    });
  }

  /** A stored header never follows its source to another origin. */
  private headerKeptFor({ actor: { tenantId }, slug }: Target, url: string): Promise<SourceHeader | null> {
    return this.database.asTenant(tenantId, async (tx) => {
      const live = await findAgent(tx, tenantId, slug);
      const source = live && (await sourceOf(tx, live));
      return source && new URL(source.url).origin === new URL(url).origin ? this.sources.headerOf(source) : null;
    });
  }

  private assertRoutesAllowed({ routes }: WantedSettings): void {
    if (routes?.length && !this.settings.routesEnabled)
      throw invalidField('routes', 'can be declared only when the operator sets FLEETCARD_ROUTES_ENABLED.');
  }
}
