import type { CardForm } from '#a2a-card';
import { invalidField, Problem } from '../platform/errors/problem.js';
import type { Call } from '../platform/http/direct-routes.js';

export const namedTenant = ({ request }: Call): string | undefined =>
  (request.headers['x-tenant-id'] as string | undefined) || undefined;

/** A2A section 3.6: no version means 0.3, and a patch number does not count. */
export function formAsked({ request, query }: Call): CardForm {
  const version = request.headers['a2a-version'] || (query['A2A-Version'] ?? query['a2a-version']);
  if (!version) return '0.3';
  const major = /^([01])(\.\d+){0,2}$/.exec(String(version))?.[1];
  if (major) return major === '1' ? '1.0' : '0.3';
  throw new Problem('unsupported_version', 'A2A-Version must be 1.0 or 0.3.');
}

export interface CardAsked {
  form: CardForm;
  /** Undefined for the live one. */
  revision: number | undefined;
}

export function cardAsked(call: Call): CardAsked {
  const { revision } = call.query;
  if (revision !== undefined && !/^[1-9]\d{0,8}$/.test(String(revision))) {
    throw invalidField('revision', 'must be the number of a revision.');
  }
  return { form: formAsked(call), revision: revision === undefined ? undefined : Number(revision) };
}

export const header = (name: string, description: string, required = false) =>
  ({ name, in: 'header', required, description, schema: { type: 'string' } }) as const;

export const VERSION_HEADER = header(
  'A2A-Version',
  '1.0 for the pure 1.0 form. By default the older fields are added.',
);
export const TENANT_HEADER = header('X-Tenant-Id', "Whose agents to read. The default is the caller's tenant.");
export const REQUIRED_TENANT_HEADER = header('X-Tenant-Id', 'The tenant.', true);

export const REVISION_PARAMETER = {
  name: 'revision',
  in: 'query',
  description: 'An earlier revision that was once live for this kind of caller.',
  schema: { type: 'integer', minimum: 1 },
} as const;
