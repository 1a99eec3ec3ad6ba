import { quote } from '../findings.js';
import type { Field } from './field.js';

/** Text as written. Blank text counts as absent. */
export function readText(field: Field): string | undefined {
  const { value } = field;
  if (typeof value === 'string' && value.trim()) return value;
  if (typeof value === 'number') {
    field.adjust('Read the number as text.');
    return String(value);
  }
  if (field.isPresent) field.adjust(`Left out: it is ${typeof value === 'string' ? 'blank' : 'not text'}.`);
  return undefined;
}

/** Text that programs compare, where surrounding space is a slip. */
export function readToken(field: Field): string | undefined {
  const text = readText(field);
  if (text !== text?.trim()) field.adjust('Removed the surrounding space.');
  return text?.trim();
}

export function readTexts(field: Field): string[] {
  return field.items().flatMap((item) => readText(item) ?? []);
}

export function readFlag(field: Field): boolean | undefined {
  const { value } = field;
  if (typeof value === 'boolean') return value;
  const word = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  if (/^(true|yes|1|false|no|0)$/i.test(word)) {
    const flag = /^[ty1]/i.test(word);
    field.adjust(`Read as ${String(flag)}.`);
    return flag;
  }
  if (field.isPresent) field.adjust('Left out: it is neither true nor false.');
  return undefined;
}

/** A flag that proto3 cannot tell from absent when it is false, so A2A 8.4.1 omits it. */
export function readRaisedFlag(field: Field): true | undefined {
  const flag = readFlag(field);
  if (flag === false) field.adjust('Left out: false is the default.');
  return flag ? true : undefined;
}

export function fillIn(field: Field, text: string): string {
  field.adjust(`Missing, so set to ${quote(text)}.`);
  return text;
}

/** An optional list, which A2A 8.4.1 omits when it is empty. */
export function unlessEmpty<T>(field: Field, list: T[]): T[] | undefined {
  if (list.length > 0) return list;
  if (field.isPresent) field.adjust('Left out: it is empty.');
  return undefined;
}
