import { randomUUID } from 'node:crypto';
import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { Problem } from '../platform/errors/problem.js';
import { problemReply } from '../platform/http/json-reply.js';
import { log } from '../platform/observing/log.js';

const SCHEME_AND_AUTHORITY = /^https?:\/\/[^/?#]*\/?/i;

/**
 * A server must accept a whole URL as the target (RFC 9112 section 3.2.2). Its host is dropped, as `Host` is ignored.
 * False when the target names no path.
 */
export function toOriginForm(request: IncomingMessage): boolean {
  if (request.url?.startsWith('/')) return true;
  request.url = request.url?.replace(SCHEME_AND_AUTHORITY, '/') ?? '';
  return request.url.startsWith('/');
}

function problemOf(code: string | undefined): Problem {
  if (code === 'HPE_HEADER_OVERFLOW') return new Problem('headers_too_large', 'The URL and headers are too long.');
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT')
    return new Problem('request_timeout', 'The request took too long to arrive.');
  return new Problem('invalid_request', 'The request is not valid HTTP.');
}

/** Answers what Node's parser refuses. There is no response object then, so this writes to the socket. */
export function refuseMalformed({ code }: NodeJS.ErrnoException, socket: Duplex): void {
  // Bytes of an earlier answer that are still queued must not be followed by a second answer.
  if (code === 'ECONNRESET' || !socket.writable || socket.writableLength > 0) {
    socket.destroy();
    return;
  }
  const requestId = randomUUID();
  const problem = problemOf(code);
  const { status, headers, body } = problemReply(problem, requestId);
  const fields = [...headers, 'x-request-id', requestId, 'connection', 'close']
    .map((part, place) => (place % 2 ? `${part}\r\n` : `${part}: `))
    .join('');
  log.info({ requestId, status, code: problem.code }, 'Malformed request');
  socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}\r\n${fields}\r\n${String(body)}`, () =>
    socket.destroy(),
  );
}
