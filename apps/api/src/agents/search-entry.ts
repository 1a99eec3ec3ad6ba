import type { AgentCard } from '#a2a-card';
import type { Transaction } from '../platform/database/database.js';
import { wordsOf } from '../platform/words.js';

/** Four fields of this many keep within the 16,383 positions of a tsvector. */
const MAX_WORDS_A_FIELD = 4000;

/** What search reads of a card. The summary's part is kept apart, since some callers may not see the skills. */
export function searchTextOf({ name, description, skills }: AgentCard) {
  const words = (text: string) => wordsOf(text, 'stored', MAX_WORDS_A_FIELD);
  const fields = [
    words(name),
    words(description),
    words(skills.flatMap((skill) => [skill.id, skill.name, ...skill.tags]).join(' ')),
    words(skills.flatMap((skill) => [skill.description, ...(skill.examples ?? [])]).join(' ')),
  ];
  const [summary, all] = [fields.slice(0, 2), fields].map((some) => [...new Set(some.flat())]) as [string[], string[]];
  return {
    fields: fields.map((field) => field.join(' ')),
    words: all.join(' '),
    summaryChars: Array.from(summary.join(' ')).length,
    summaryWords: summary.length,
    allWords: all.length,
  };
}

/** In the agent's own transaction, so that a search shows a write at once. */
export async function writeSearchEntry(tx: Transaction, tenantId: string, id: string, card: AgentCard): Promise<void> {
  const { fields, words, summaryChars, summaryWords, allWords } = searchTextOf(card);
  await tx.$executeRaw`
    INSERT INTO search_entries (tenant_id, id, terms, words, summary_chars, summary_words, all_words)
    VALUES (${tenantId}, ${id}, search_terms(${fields}::text[]), ${words}, ${summaryChars}, ${summaryWords}, ${allWords})
    ON CONFLICT (tenant_id, id) DO UPDATE SET (terms, words, summary_chars, summary_words, all_words) =
      (excluded.terms, excluded.words, excluded.summary_chars, excluded.summary_words, excluded.all_words)`;
}
