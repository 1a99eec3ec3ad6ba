import type { Field } from '../field.js';

/** Scope names from a list, or from OAuth's own form: text with spaces between them. */
export function readScopeNames(field: Field): string[] {
  if (typeof field.value === 'string') return field.value.split(/\s+/).filter(Boolean);
  return field.items().flatMap((item) => {
    if (typeof item.value === 'string') return [item.value];
    item.refuse('A scope is text. Write the scopes as a list such as ["read"], or [] for none.');
    return [];
  });
}
