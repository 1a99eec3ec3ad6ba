import type { OpenAPIObject } from '@nestjs/swagger';
import type { TSchema } from '@sinclair/typebox';
import { type Access, allowsAnonymous, scopeNeededFor } from '../access/caller.js';

export type Operation = NonNullable<OpenAPIObject['paths'][string]['get']>;

/** What every route declares, in Nest or in the listener. */
export interface RouteFacts {
  access: Access;
  summary: string;
  /** The body of a successful answer. Without it the answer is 204. */
  returns?: TSchema;
  /** Successful statuses, the usual one first. */
  statuses?: number[];
  mediaType?: string;
}

export const successStatuses = ({ statuses, returns }: RouteFacts): number[] => statuses ?? [returns ? 200 : 204];

function securityOf(access: Access): Operation['security'] {
  if (access === 'public') return [];
  if (access === 'operator') return [{ operatorKey: [] }];
  const scope = scopeNeededFor(access);
  const scopes = scope ? [scope] : [];
  const credentials: Operation['security'] = [{ apiKey: scopes }, { dpop: scopes }];
  return allowsAnonymous(access) ? [{}, ...credentials] : credentials;
}

export function operationOf(facts: RouteFacts): Operation & { 'x-access': Access } {
  const { access, summary, returns, mediaType = 'application/json' } = facts;
  const success = { description: 'Success', content: returns && { [mediaType]: { schema: returns } } };
  return {
    summary,
    'x-access': access,
    security: securityOf(access),
    responses: {
      ...Object.fromEntries(successStatuses(facts).map((status) => [status, success])),
      default: { $ref: '#/components/responses/Problem' },
    },
  };
}
