import { readFileSync } from 'node:fs';

/** Seen from this file's place in `dist`. */
export const PACKAGE_ROOT = new URL('../../../../../', import.meta.url);

export const { version: VERSION } = JSON.parse(readFileSync(new URL('package.json', PACKAGE_ROOT), 'utf8')) as {
  version: string;
};
