import type { Transaction } from '../../platform/database/database.js';
import { Prisma } from '../../platform/database/generated/client.js';
import { type Filters, matching, type Reach, skillsShown } from '../listings.js';

/** One query word: its lexemes as tsquery text, or else the word to look for by its trigrams. */
export interface Term {
  lexemes?: string;
  word?: string;
  trust: number;
}

interface LookUp {
  word: string;
  lexemes: string;
  found: boolean;
}

/** The weights of `search_terms`: A is the name, B the description, C skills' ids, names and tags, D their prose. */
const IN_FIELD = (weight: string) => Prisma.raw(`(ts_filter(terms, '{${weight}}') @@ query)::int`);

/** The SQL of a search. Every figure in it comes from text that the caller may see, so hidden text moves no rank. */
export class VisibleText {
  private readonly agents: Prisma.Sql;
  private readonly withSkills: Prisma.Sql;
  private readonly entries: Prisma.Sql;
  private readonly hasQuery: Prisma.Sql;

  constructor(reach: Reach, filters: Filters) {
    this.agents = matching(reach, filters);
    this.withSkills = skillsShown(reach);
    this.entries = Prisma.sql`search_entries JOIN agents USING (tenant_id, id) WHERE ${this.agents}`;
    this.hasQuery = Prisma.sql`terms @@ query AND (${this.withSkills} OR ts_filter(terms, '{a,b}') @@ query)`;
  }

  /** Stems the spellings of each word, and tells whether any is in the text. A word such as "the" is left out. */
  async lookUp(tx: Transaction, spellings: [word: string, spelling: string][]): Promise<LookUp[]> {
    if (!spellings.length) return [];
    // Materialised, or the planner would scan agents in the hope of an early match.
    return tx.$queryRaw`
      WITH asked AS (
        SELECT word, min(place) AS place, string_agg(DISTINCT '(' || stem::text || ')', '|') AS lexemes
        FROM unnest(${spellings.map(([word]) => word)}::text[], ${spellings.map(([, spelling]) => spelling)}::text[])
          WITH ORDINALITY AS given (word, spelling, place), plainto_tsquery('english', spelling) stem
        WHERE numnode(stem) > 0 GROUP BY word
      )
      SELECT word, lexemes, EXISTS (
        WITH hit AS MATERIALIZED (SELECT FROM ${this.entries} AND ${this.hasQuery}) SELECT FROM hit) AS found
      FROM asked, CAST(lexemes AS tsquery) query ORDER BY place`;
  }

  everything(): Prisma.Sql {
    return Prisma.sql`SELECT tenant_id, id, slug, 1 AS score FROM agents WHERE ${this.agents}`;
  }

  /** As in BM25, a word counts for more the fewer agents have it, the higher its field and the shorter the card. */
  scores(terms: Term[]): Prisma.Sql {
    const { entries, withSkills } = this;
    const agent = Prisma.sql`tenant_id, id, slug, CASE WHEN ${withSkills} THEN all_words ELSE summary_words END AS length`;
    const strength = Prisma.sql`3 * ${IN_FIELD('a')} + 1.5 * ${IN_FIELD('b')} +
      CASE WHEN ${withSkills} THEN 1.5 * ${IN_FIELD('c')} + 0.7 * ${IN_FIELD('d')} ELSE 0 END`;
    return Prisma.sql`
      WITH term AS MATERIALIZED (
        SELECT row_number() OVER () AS place, lexemes::tsquery AS query, word, trust
        FROM json_to_recordset(${JSON.stringify(terms)}::json) AS given (lexemes text, word text, trust float8)
      ), hit AS (
        SELECT place, trust, found.* FROM term, LATERAL (
          SELECT ${agent}, (${strength})::float8 AS strength FROM ${entries} AND query IS NOT NULL AND ${this.hasQuery}
          UNION ALL
          SELECT ${agent}, 1.5 FROM ${entries} AND word IS NOT NULL AND word <% words AND (${withSkills} OR word <% left(words, summary_chars))
          OFFSET 0) found
      ), rarity AS MATERIALIZED (
        SELECT place, ln(1 + (20 + (SELECT count(DISTINCT id) FROM hit))::float8 / count(*)) AS weight FROM hit GROUP BY place
      )
      SELECT tenant_id, id, slug, sum(trust * weight * strength / (strength + 0.6 + length / 100.0) ORDER BY place) AS score
      FROM hit JOIN rarity USING (place) GROUP BY tenant_id, id, slug`;
  }
}
