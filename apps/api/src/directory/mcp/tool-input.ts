import type { StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import type { Problem } from '../../platform/errors/problem.js';
import { fieldsOf, readInput } from '../../platform/http/input.js';

/** An input class as the SDK takes it, so that a tool's arguments are described and checked as a request body is. */
export function toolInput<T extends object>(type: new () => T): StandardSchemaWithJSON<T, T> {
  const fields = fieldsOf(type);
  const schema = () => ({
    type: 'object',
    properties: Object.fromEntries(fields.map(({ name, description, schema }) => [name, { ...schema, description }])),
    required: fields.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
  });
  function validate(given: unknown) {
    try {
      return { value: readInput(type, given) };
    } catch (error) {
      const { errors, message } = error as Problem;
      return { issues: errors?.map((fault) => ({ ...fault, path: [fault.path] })) ?? [{ message }] };
    }
  }
  return { '~standard': { version: 1, vendor: 'fleetcard', jsonSchema: { input: schema, output: schema }, validate } };
}
