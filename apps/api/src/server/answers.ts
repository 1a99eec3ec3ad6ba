import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Problem } from '../platform/errors/problem.js';
import type { Reply } from '../platform/http/direct-routes.js';
import { problemReply } from '../platform/http/json-reply.js';
import { log } from '../platform/observing/log.js';

const SAFE_REQUEST_ID = /^[\w.:-]{1,128}$/;

type Identified = IncomingMessage & { id?: string };

/** The proxy's id if it sent a harmless one. Made on first use, since a warm read needs none. */
export function requestIdOf(request: Identified): string {
  const given = request.headers['x-request-id'];
  return (request.id ??= typeof given === 'string' && SAFE_REQUEST_ID.test(given) ? given : randomUUID());
}

export function send(response: ServerResponse, { status, headers, body }: Reply): void {
  response.writeHead(status, headers).end(body);
}

/** Answers any error, from Nest or from the listener. Only a Problem's own words reach the caller. */
export function refuse(response: ServerResponse & { problem?: Problem }, error: unknown, format = problemReply): void {
  const requestId = requestIdOf(response.req);
  const problem =
    error instanceof Problem
      ? error
      : new Problem('internal_error', 'Something went wrong. The log has this request id.', { cause: error });
  response.problem = problem;
  if (problem.status >= 500)
    log[problem.status === 500 ? 'error' : 'warn']({ requestId, err: problem.cause }, problem.message);
  if (response.headersSent) {
    response.destroy();
    return;
  }
  const reply = format(problem, requestId);
  send(response, { ...reply, headers: [...reply.headers, 'x-request-id', requestId] });
}
