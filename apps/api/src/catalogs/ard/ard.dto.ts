import type { IncomingMessage } from 'node:http';
import { type Static, type TSchema, Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { invalidField } from '../../platform/errors/problem.js';
import { digits, Optional, QueryInput, text } from '../../platform/http/fields.js';
import { parseJsonBody } from '../../platform/http/json-body.js';
import { readText } from '../../platform/http/request-body.js';
import { ProblemDetails } from '../../platform/http/schemas.js';
import { Entry } from '../entry.js';

export const MAX_PAGE_SIZE = 100;
const PAGE_SIZE_RULE = `More than ${MAX_PAGE_SIZE} counts as ${MAX_PAGE_SIZE}.`;

const closed = { additionalProperties: false };
const Scalar = Type.Union([Type.String(), Type.Number(), Type.Boolean()]);
const PageToken = Type.Optional(Type.String());

const Filter = Type.Object(
  {},
  { additionalProperties: Type.Union([Scalar, Type.Array(Scalar, { maxItems: 1000 })]), maxProperties: 20 },
);
const queryMembers = { '@context': Type.Optional(Type.Unknown()), filter: Type.Optional(Filter) };

export const SearchRequest = Type.Object(
  {
    query: Type.Object({ ...queryMembers, text: Type.String({ pattern: '\\S' }) }, closed),
    federation: Type.Optional(Type.Union(['auto', 'referrals', 'none'].map((mode) => Type.Literal(mode)))),
    pageSize: Type.Optional(Type.Integer({ minimum: 1, description: `10 by default. ${PAGE_SIZE_RULE}` })),
    pageToken: PageToken,
  },
  closed,
);
export type SearchRequest = Static<typeof SearchRequest>;

export const SearchResponse = Type.Object({
  results: Type.Array(Type.Object({ ...Entry.properties, score: Type.Integer(), source: Type.String() })),
  referrals: Type.Optional(Type.Array(Entry)),
  pageToken: PageToken,
});

const FacetRequest = Type.Object(
  {
    field: Type.String({ maxLength: 200 }),
    limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 1000 })),
    minCount: Type.Optional(Type.Integer({ minimum: 0 })),
  },
  closed,
);
export type FacetRequest = Static<typeof FacetRequest>;

export const ExploreRequest = Type.Object(
  {
    query: Type.Optional(Type.Object({ ...queryMembers, text: Type.Optional(Type.String()) }, closed)),
    resultType: Type.Object({ facets: Type.Array(FacetRequest, { maxItems: 20 }) }, closed),
  },
  closed,
);
export type ExploreRequest = Static<typeof ExploreRequest>;

export const Facet = Type.Object({
  buckets: Type.Array(Type.Object({ value: Type.String(), count: Type.Integer() })),
  otherCount: Type.Integer(),
});
export const ExploreResponse = Type.Object({
  resultType: Type.Literal('facets'),
  facets: Type.Object({}, { additionalProperties: Facet }),
});

export class BrowseQuery extends QueryInput {
  @Optional(text(2000), "Such as `displayName = 'invoice' AND updatedAfter > '2030-01-01'`.")
  filter?: string;

  @Optional(text(), 'Such as `updatedAt DESC, displayName`. The default is `identifier`.')
  orderBy?: string;

  @Optional(digits(1, 2 ** 31 - 1), `20 by default. ${PAGE_SIZE_RULE}`)
  pageSize?: string;

  @Optional(text())
  pageToken?: string;
}

export const BrowseResponse = Type.Object({ items: Type.Array(Entry), total: Type.Integer(), pageToken: PageToken });

export const ArdError = Type.Object({
  errorCode: Type.String(),
  message: Type.String(),
  code: ProblemDetails.properties.code,
});

export async function readRequest<T extends TSchema>(schema: T, request: IncomingMessage): Promise<Static<T>> {
  const { value } = parseJsonBody(await readText(request));
  const fault = Value.Errors(schema, value).First();
  if (!fault) return value;
  const path = fault.path.slice(1, 200).replaceAll('/', '.');
  throw invalidField(path, `${fault.message}.`);
}
