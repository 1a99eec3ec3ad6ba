const ACCENTS = /[\u0300-\u036f]/g;
/** Letters that Unicode does not treat as a plain one with an accent. */
const PLAIN_SPELLINGS: Record<string, string> = { ß: 'ss', ø: 'o', ł: 'l', đ: 'd', æ: 'ae', œ: 'oe', ı: 'i' };
const SPECIAL_LETTERS = new RegExp(`[${Object.keys(PLAIN_SPELLINGS).join('')}]`, 'g');

const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar']
  .map((script) => `\\p{scx=${script}}`)
  .join('');
const UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, 'u');
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const CAMEL_HUMP = /(?<=\p{Ll})(?=\p{Lu})/u;
const MAX_WORD_LENGTH = 40;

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
  for (const word of new Set(text.normalize('NFKD').replace(ACCENTS, '').normalize('NFC').match(WORD))) {
    // The split keeps the unspaced runs, at the odd places.
    const found = word
      .split(UNSPACED_RUN)
      .flatMap((run, place) => (place % 2 ? pairsOf(run, use === 'stored') : spellingsOf(run)));
    for (const one of found) {
      if (words.size === limit) return [...words];
      if (one && one.length <= MAX_WORD_LENGTH) words.add(one);
    }
  }
  return [...words];
}
