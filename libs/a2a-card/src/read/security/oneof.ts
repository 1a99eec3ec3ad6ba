import { isObject } from '../../json.js';
import { Fields, type Field } from '../field.js';

/** Opens a proto `oneof`, also when it was saved as the JS SDK holds it in memory: `{[group]: {$case, value}}`. */
export function oneofFields(field: Field, group: string): Fields {
  const { [group]: held, ...rest } = isObject(field.value) ? field.value : {};
  if (!isObject(held) || typeof held.$case !== 'string') return new Fields(field);
  field.adjust('Converted from the in-memory shape of the JS SDK.');
  return new Fields(field.holding({ ...rest, [held.$case]: held.value }));
}
