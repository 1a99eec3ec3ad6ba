import { validateSync } from 'class-validator';
import { type FieldError, fieldProblem, Problem } from '../errors/problem.js';
import { FIELDS } from './fields.js';

const MAX_UNKNOWN_FIELDS = 20;

type InputClass<T> = new () => T;

/** Each field of an input class, inherited ones too, with the JSON Schema of its rule. */
export const fieldsOf = ({ prototype }: InputClass<object>) =>
  FIELDS.filter(
    ({ owner }) => owner === prototype || Object.prototype.isPrototypeOf.call(owner, prototype as object),
  ).map(({ name, required, description, schema }) => ({ name, required, description, schema }));

function unknownFields(given: object, known: string[]): FieldError[] {
  const message = `is not known here. ${known.length ? `Use: ${known.join(', ')}.` : 'This route takes none.'}`;
  return Object.keys(given)
    .filter((name) => !known.includes(name))
    .slice(0, MAX_UNKNOWN_FIELDS)
    .map((name) => ({ path: name.slice(0, 100), message }));
}

/**
 * Checks a body or a query against its class; with no class, it must be empty.
 * Nest's ValidationPipe is not used because it rewrites nested objects, and a card must arrive as it was sent.
 */
export function readInput<T extends object>(type: InputClass<T> | undefined, given: unknown): T {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new Problem('invalid_request', 'The request body must be a JSON object.');
  }
  const known = type ? fieldsOf(type).map(({ name }) => name) : [];
  const input = type ? new type() : ({} as T);
  Object.assign(input, Object.fromEntries(Object.entries(given).filter(([name]) => known.includes(name))));

  const invalid = validateSync(input, { forbidUnknownValues: false }).map(({ property, constraints = {} }) => ({
    path: property,
    message: Object.values(constraints).join(' '),
  }));
  const errors = [...unknownFields(given, known), ...invalid];
  if (errors.length) throw fieldProblem('invalid_request', errors);
  return input;
}
