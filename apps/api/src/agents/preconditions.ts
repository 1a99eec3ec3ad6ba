import type { IncomingHttpHeaders } from 'node:http';
import { createParamDecorator } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import type { Request } from 'express';
import type { Agent } from '../platform/database/generated/client.js';
import { Problem } from '../platform/errors/problem.js';

export type Preconditions = Pick<IncomingHttpHeaders, 'if-match' | 'if-none-match'>;

export const Conditions = createParamDecorator(
  (_data, context) => context.switchToHttp().getRequest<Request>().headers,
);

export const IfMatch = ApiHeader({
  name: 'If-Match',
  required: false,
  description: 'Go on only if the agent still has this ETag.',
});

/** Changes with the card and with the settings. */
export const etagOf = ({ revision, version }: Agent): string => `"${revision}-${version}"`;

// A proxy that compresses an answer marks its ETag as weak, so `W/` is not held against a tag.
const matches = (header: string, agent: Agent | null): boolean =>
  agent !== null && (header === '*' || header.includes(etagOf(agent)));

/** RFC 9110 section 13.1. */
export function assertPreconditions(conditions: Preconditions, agent: Agent | null): void {
  const { 'if-match': ifMatch, 'if-none-match': ifNoneMatch } = conditions;
  if (ifMatch !== undefined && !matches(ifMatch, agent)) {
    const state = agent ? `its ETag is ${etagOf(agent)}` : 'it does not exist';
    throw new Problem(
      'precondition_failed',
      `If-Match does not match this agent: ${state}. Read it again, then retry.`,
    );
  }
  if (ifNoneMatch !== undefined && matches(ifNoneMatch, agent)) {
    throw new Problem('precondition_failed', 'If-None-Match matches this agent: it exists already.');
  }
}
