import type { Problem } from '../errors/problem.js';
import type { Reply } from './direct-routes.js';

/** Cookies are never used, so a page on any origin may read an answer that it could ask for. */
export const OPEN_CORS = ['access-control-allow-origin', '*', 'access-control-expose-headers', '*'];

/** An answer that is made for one request and never stored. */
export function jsonTextReply(status: number, body: string, headers: Record<string, string> = {}): Reply {
  const all = {
    'content-type': 'application/json',
    'content-length': String(Buffer.byteLength(body)),
    'cache-control': 'no-store',
    ...headers,
  };
  return { status, headers: OPEN_CORS.concat(...Object.entries(all)), body };
}

export const jsonReply = (status: number, value: object, headers?: Record<string, string>): Reply =>
  jsonTextReply(status, JSON.stringify(value), headers);

export const problemReply = (problem: Problem, requestId: string): Reply =>
  jsonReply(problem.status, problem.toDetails(requestId), {
    'content-type': 'application/problem+json',
    ...problem.headers,
  });
