// What the commands' definitions share.
import { type Command, InvalidArgumentError, Option } from 'commander';

/** Adds a command. Each example is a whole line of shell. */
export function command(parent: Command, usage: string, summary: string, ...examples: [string, ...string[]]): Command {
  const lines = examples.map((example) => `  ${example}`).join('\n');
  return parent.command(usage).description(summary).addHelpText('after', `\nExamples:\n${lines}`);
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,9}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}

/** For an option that may be repeated. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** The same, where commas separate values too. */
export const listed = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(/[\s,]+/).filter(Boolean),
];

/** `none` is the empty list. */
export const withoutNone = (values?: string[]): string[] | undefined => values?.filter((value) => value !== 'none');

const UNIT_MS = { m: 60_000, h: 3_600_000, d: 86_400_000 };

/** A time with its zone, a date in UTC, or a span such as `30d` that runs from now in this direction. */
export const time =
  (direction: 1 | -1) =>
  (text: string): string => {
    const [, count, unit] = /^(\d{1,5})([mhd])$/.exec(text) ?? [];
    if (count) return new Date(Date.now() + direction * Number(count) * UNIT_MS[unit as 'm']).toISOString();
    if (/^\d{4}-\d\d-\d\d$/.test(text)) return `${text}T00:00:00Z`;
    if (/^\d{4}-\d\d-\d\dT/.test(text)) return text;
    throw new InvalidArgumentError(
      'Write a span such as 90m, 12h or 30d, a date, or a time such as 2030-01-31T12:00:00Z.',
    );
  };

export const envOption = (): Option => new Option('--env', 'print only export lines, for eval');
export const yesOption = (): Option => new Option('-y, --yes', 'do not ask first');
export const dryRunOption = (): Option => new Option('--dry-run', 'show what would change, and change nothing');
export const limitOption = (usual?: number): Option =>
  new Option('--limit <count>', 'show at most this many').argParser(wholeNumber).default(usual);
export const tenantOption = (): Option =>
  new Option('--tenant <id>', "the tenant; by default FLEETCARD_TENANT_ID, or the credential's own");
export const anonymousOption = (): Option => new Option('--anonymous', 'send no credential');
export const versionOption = (): Option =>
  new Option('--a2a-version <version>', 'the form of card to ask for').choices(['1.0', '0.3']).default('1.0');
