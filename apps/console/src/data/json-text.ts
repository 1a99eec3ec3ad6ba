import { applyEdits, format } from 'jsonc-parser';
import { visitJson } from '#json-text';

export function parseJson(text: string): unknown {
  visitJson(text);
  return JSON.parse(text);
}

/** Changes only white space, so numbers keep their digits and members their order. */
export const indented = (text: string): string =>
  applyEdits(text, format(text, undefined, { insertSpaces: true, tabSize: 2, eol: '\n' }));
