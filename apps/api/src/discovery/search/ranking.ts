import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '../../platform/database/database.js';
import { wordsOf } from '../../platform/words.js';
import type { Filters, Reach } from '../listings.js';
import { nearSpellings } from './near-spellings.js';
import { equalScores, scoresFor, type Term } from './scores.js';
import { type Occurrence, type Spelling, VisibleText } from './visible-text.js';

const MAX_QUERY_WORDS = 150;
const MAX_TERMS = 48;
const MAX_GUESSED_WORDS = 10;
const WORTH_A_GUESS = /^\p{L}{4,20}$/u;
const LATIN = /^[a-z]+$/;

/** How much a match counts, by how it was made. */
const TRUST = { exact: 1, nearSpelling: 0.5, trigrams: 0.3 };

export interface Ranked {
  hits: { id: string; score: number }[];
  total: number;
}

/** Turns words into terms, and terms into a page of ranked ids. */
@Injectable()
export class Ranking {
  constructor(private readonly database: Database) {}

  /**
   * It runs as the owner, since under row-level security Postgres may not use a text index. It gives only ids, which
   * the caller must then read under the tenant's role.
   */
  rank(reach: Reach, text: string, filters: Filters, limit: number, offset: number): Promise<Ranked> {
    const visible = new VisibleText(reach, filters);
    return this.database.asOwner(async (tx) => {
      await tx.$executeRaw`SELECT
        set_config('statement_timeout', '8s', true), set_config('jit', 'off', true), set_config('enable_seqscan', 'off', true), set_config('max_parallel_workers_per_gather', '0', true)`;
      const terms = text.trim() ? await this.termsOf(tx, visible, text) : undefined;
      if (terms?.length === 0) return { hits: [], total: 0 };
      const scores = terms ? scoresFor(visible, terms) : equalScores(visible);
      const [ranked] = await tx.$queryRaw<[Ranked]>`
        WITH scored AS (${scores})
        SELECT (SELECT count(*)::int FROM scored) AS total, coalesce((
          SELECT json_agg(json_build_object('id', id, 'score', greatest(0.0001, round((score / best)::numeric, 4))) ORDER BY score DESC, tenant_id, slug)
          FROM (SELECT *, max(score) OVER () AS best FROM scored ORDER BY score DESC, tenant_id, slug LIMIT ${limit} OFFSET ${offset}) page
        ), '[]') AS hits`;
      return ranked;
    });
  }

  /** A word that no visible agent has is taken for a typo: first one slip away, and failing that by its trigrams. */
  private async termsOf(tx: Transaction, visible: VisibleText, text: string): Promise<Term[]> {
    const exact = await visible.count(
      tx,
      wordsOf(text, 'query', MAX_QUERY_WORDS).map((word) => [word, word]),
    );
    const unknown = exact
      .filter(({ word, agents }) => !agents && WORTH_A_GUESS.test(word))
      .toSorted((one, other) => other.word.length - one.word.length)
      .slice(0, MAX_GUESSED_WORDS)
      .map(({ word }) => word);
    const slips = unknown
      .filter((word) => LATIN.test(word))
      .flatMap((word) => nearSpellings(word).map((spelling): Spelling => [word, spelling]));
    const near = await visible.count(tx, slips);
    const stillUnknown = unknown.filter((word) => !near.some((slip) => slip.word === word && slip.agents));
    const similar = await visible.count(tx, await visible.similarTo(tx, stillUnknown));

    const trusted = (trust: number, occurrences: Occurrence[]) =>
      occurrences.flatMap(({ lexemes, agents }) => (lexemes ? { lexemes, agents, trust } : []));
    const terms = [
      ...trusted(TRUST.exact, exact),
      ...trusted(TRUST.nearSpelling, near),
      ...trusted(TRUST.trigrams, similar),
    ];
    return terms
      .filter((term) => terms.find(({ lexemes }) => lexemes === term.lexemes) === term)
      .toSorted((one, other) => one.agents - other.agents)
      .slice(0, MAX_TERMS);
  }
}
