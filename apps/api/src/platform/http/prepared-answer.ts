import type { IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import Negotiator from 'negotiator';
import { andThen, type Soon } from '../soon.js';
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

class Encoding {
  /** What a 304 repeats (RFC 9110 section 15.4.5). */
  readonly validators: string[];
  readonly headers: string[];

  constructor(length: number, etag: string, own: string[], content: string[]) {
    this.validators = ['etag', `"${etag}"`, ...own];
    this.headers = [...this.validators, 'content-length', String(length), ...content];
  }
}

/** A JSON answer with all its work done: the bytes, their ETag and a compressed copy. */
export class PreparedAnswer {
  readonly bytes: number;
  private readonly tag: string;
  private readonly length: number;
  private readonly plain: Encoding;
  private readonly compressed?: { encoding: Encoding; body: Uint8Array };
  private plainBody?: Soon<Uint8Array>;

  constructor({ body, length, gzipped, tag, headers = [], mediaType = 'application/json' }: EncodedJson) {
    const json = ['content-type', mediaType];
    this.bytes = HEADER_BYTES + length + (gzipped?.length ?? 0);
    this.tag = tag;
    this.length = length;
    this.plainBody = body;
    this.plain = new Encoding(length, tag, headers, json);
    this.compressed = gzipped && {
      encoding: new Encoding(gzipped.length, `${tag}-gzip`, headers, [...json, 'content-encoding', 'gzip']),
      body: gzipped,
    };
  }

  static ofJson(value: object): PreparedAnswer {
    return new PreparedAnswer(encodeJson(JSON.stringify(value)));
  }

  /** Most callers accept gzip, so a large answer is decompressed only when one first does not. */
  get body(): Soon<Uint8Array> {
    // With room to spare in its first chunk, zlib fills a single buffer, off the main thread.
    return (this.plainBody ??= promisify(gunzip)(this.compressed?.body ?? '', { chunkSize: this.length + 1 }).then(
      (body) => (this.plainBody = body),
    ));
  }

  replyTo({ headers }: IncomingMessage, policy: CachePolicy): Soon<Reply> {
    const caching = headers.authorization === undefined ? policy.anonymous : policy.credentialed;
    const accepted = headers['accept-encoding'];
    const compressed = this.compressed && accepted && acceptsGzip.memo(accepted) ? this.compressed : undefined;
    const encoding = compressed?.encoding ?? this.plain;
    const held = headers['if-none-match'];
    if (held !== undefined && (held === '*' || held.includes(this.tag))) {
      return { status: 304, headers: encoding.validators.concat(caching), body: undefined };
    }
    return andThen(compressed?.body ?? this.body, (body) => ({
      status: 200,
      headers: encoding.headers.concat(caching),
      body,
    }));
  }
}
