import { type Static, Type } from '@sinclair/typebox';
import { PUBLIC_CARDS, VISIBILITIES } from '../../agents/agent-settings.js';
import type { PublicCard, Visibility } from '../../platform/database/generated/enums.js';
import { BodyInput, oneOf, Optional, Required, type Rule, text } from '../../platform/http/fields.js';
import { NextCursor, OneOf } from '../../platform/http/schemas.js';
import { webUrl } from '../../platform/outbound/url-field.js';

const SLUG_PREFIX = /^[a-z0-9][a-z0-9-]{0,29}$/;

const slugPrefix: Rule = {
  expected: '1 to 30 lower-case letters, digits and hyphens, and not start with a hyphen',
  schema: { type: 'string', pattern: SLUG_PREFIX.source },
  accepts: (value) => typeof value === 'string' && SLUG_PREFIX.test(value),
};

export class CatalogImport extends BodyInput {
  @Required(webUrl, 'A site, or the address of its ARD manifest or AI Catalog.')
  url!: string;

  @Optional(oneOf(VISIBILITIES), 'Without it a new agent is internal, and one imported earlier stays as it is.')
  a2aVisibility?: Visibility;

  @Optional(oneOf(PUBLIC_CARDS))
  publicCard?: PublicCard;

  @Optional(slugPrefix, 'Goes before each slug, such as `partner-`.')
  slugPrefix?: string;

  @Optional(text(), 'The nextCursor of an earlier import of this catalog.')
  cursor?: string;
}

const EntryResult = Type.Object({
  identifier: Type.Optional(Type.String()),
  status: OneOf(['created', 'updated', 'unchanged', 'conflict', 'skipped', 'failed'] as const),
  slug: Type.Optional(Type.String()),
  sourceUrl: Type.Optional(Type.String()),
  reason: Type.Optional(Type.String()),
});
export type EntryResult = Static<typeof EntryResult>;

export const ImportReport = Type.Object({
  catalogUrl: Type.String({ description: 'Where the catalog was found.' }),
  dryRun: Type.Optional(Type.Literal(true)),
  total: Type.Integer({ description: 'The entries of the whole catalog.' }),
  results: Type.Array(EntryResult),
  nextCursor: NextCursor,
});
