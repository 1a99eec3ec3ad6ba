import { Injectable } from '@nestjs/common';
import { type Static, Type } from '@sinclair/typebox';
import type { Caller } from '../platform/access/caller.js';
import { Settings } from '../platform/config/settings.js';
import { Database } from '../platform/database/database.js';
import { found, invalidField } from '../platform/errors/problem.js';
import { TenantDirectory } from '../platform/freshness/tenant-directory.js';
import { type PageQuery, pageSize } from '../platform/http/paging.js';
import { OneOf } from '../platform/http/schemas.js';
import { type Row, SealError, Sealer } from '../platform/sealing/sealer.js';
import { agentCardPath } from './render/summary.js';
import { type Audience, audienceOf, visibleTo } from './visibility.js';

export const ChangePage = Type.Object({
  changes: Type.Array(
    Type.Object({
      type: OneOf(['changed', 'removed']),
      id: Type.String(),
      slug: Type.String(),
      revision: Type.Optional(Type.Integer()),
      cardUrl: Type.Optional(Type.String()),
    }),
  ),
  nextCursor: Type.String({ description: 'Keep it, and pass it as `cursor` next time.' }),
  hasMore: Type.Boolean(),
});

const CURSOR_LENGTH = 90;

/**
 * The reader has seen everything up to the event `since`. In the middle of a span it has also seen some agents of it.
 * `eventId` names the last of these events, since a database that is restored from a backup uses its numbers again.
 */
type Position = [eventId: string, since: number, until?: number, afterId?: string];

const foreignCursor = () => invalidField('cursor', "is not one of this feed's. Start again without one.");

interface Changed {
  id: string;
  slug: string;
  /** Null for an agent that the reader can no longer see. */
  revision: number | null;
}

/** Each agent's net change between two points of the event log, as one audience may know of it. */
@Injectable()
export class ChangeFeed {
  constructor(
    private readonly directory: TenantDirectory,
    private readonly database: Database,
    private readonly sealer: Sealer,
    private readonly settings: Settings,
  ) {}

  async read(caller: Caller, namedTenantId: string | undefined, query: PageQuery): Promise<Static<typeof ChangePage>> {
    const { id: tenantId, agentsVersion } = found(
      this.directory.findActive(namedTenantId ?? caller.tenantId),
      'tenant',
    );
    const audience = audienceOf(caller, tenantId);
    // Sealed: its numbers would count hidden changes, and a made-up one would name agents that are no longer shown.
    const binding = { table: 'cursor', tenantId, id: audience } as const;
    const [knownId, since, spanEnd, afterId = ''] = this.open(query.cursor, binding);
    const known = spanEnd ?? since;
    if (known !== agentsVersion && knownId !== (await this.eventIdAt(tenantId, known))) throw foreignCursor();
    const until = spanEnd ?? Math.max(since, agentsVersion);
    const eventId = until === known ? knownId : await this.eventIdAt(tenantId, until);

    const size = pageSize(query);
    const rows = until > since ? await this.changed(tenantId, audience, [since, until, afterId], size + 1) : [];
    const hasMore = rows.length > size;
    const next: Position = hasMore ? [eventId, since, until, rows[size - 1]?.id] : [eventId, until];
    const changes = rows.slice(0, size).map(({ id, slug, revision }) =>
      revision === null
        ? ({ type: 'removed', id, slug } as const)
        : ({
            type: 'changed',
            id,
            slug,
            revision,
            cardUrl: this.settings.publicUrl + agentCardPath(tenantId, slug),
          } as const),
    );
    return { changes, nextCursor: this.sealer.seal(JSON.stringify(next).padEnd(CURSOR_LENGTH), binding), hasMore };
  }

  private open(cursor: string | undefined, binding: Row): Position {
    try {
      return cursor === undefined ? ['', 0] : (JSON.parse(this.sealer.open(cursor, binding)) as Position);
    } catch (error) {
      throw error instanceof SealError ? foreignCursor() : error;
    }
  }

  private async eventIdAt(tenantId: string, sequence: number): Promise<string> {
    const event = await this.database.asTenant(tenantId, (tx) =>
      tx.event.findFirst({ where: { tenantId, sequence }, select: { id: true } }),
    );
    return event?.id ?? '';
  }

  private changed(
    tenantId: string,
    audience: Audience,
    [since, until, afterId]: [number, number, string],
    limit: number,
  ): Promise<Changed[]> {
    const visible = visibleTo(audience);
    return this.database.asTenant(
      tenantId,
      (tx) => tx.$queryRaw`
        WITH span AS (
          SELECT subject AS id, min(details ->> 'slug') AS slug,
            (array_agg(details -> 'before' ->> 'a2aVisibility' ORDER BY sequence))[1] = ANY(${visible}::text[]) AS was_shown,
            (array_agg(details ->> 'a2aVisibility' ORDER BY sequence DESC))[1] = ANY(${visible}::text[]) AS ends_shown
          FROM events
          WHERE tenant_id = ${tenantId} AND sequence > ${since} AND sequence <= ${until} AND type LIKE 'agent.%' AND subject > ${afterId}
          GROUP BY subject
        ), known AS (
          SELECT id, slug, was_shown, (
            SELECT revision FROM agents a
            WHERE ends_shown AND tenant_id = ${tenantId} AND a.id = span.id AND visibility = ANY(${visible}::visibility[])) AS revision
          FROM span
        )
        SELECT id, slug, revision FROM known WHERE was_shown OR revision IS NOT NULL ORDER BY id LIMIT ${limit}`,
    );
  }
}
