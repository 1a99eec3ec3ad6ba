// Everything that a command prints goes through here, so that no text from a card or a server can drive the terminal.

const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

let jsonWanted = false;

export const wantsJson = (): boolean => jsonWanted;

export function useJson(): void {
  jsonWanted = true;
}

/** The escapes are JSON's, so a line of JSON keeps its meaning. A tab is harmless. */
export const harmless = (line: string): string =>
  line.replace(UNSAFE, (found) => (found === '\t' ? found : `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`));

const textOf = (lines: string[]): string => lines.map((line) => `${harmless(line)}\n`).join('');

export function print(lines: string[]): void {
  process.stdout.write(textOf(lines));
}

/** For people only: it goes to stderr, and never mixes with a result. */
export function note(...lines: string[]): void {
  process.stderr.write(textOf(lines));
}

export const jsonLines = (value: unknown): string[] => JSON.stringify(value, null, 2).split('\n');

/** A command's result: `data` with --json, and otherwise the lines for people. */
export async function show(data: unknown, forPeople: () => string[] | Promise<string[]>): Promise<void> {
  print(jsonWanted ? jsonLines(data) : await forPeople());
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
