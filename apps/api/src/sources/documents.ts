import { Injectable } from '@nestjs/common';
import { Problem } from '../platform/errors/problem.js';
import { parseJsonBody } from '../platform/http/json-body.js';
import { Outbound, OutboundError } from '../platform/outbound/outbound.js';

const utf8 = new TextDecoder('utf-8', { fatal: true });
const MAX_VALIDATOR_LENGTH = 500;

export interface Validators {
  etag: string | null;
  lastModified: string | null;
}

export interface JsonDocument extends Validators {
  text: string;
  value: unknown;
}

/** Its message says what came back from one URL. */
export class NoDocument extends Error {
  constructor(
    message: string,
    readonly hostAnswered = true,
  ) {
    super(message);
  }
}

function parse(body: Buffer, mediaType: string): Pick<JsonDocument, 'text' | 'value'> {
  if (!body.length) throw new NoDocument('its body is empty');
  try {
    const text = utf8.decode(body);
    return { text, value: parseJsonBody(text, 'its body').value };
  } catch (error) {
    if (/html/i.test(mediaType)) throw new NoDocument('it is an HTML page, not JSON');
    throw new NoDocument(error instanceof Problem ? error.message.replace(/\.$/, '') : 'its body is not UTF-8');
  }
}

/** Fetches JSON that a tenant points to: a card, or a publisher's key set. */
@Injectable()
export class Documents {
  constructor(private readonly outbound: Outbound) {}

  /** Undefined when the document is still the one that `held` describes. */
  async fetch(
    url: URL,
    held?: Validators,
    headersFor: (url: URL) => Record<string, string> = () => ({}),
  ): Promise<JsonDocument | undefined> {
    const conditions = {
      ...(held?.etag && { 'if-none-match': held.etag }),
      ...(held?.lastModified && { 'if-modified-since': held.lastModified }),
    };
    const { status, headers, body } = await this.outbound
      .get(url, (hop) => ({ accept: 'application/json', ...conditions, ...headersFor(hop) }))
      .catch((error: unknown) => {
        throw error instanceof OutboundError ? new NoDocument(error.message, error.hostAnswered) : error;
      });
    if (status === 304 && Object.keys(conditions).length) return undefined;
    if (status !== 200) throw new NoDocument(`it answered ${status}`);

    const validator = (name: string) =>
      (headers.get(name)?.length ?? Infinity) <= MAX_VALIDATOR_LENGTH ? headers.get(name) : null;
    return {
      ...parse(body, headers.get('content-type') ?? ''),
      etag: validator('etag'),
      lastModified: validator('last-modified'),
    };
  }
}
