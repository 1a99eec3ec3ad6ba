import { Injectable } from '@nestjs/common';
import { Database } from '../platform/database/database.js';
import { Prisma, PublicCard } from '../platform/database/generated/client.js';
import { type JsonBytes, toJsonBytes } from './render/json-bytes.js';
import { type Audience, disclosureOf, showsSkills, visibleTo } from './visibility.js';

/** A page ends early once it holds this much, so that a few very long descriptions cannot make it huge. */
const PAGE_BYTES = 2 * 2 ** 20;

const FILTER_COLUMNS = { skill: 'skills', tag: 'tags', inputMode: 'input_modes', outputMode: 'output_modes' };
export type Filters = Partial<Record<keyof typeof FILTER_COLUMNS, string[]>> & { reachable?: boolean };

/** Each filter may be given as one value or as several. */
export function filtersOf(
  given: Partial<Record<keyof typeof FILTER_COLUMNS, string | string[]>>,
  reachable?: boolean,
): Filters {
  const filters: Filters = { reachable };
  for (const name of Object.keys(FILTER_COLUMNS) as (keyof typeof FILTER_COLUMNS)[]) {
    const values = [given[name] ?? []].flat();
    if (values.length) filters[name] = values;
  }
  return filters;
}

/** One tenant's agents as an audience sees them, perhaps up to some slug, or every tenant's as one of them does. */
export type Reach = { tenantId: string; audience: Audience; upTo?: string } | { tenantId: string; allExcept: string[] };

export interface Place {
  tenantId: string;
  slug: string;
}

export interface ListingPage {
  /** An array of `ListingRow`. */
  rows: JsonBytes;
  /** The last row, when more follow. */
  continueAfter?: Place;
}

const visibleIn = (audience: Audience) => Prisma.sql`visibility = ANY(${visibleTo(audience)}::visibility[])`;

function inReach(reach: Reach, after?: Place): Prisma.Sql {
  if ('audience' in reach) {
    const from = after ? Prisma.sql`AND slug > ${after.slug}` : Prisma.empty;
    const upTo = reach.upTo === undefined ? Prisma.empty : Prisma.sql`AND slug <= ${reach.upTo}`;
    return Prisma.sql`tenant_id = ${reach.tenantId} AND ${visibleIn(reach.audience)} ${from} ${upTo}`;
  }
  const from = after ? Prisma.sql`AND (tenant_id, slug) > (${after.tenantId}, ${after.slug})` : Prisma.empty;
  return Prisma.sql`(${visibleIn('partner')} OR (tenant_id = ${reach.tenantId} AND ${visibleIn('tenant')}))
    AND tenant_id <> ALL(${reach.allExcept}::text[]) ${from}`;
}

/** True of the agents whose skills this caller may see. */
export function skillsShown(reach: Reach): Prisma.Sql {
  const audience = 'audience' in reach ? reach.audience : 'partner';
  const cards = Object.values(PublicCard).filter((publicCard) =>
    showsSkills(disclosureOf(audience, { visibility: 'external', publicCard })),
  );
  return Prisma.sql`public_card = ANY(${cards}::public_card[])`;
}

/** The condition on `agents` for those that are in reach and pass the filters. Hidden skills pass no filter. */
export function matching(reach: Reach, filters: Filters, after?: Place): Prisma.Sql {
  const conditions = Object.entries(FILTER_COLUMNS).flatMap(([name, column]) => {
    const values = filters[name as keyof typeof FILTER_COLUMNS];
    return values ? [Prisma.sql`${Prisma.raw(column)} @> ${values}::text[]`] : [];
  });
  if (filters.skill ?? filters.tag) conditions.push(skillsShown(reach));
  if (filters.reachable !== undefined) conditions.push(Prisma.sql`reachable = ${filters.reachable}`);
  return Prisma.join([inReach(reach, after), ...conditions], ' AND ');
}

const AS_ROWS = Prisma.sql`coalesce(json_agg(
  json_build_array(tenant_id, id, slug, name, description, skills, visibility, public_card, input_modes, output_modes, reachable)
  ORDER BY tenant_id, slug), '[]')::text`;

@Injectable()
export class Listings {
  constructor(private readonly database: Database) {}

  /** The first of these agents that fit a page. */
  async byIds(reach: Reach, ids: string[]): Promise<JsonBytes> {
    const query = Prisma.sql`
      SELECT ${AS_ROWS} AS rows FROM (
        SELECT agents.*, sum(listing_bytes) OVER (ORDER BY place) - listing_bytes AS bytes_before
        FROM unnest(${ids}::text[]) WITH ORDINALITY AS asked (id, place) JOIN agents USING (id) WHERE ${inReach(reach)}
      ) placed WHERE bytes_before < ${PAGE_BYTES}`;
    const [{ rows }] = await this.database.asTenant(reach.tenantId, (tx) => tx.$queryRaw<[{ rows: string }]>(query), {
      acrossTenants: 'allExcept' in reach,
    });
    return toJsonBytes(rows);
  }

  async page(reach: Reach, limit: number, after?: Place, filters: Filters = {}): Promise<ListingPage> {
    const query = Prisma.sql`
      WITH matching AS (
        SELECT tenant_id, id, slug, name, description, skills, visibility, public_card, input_modes, output_modes, reachable, listing_bytes
        FROM agents WHERE ${matching(reach, filters, after)}
        ORDER BY tenant_id, slug LIMIT ${limit + 1}
      ), placed AS (
        SELECT *, row_number() OVER so_far <= ${limit} AND sum(listing_bytes) OVER so_far - listing_bytes < ${PAGE_BYTES} AS fits
        FROM matching WINDOW so_far AS (ORDER BY tenant_id, slug)
      )
      SELECT
        (SELECT ${AS_ROWS} FROM placed WHERE fits) AS rows,
        (SELECT json_build_object('tenantId', tenant_id, 'slug', slug) FROM placed
          WHERE fits AND EXISTS (SELECT FROM placed WHERE NOT fits) ORDER BY tenant_id DESC, slug DESC LIMIT 1) AS last`;

    const [{ rows, last }] = await this.database.asTenant(
      reach.tenantId,
      (tx) => tx.$queryRaw<[{ rows: string; last: Place | null }]>(query),
      { acrossTenants: 'allExcept' in reach, paging: true },
    );
    return { rows: toJsonBytes(rows), continueAfter: last ?? undefined };
  }
}
