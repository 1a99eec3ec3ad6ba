import { readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { textOf } from './files/text.js';

/** The variables of a `.env` file in the working folder. Python's tools may make a folder of that name. */
export async function dotEnv(): Promise<NodeJS.ProcessEnv> {
  const found = statSync('.env', { throwIfNoEntry: false });
  return found && !found.isDirectory() ? parseEnv(await textOf(readFileSync('.env'), '.env')) : {};
}

/** The environment wins over `.env`. */
export const variables = async (): Promise<NodeJS.ProcessEnv> => ({ ...(await dotEnv()), ...process.env });
