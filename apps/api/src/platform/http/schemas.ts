import { type TSchema, Type } from '@sinclair/typebox';
import { PROBLEM_CODES } from '../errors/problem.js';

export const Timestamp = Type.Unsafe<Date>({ type: 'string', format: 'date-time' });

export const Nullable = <T extends TSchema>(schema: T) => Type.Union([schema, Type.Null()]);

export const OneOf = <T extends string>(values: readonly T[]) => Type.Unsafe<T>({ type: 'string', enum: values });

export const JsonObject = (description: string) =>
  Type.Unsafe<object>({ type: 'object', additionalProperties: true, description });

export const Findings = Type.Array(Type.Object({ path: Type.String(), message: Type.String() }));

export const NextCursor = Type.Optional(Type.String({ description: 'Present when more follow. Pass it as `cursor`.' }));

export const KeySet = Type.Object({ keys: Type.Array(JsonObject('A public JWK')) });

export const ProblemDetails = Type.Object({
  type: Type.String(),
  title: Type.String(),
  status: Type.Integer(),
  code: OneOf(PROBLEM_CODES),
  detail: Type.String(),
  errors: Type.Optional(Findings),
  requestId: Type.String(),
});
