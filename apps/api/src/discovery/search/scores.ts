import { Prisma } from '../../platform/database/generated/client.js';
import { COMMON_FROM, type VisibleText } from './visible-text.js';

/** As many as a tenant usually may have, so that a search of one tenant ranks every match. */
export const MAX_RANKED = 10_000;

/** By the weights of `search_terms`: the name, the description, skills' ids, names and tags, and skills' prose. */
const FIELD_STRENGTHS = { A: 3, B: 1.5, C: 1.5, D: 0.7 };

export interface Term {
  /** As tsquery text. */
  lexemes: string;
  agents: number;
  /** Less than 1 for a guess at a typo. */
  trust: number;
}

const asQuery = (lexemes: string) => Prisma.sql`${lexemes}::tsquery`;
const joined = (terms: Term[], operator: '|' | '&') =>
  asQuery(terms.map(({ lexemes }) => `(${lexemes})`).join(operator));

/** If too many match, those with a rare word come first, then those with every common one. */
function candidates(text: VisibleText, terms: Term[]): Prisma.Sql {
  const [rare, common] = [
    terms.filter(({ agents }) => agents < COMMON_FROM),
    terms.filter(({ agents }) => agents >= COMMON_FROM),
  ];
  const pools = [
    ...(rare.length ? [joined(rare, '|')] : []),
    ...(common.length > 1 ? [joined(common, '&')] : []),
    ...(common.length ? [joined(common, '|')] : []),
  ].map((query) => text.has(query));

  const selects = pools.map((pool, place) => {
    const conditions = [pool, ...pools.slice(0, place).map((earlier) => Prisma.sql`NOT ${earlier}`)];
    return Prisma.sql`
      SELECT tenant_id, id, slug, ${text.terms} AS terms, CASE WHEN ${text.withSkills} THEN all_words ELSE summary_words END AS length
      FROM ${text.entries} AND ${Prisma.join(conditions, ' AND ')}`;
  });
  return Prisma.sql`${Prisma.join(selects, ' UNION ALL ')} LIMIT ${MAX_RANKED}`;
}

/** As in BM25, a word counts for more the fewer agents have it, the higher its field and the shorter the card. */
function scoreOf({ lexemes, agents, trust }: Term, matches: number): Prisma.Sql {
  const weight = trust * Math.log(1 + (20 + matches) / agents);
  const inFields = Object.entries(FIELD_STRENGTHS).map(
    ([field, strength]) =>
      Prisma.sql`${strength}::float8 * (terms @@ ${asQuery(lexemes.replace(/'[^']+'/g, `$&:${field}`))})::int`,
  );
  return Prisma.sql`CASE WHEN terms @@ ${asQuery(lexemes)}
    THEN ${weight}::float8 / (1 + (0.6 + length::float8 / 100) / greatest(${FIELD_STRENGTHS.D}::float8, ${Prisma.join(inFields, ' + ')})) ELSE 0 END`;
}

/** Selects `tenant_id`, `id`, `slug` and `score`. There must be at least one term. */
export function scoresFor(text: VisibleText, terms: Term[]): Prisma.Sql {
  const matches = terms.reduce((total, { agents }) => total + agents, 0);
  const score = Prisma.join(
    terms.map((term) => scoreOf(term, matches)),
    ' + ',
  );
  return Prisma.sql`SELECT tenant_id, id, slug, ${score} AS score FROM (${candidates(text, terms)}) candidate`;
}

export const equalScores = (text: VisibleText): Prisma.Sql =>
  Prisma.sql`SELECT tenant_id, id, slug, 1 AS score FROM agents WHERE ${text.agents}`;
