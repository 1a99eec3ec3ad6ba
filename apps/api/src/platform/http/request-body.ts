import type { IncomingMessage } from 'node:http';
import getRawBody, { type RawBodyError } from 'raw-body';
import { Problem } from '../errors/problem.js';

export const MAX_BODY_BYTES = 2 ** 20;

const utf8 = new TextDecoder('utf-8', { fatal: true });

export async function readText(request: IncomingMessage): Promise<string> {
  if ((request.headers['content-encoding'] ?? 'identity') !== 'identity') {
    throw new Problem('invalid_request', 'Send the request body without a Content-Encoding.');
  }
  const bytes = await getRawBody(request, { limit: MAX_BODY_BYTES, length: request.headers['content-length'] }).catch(
    (error: unknown) => {
      // Reading on, and discarding, lets a client that is still sending receive the refusal.
      request.resume();
      if ((error as RawBodyError).status === 413)
        throw new Problem('body_too_large', 'The request body is over 1 MiB.');
      throw new Problem('invalid_request', 'The request body ended early.');
    },
  );
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Problem('invalid_request', 'The request body is not UTF-8. Save the file as UTF-8 and send it again.');
  }
}
