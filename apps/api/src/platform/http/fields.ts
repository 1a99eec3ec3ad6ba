import { isISO8601, ValidateBy } from 'class-validator';

/** The base of every class that describes a request body. */
export abstract class BodyInput {
  declare private readonly source: 'body';
}

/** The base of every class that describes a query string. */
export abstract class QueryInput {
  declare private readonly source: 'query';
}

export interface Rule {
  /** Completes "must be ...". */
  expected: string;
  schema: object;
  accepts: (value: unknown) => boolean;
}

const CONTROL_CHARACTER = /\p{Cc}/u;

export const text = (maxLength = 200): Rule => ({
  expected: `text of 1 to ${maxLength} characters on one line`,
  schema: { type: 'string', minLength: 1, maxLength },
  accepts: (value) =>
    typeof value === 'string' &&
    value.trim() !== '' &&
    value.length <= maxLength &&
    value.isWellFormed() &&
    !CONTROL_CHARACTER.test(value),
});

export const oneOf = (values: readonly string[]): Rule => ({
  expected: `one of ${values.join(', ')}`,
  schema: { type: 'string', enum: values },
  accepts: (value) => values.includes(value as string),
});

export const boolean: Rule = {
  expected: 'true or false',
  schema: { type: 'boolean' },
  accepts: (value) => typeof value === 'boolean',
};

export const integer = (minimum: number, maximum: number): Rule => ({
  expected: `a whole number from ${minimum} to ${maximum}`,
  schema: { type: 'integer', minimum, maximum },
  accepts: (value) => Number.isInteger(value) && Number(value) >= minimum && Number(value) <= maximum,
});

/** A whole number as a query string spells it. */
export const digits = (minimum: number, maximum: number): Rule => {
  const rule = integer(minimum, maximum);
  return {
    ...rule,
    accepts: (value) => typeof value === 'string' && /^\d+$/.test(value) && rule.accepts(Number(value)),
  };
};

export const timestamp: Rule = {
  expected: 'a time with its zone, such as 2030-01-31T12:00:00Z',
  schema: { type: 'string', format: 'date-time' },
  accepts: (value) =>
    typeof value === 'string' &&
    /^[1-8]\d{3}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/.test(value) &&
    isISO8601(value, { strict: true }) &&
    !Number.isNaN(Date.parse(value)),
};

export const listOf = (item: Rule, minItems: number, maxItems: number): Rule => ({
  expected: `a list of ${minItems} to ${maxItems} items, each ${item.expected}`,
  schema: { type: 'array', items: item.schema, minItems, maxItems },
  accepts: (value) =>
    Array.isArray(value) && value.length >= minItems && value.length <= maxItems && value.every(item.accepts),
});

/** A query parameter that may be repeated. */
export const oneOrMore = (item: Rule): Rule => ({
  ...item,
  schema: { anyOf: [item.schema, { type: 'array', items: item.schema }] },
  accepts: (value) => [value].flat().every(item.accepts),
});

interface Field {
  /** The prototype of the class that declares it. */
  owner: object;
  name: string;
  required: boolean;
  description?: string;
  schema: object;
}

/** Every input class's fields. The OpenAPI document is built from them, so checking input loads no framework. */
export const FIELDS: Field[] = [];

function field({ expected, schema, accepts }: Rule, required: boolean, description?: string): PropertyDecorator {
  return (owner, name) => {
    FIELDS.push({ owner, name: String(name), required, description, schema });
    ValidateBy({
      name: 'field',
      validator: {
        validate: (value) => (value === undefined ? !required : accepts(value)),
        defaultMessage: (args) => `${args?.value === undefined ? 'is required, and ' : ''}must be ${expected}.`,
      },
    })(owner, name);
  };
}

export const Required = (rule: Rule, description?: string): PropertyDecorator => field(rule, true, description);

export const Optional = (rule: Rule, description?: string): PropertyDecorator => field(rule, false, description);

/** A JSON document whose reader does its own checking. */
export const Document = (description: string): PropertyDecorator =>
  Optional(
    { expected: 'JSON', schema: { type: 'object', additionalProperties: true }, accepts: () => true },
    description,
  );
