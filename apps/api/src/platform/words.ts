/** Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, and the soft hyphen and tatweel. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]|[\u00ad\u0640]/g;
/** Normalising takes quadratic time in a run of marks, and no real text has more than 30 (UAX 15, section 13). */
const EXCESS_MARKS = /([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu;
/** Letters that Unicode does not treat as a plain one with an accent. */
const PLAIN_SPELLINGS: Record<string, string> = { ß: 'ss', ø: 'o', ł: 'l', đ: 'd', æ: 'ae', œ: 'oe', ı: 'i' };
const SPECIAL_LETTERS = new RegExp(`[${Object.keys(PLAIN_SPELLINGS).join('')}]`, 'g');

const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar']
  .map((script) => `\\p{scx=${script}}`)
  .join('');
const UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, 'u');
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const CAMEL_HUMP = /(?<=\p{Ll})(?=\p{Lu})/u;
/** With 16,000 words a card, this keeps a tsvector under its limit of 1 MiB. */
const MAX_WORD_BYTES = 54;

const limitMarks = (text: string): string => text.replace(EXCESS_MARKS, '$1');

// Limited twice, since dropping a soft hyphen can join two runs.
const withoutAccents = (text: string): string =>
  limitMarks(limitMarks(text).normalize('NFKD').replace(OPTIONAL_MARKS, '')).normalize('NFC');

/** A script without spaces is cut into overlapping pairs, which need no dictionary. */
function pairsOf(run: string, withSingles: boolean): string[] {
  const characters = Array.from(run);
  const pairs = characters.slice(1).map((second, place) => `${characters[place] ?? ''}${second}`);
  return withSingles || !pairs.length ? [...pairs, ...characters] : pairs;
}

function spellingsOf(word: string): string[] {
  const parts = word.split(CAMEL_HUMP);
  return (parts.length > 1 ? [word, ...parts] : parts).map((part) =>
    part.toLowerCase().replace(SPECIAL_LETTERS, (letter) => PLAIN_SPELLINGS[letter] ?? letter),
  );
}

/**
 * A text's distinct words, without case or accents. Postgres's own splitting depends on the server's locale, and gives
 * operators a meaning. Stored text also yields single characters, so that a query of one can match.
 */
export function wordsOf(text: string, use: 'stored' | 'query', limit: number): string[] {
  const words = new Set<string>();
  for (const word of new Set(withoutAccents(text).match(WORD))) {
    // The split keeps the unspaced runs, at the odd places.
    const found = word
      .split(UNSPACED_RUN)
      .flatMap((run, place) => (place % 2 ? pairsOf(run, use === 'stored') : spellingsOf(run)));
    for (const one of found) {
      if (words.size === limit) return [...words];
      if (one && Buffer.byteLength(one) <= MAX_WORD_BYTES) words.add(one);
    }
  }
  return [...words];
}
