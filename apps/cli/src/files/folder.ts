import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Failure } from '../failure.js';
import { unreadable } from './text.js';

export interface Folder {
  cards: { file: string; slug: string }[];
  /** Card files in subfolders, when those are not read. */
  below: string[];
  /** Links to folders, which are not followed. */
  links: string[];
  /** Files that are not named as cards. */
  others: string[];
}

const CARD_NAME = /\.(json|ya?ml)$/i;

export const noCardsIn = (dir: string, consequence = ''): Failure =>
  new Failure('no_cards', `${dir} holds no .json, .yaml or .yml file.${consequence}`);

/** Hidden names are passed over. A link to a file counts as the file, and a link to a folder is not followed. */
function filesIn(dir: string): { here: string[]; below: string[] } {
  try {
    const entries = readdirSync(dir, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
    const paths = (folders: boolean) =>
      entries
        .filter((entry) => entry.isDirectory() === folders)
        .map(({ name }) => join(dir, name))
        .sort();
    return { here: paths(false), below: paths(true).flatMap((folder) => Object.values(filesIn(folder)).flat()) };
  } catch (error) {
    throw (error as NodeJS.ErrnoException).errno ? unreadable(dir, error) : error;
  }
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** For a name such as `planner.json.txt` or `planner.jsonc`: the slug that it was probably meant to have. */
export const slugMeantBy = (file: string): string | undefined =>
  /^([^.]+)\.(json|ya?ml)/.exec(basename(file).toLowerCase())?.[1];

/** Windows and macOS do not tell names apart by case, so neither does the slug. */
export function scan(dir: string, recursive: boolean): Folder {
  const { here, below } = filesIn(dir);
  const links = [...here, ...below].filter(isFolder);
  const read = (recursive ? [...here, ...below] : here).filter((file) => !links.includes(file));
  const isCard = (file: string) => CARD_NAME.test(file);
  return {
    cards: read.filter(isCard).map((file) => ({ file, slug: basename(file).replace(CARD_NAME, '').toLowerCase() })),
    below: recursive ? [] : below.filter(isCard),
    links,
    others: read.filter((file) => !isCard(file)),
  };
}
