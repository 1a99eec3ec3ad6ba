import { JsonSyntaxError, visitJson } from '#json-text';
import { Failure } from '../failure.js';

export interface Document {
  value: unknown;
  /** The value as JSON. For a JSON file, it is the file's own text. */
  json: string;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const faultAt = (code: string, name: string, line: number, column: number, message: string): Failure =>
  new Failure(code, `${name}, line ${line}, column ${column}: ${message}`);

/** Readers disagree on which of two members of one name counts (RFC 8259 section 4). */
function refuseDuplicateKeys(text: string, name: string): void {
  const open: Set<string>[] = [];
  const begin = () => void open.push(new Set());
  const end = () => void open.pop();
  visitJson(text, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty(key, _offset, _length, line, column) {
      const seen = open.at(-1);
      if (seen?.has(key))
        throw faultAt(
          'invalid_json',
          name,
          line + 1,
          column + 1,
          `The key ${JSON.stringify(key)} appears twice. Keep one.`,
        );
      seen?.add(key);
    },
  });
}

export function parseJson(json: string, name: string): Document {
  if (json.includes('\0'))
    throw new Failure('invalid_text', `${name} holds NUL bytes, as UTF-16 does. Save it as UTF-8.`);
  if (json.trim() === '') throw new Failure('invalid_json', `${name} is empty.`);
  try {
    refuseDuplicateKeys(json, name);
  } catch (error) {
    throw error instanceof JsonSyntaxError
      ? new Failure('invalid_json', `${name} is not JSON: ${error.message}`)
      : error;
  }
  return { value: JSON.parse(json), json };
}
