import type { IncomingMessage } from 'node:http';
import { Problem } from '../platform/errors/problem.js';
import { withoutQuery } from '../platform/http/plain-path.js';

/** The request that arrived at the agent's host, as the gateway describes it. */
export interface OriginalRequest {
  method: string;
  path: string;
}

const METHOD = /^[A-Z-]{1,32}$/;

function original(method: string | string[] | undefined, target: string | string[] | undefined): OriginalRequest {
  // No target has a space. Node joins a repeated header with one, and the second value could pass for a query.
  if (typeof method === 'string' && METHOD.test(method) && typeof target === 'string' && !target.includes(' '))
    return { method, path: withoutQuery(target) };
  throw new Problem(
    'invalid_request',
    "The gateway must send the request's method in X-Forwarded-Method, and its path in X-Forwarded-Uri, once each.",
  );
}

/** As nginx and Traefik ask. */
export const fromForwardedHeaders = ({ headers }: IncomingMessage): OriginalRequest =>
  original(headers['x-forwarded-method'], headers['x-forwarded-uri']);

/** Envoy repeats the method, and appends the path to its `path_prefix`. The headers are the caller's own. */
export const fromEnvoyCheck = ({ method, url = '' }: IncomingMessage): OriginalRequest =>
  original(method, url.replace(/^(\/[^/]*){5}/, ''));

/** A request that the gateway passed on under a new path. Traefik and Envoy each keep the old one in their own header. */
export const fromRewritten = ({ method, headers }: IncomingMessage, usualPath: string): OriginalRequest =>
  original(
    headers['x-forwarded-method'] ?? method,
    headers['x-replaced-path'] ?? headers['x-envoy-original-path'] ?? headers['x-forwarded-uri'] ?? usualPath,
  );

export const isRead = ({ method }: OriginalRequest): boolean => method === 'GET' || method === 'HEAD';

export const onlyReads = (): Problem =>
  new Problem('method_not_allowed', 'This path allows only GET and HEAD.', { headers: { allow: 'GET, HEAD' } });
