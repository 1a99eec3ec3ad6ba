import { note, print, show } from './output.js';
import { details } from './table.js';

type Variables = Record<`FLEETCARD_${string}`, string>;

/** Each kind of credential empties the other's variables, so that it takes over. */
export const keyVariables = (url: string, key: string): Variables => ({
  FLEETCARD_URL: url,
  FLEETCARD_API_KEY: key,
  FLEETCARD_CLIENT_ID: '',
  FLEETCARD_CLIENT_SECRET: '',
});

export const clientVariables = (url: string, id: string, secret: string): Variables => ({
  ...keyVariables(url, ''),
  FLEETCARD_CLIENT_ID: id,
  FLEETCARD_CLIENT_SECRET: secret,
});

export const shellWord = (text: string): string =>
  /^[\w./:-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

export const exportLines = (variables: Variables): string[] =>
  Object.entries(variables).map(([name, value]) => `export ${name}=${shellWord(value)}`);

interface Created {
  data: unknown;
  summary: string;
  values: Parameters<typeof details>[0];
  variables: Variables;
}

/** The answer of a command that made a secret. */
export async function showSecret(
  { data, summary, values, variables }: Created,
  { env }: { env?: boolean },
): Promise<void> {
  if (env) {
    print(exportLines(variables));
    note(summary);
  } else await show(data, () => [`${summary} Keep what follows: a secret is shown only once.`, ...details(values)]);
}
