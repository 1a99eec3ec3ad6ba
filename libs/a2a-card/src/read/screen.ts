import { isList, isObject } from '../json.js';
import type { Field } from './field.js';

export const MAX_NESTING = 32;
const TOO_DEEP = `Nested more than ${MAX_NESTING} levels deep. Flatten it.`;
// In the served card: card, capabilities, extensions, the extension, params.
const PARAMS_DEPTH = 5;

function screenText(field: Field, text: string, subject: string): string {
  if (text.includes('\0')) field.refuse(`${subject} holds a NUL character, which cannot be stored. Remove it.`);
  if (!text.isWellFormed()) {
    field.refuse(
      `${subject} holds half of a surrogate pair, which cannot be signed. Complete or remove the character.`,
    );
  }
  return text.toWellFormed();
}

/**
 * Refuses whatever Postgres or RFC 8785 cannot hold, served or not, since the original is stored too.
 * Returns a copy that is safe to walk, so that reading can go on and find the card's other problems.
 */
export function screen(field: Field, depth = 1): unknown {
  const { value } = field;
  if (typeof value === 'string') return screenText(field, value, 'The text');
  if (!field.isPresent || typeof value === 'boolean' || Number.isFinite(value)) return value ?? null;
  if (!isList(value) && !isObject(value)) {
    field.refuse('JSON cannot hold this value. Write a finite number, or text.');
    return null;
  }
  if (depth > MAX_NESTING) {
    field.refuse(TOO_DEEP);
    return null;
  }
  if (isList(value)) return Array.from(value, (item, index) => screen(field.child(index, item), depth + 1));
  const members = field.entries().filter(([, member]) => member.value !== undefined);
  return Object.fromEntries(
    members.map(([key, member]) => [screenText(member, key, 'The key'), screen(member, depth + 1)]),
  );
}

/** JavaScript readers, the official SDK among them, lose a member with this name, so it could not be signed for them. */
export function screenName(field: Field, name: string): void {
  if (name === '__proto__') field.refuse('JavaScript clients cannot read the name "__proto__". Rename it.');
}

/** From 1e21 JSON writes an exponent, and every reader takes a short one, such as 6.022e23, as the same float. */
const losesDigits = (size: number): boolean =>
  size > Number.MAX_SAFE_INTEGER && !(size >= 1e21 && size < Infinity && Number(size.toPrecision(15)) === size);

/** Refuses what could not be served verbatim. */
export function screenParams(field: Field, depth = PARAMS_DEPTH): void {
  const { value } = field;
  if (depth > MAX_NESTING && (isList(value) || isObject(value))) field.refuse(TOO_DEEP);
  if (typeof value === 'number' && losesDigits(Math.abs(value))) {
    field.refuse('Numbers beyond 2^53 lose digits in JSON readers. Write it as text.');
  }
  if (isList(value)) value.forEach((item, index) => screenParams(field.child(index, item), depth + 1));
  for (const [key, member] of field.entries()) {
    screenName(member, key);
    screenParams(member, depth + 1);
  }
}
