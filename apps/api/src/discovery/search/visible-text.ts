import type { Transaction } from '../../platform/database/database.js';
import { Prisma } from '../../platform/database/generated/client.js';
import { type Filters, matching, type Reach, skillsShown } from '../listings.js';

/** Counting stops here: past it, a word is simply a common one. */
export const COMMON_FROM = 1000;
const MAX_SIMILAR_WORDS = 10;

export type Spelling = [word: string, spelling: string];

export interface Occurrence {
  word: string;
  /** Those stems of the word's spellings that occur, as tsquery text. Null if none does. */
  lexemes: string | null;
  agents: number;
}

/** The text that one caller may see. Every figure of a search comes from here, so hidden text moves no rank. */
export class VisibleText {
  readonly agents: Prisma.Sql;
  readonly withSkills: Prisma.Sql;
  /** Ends in a WHERE clause, which may be continued. */
  readonly entries: Prisma.Sql;

  constructor(reach: Reach, filters: Filters) {
    this.agents = matching(reach, filters);
    this.withSkills = skillsShown(reach);
    this.entries = Prisma.sql`search_entries JOIN agents USING (tenant_id, id) WHERE ${this.agents}`;
  }

  /** The weights A and B mark the name and the description. Appending nothing unpacks a stored value once, not for each test. */
  get terms(): Prisma.Sql {
    return Prisma.sql`(CASE WHEN ${this.withSkills} THEN terms || ''::tsvector ELSE ts_filter(terms, '{a,b}') END)`;
  }

  /** The first test is the one that the index can answer. */
  has(query: Prisma.Sql): Prisma.Sql {
    return Prisma.sql`(terms @@ ${query} AND (${this.withSkills} OR ts_filter(terms, '{a,b}') @@ ${query}))`;
  }

  /** Stems the spellings of each word, and counts the agents that have one. A word such as "the" is left out. */
  async count(tx: Transaction, spellings: Spelling[]): Promise<Occurrence[]> {
    if (!spellings.length) return [];
    return tx.$queryRaw`
      WITH asked AS (
        SELECT word, array_agg(DISTINCT stem) AS stems, string_agg(DISTINCT '(' || stem::text || ')', '|')::tsquery AS query
        FROM unnest(${spellings.map(([word]) => word)}::text[], ${spellings.map(([, spelling]) => spelling)}::text[])
          AS given (word, spelling), plainto_tsquery('english', spelling) stem
        WHERE numnode(stem) > 0 GROUP BY word
      )
      SELECT word, found.* FROM asked, LATERAL (
        WITH hit AS MATERIALIZED (
          SELECT ${this.terms} AS terms FROM ${this.entries} AND ${this.has(Prisma.raw('query'))} LIMIT ${COMMON_FROM})
        SELECT (SELECT count(*)::int FROM hit) AS agents, (
          SELECT string_agg('(' || stem::text || ')', '|') FROM unnest(stems) stem
          WHERE EXISTS (SELECT FROM hit WHERE terms @@ stem)) AS lexemes
      ) found ORDER BY word`;
  }

  /** The words in the text that share most of their trigrams with each of these. */
  async similarTo(tx: Transaction, words: string[]): Promise<Spelling[]> {
    if (!words.length) return [];
    const rows = await tx.$queryRaw<{ word: string; spelling: string }[]>`
      SELECT word, spelling FROM unnest(${words}::text[]) word, LATERAL (
        WITH hit AS MATERIALIZED (
          SELECT CASE WHEN ${this.withSkills} THEN words ELSE left(words, summary_chars) END AS shown FROM ${this.entries}
            AND word <% words AND (${this.withSkills} OR word <% left(words, summary_chars)) LIMIT ${COMMON_FROM})
        SELECT spelling FROM (SELECT DISTINCT unnest(string_to_array(shown, ' ')) AS spelling FROM hit) known
        WHERE word <% spelling ORDER BY similarity(word, spelling) DESC, spelling LIMIT ${MAX_SIMILAR_WORDS}
      ) alike`;
    return rows.map(({ word, spelling }) => [word, spelling]);
  }
}
