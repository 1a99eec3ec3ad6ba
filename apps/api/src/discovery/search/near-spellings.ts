const LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');

/** Every word one slip of the finger away. Trigrams miss these in short words, where one letter spoils most of them. */
export function nearSpellings(word: string): string[] {
  const spellings = Array.from({ length: word.length + 1 }, (_, place) => {
    const [before, here, after] = [word.slice(0, place), word.charAt(place), word.slice(place + 1)];
    return [
      before + after,
      before + after.charAt(0) + here + after.slice(1),
      ...LETTERS.flatMap((letter) => [before + letter + after, before + letter + here + after]),
    ];
  });
  return [...new Set(spellings.flat())];
}
