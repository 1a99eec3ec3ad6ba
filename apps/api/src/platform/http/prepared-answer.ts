import type { IncomingMessage } from 'node:http';
import { LRUCache } from 'lru-cache';
import Negotiator from 'negotiator';
import type { Reply } from './direct-routes.js';
import { type EncodedJson, encodeJson } from './encoded-json.js';
import { OPEN_CORS } from './json-reply.js';

const HEADER_BYTES = 900;

const acceptsGzip = new LRUCache<string, boolean>({
  max: 100,
  memoMethod: (header) => new Negotiator({ headers: { 'accept-encoding': header } }).encoding(['gzip']) === 'gzip',
});

/** The caching headers of one route, for each kind of caller. */
export interface CachePolicy {
  anonymous: string[];
  credentialed: string[];
}

export function cachePolicy(...dependsOn: ('Authorization' | 'A2A-Version' | 'X-Tenant-Id')[]): CachePolicy {
  const common = ['vary', [...dependsOn, 'Accept-Encoding'].join(', '), ...OPEN_CORS];
  // Some CDNs ignore Vary, and would hand one tenant's answer to another.
  if (dependsOn.includes('X-Tenant-Id')) common.push('cdn-cache-control', 'no-store');
  return {
    anonymous: ['cache-control', 'public, max-age=60', ...common],
    credentialed: ['cache-control', 'private, no-cache', ...common],
  };
}

class Encoded {
  /** What a 304 repeats (RFC 9110 section 15.4.5). */
  readonly validators: string[];
  readonly headers: string[];

  constructor(
    readonly body: Uint8Array,
    etag: string,
    own: string[],
    content: string[],
  ) {
    this.validators = ['etag', `"${etag}"`, ...own];
    this.headers = [...this.validators, 'content-length', String(body.length), ...content];
  }
}

/** A JSON answer with all its work done: the bytes, their ETag and a compressed copy. */
export class PreparedAnswer {
  private readonly tag: string;
  private readonly plain: Encoded;
  private readonly gzipped?: Encoded;

  constructor({ body, gzipped, tag, headers = [], mediaType = 'application/json' }: EncodedJson) {
    const json = ['content-type', mediaType];
    this.tag = tag;
    this.plain = new Encoded(body, tag, headers, json);
    this.gzipped = gzipped && new Encoded(gzipped, `${tag}-gzip`, headers, [...json, 'content-encoding', 'gzip']);
  }

  static ofJson(value: object): PreparedAnswer {
    return new PreparedAnswer(encodeJson(JSON.stringify(value)));
  }

  get body(): Uint8Array {
    return this.plain.body;
  }

  get bytes(): number {
    return HEADER_BYTES + this.plain.body.length + (this.gzipped?.body.length ?? 0);
  }

  replyTo({ headers }: IncomingMessage, policy: CachePolicy): Reply {
    const caching = headers.authorization === undefined ? policy.anonymous : policy.credentialed;
    const accepted = headers['accept-encoding'];
    const encoded = this.gzipped && accepted && acceptsGzip.memo(accepted) ? this.gzipped : this.plain;
    const held = headers['if-none-match'];
    if (held !== undefined && (held === '*' || held.includes(this.tag))) {
      return { status: 304, headers: encoded.validators.concat(caching), body: undefined };
    }
    return { status: 200, headers: encoded.headers.concat(caching), body: encoded.body };
  }
}
