import { hash } from 'node:crypto';
import { gzipSync } from 'node:zlib';

/** Anything smaller fits a connection's first flight of packets as it is. */
const COMPRESS_FROM_BYTES = 8192;
const TAG_LENGTH = 24;

/** The costly part of a prepared answer, in a form that can cross between threads. */
export interface EncodedJson {
  body: Uint8Array<ArrayBuffer>;
  gzipped?: Uint8Array<ArrayBuffer>;
  tag: string;
  headers?: string[];
  mediaType?: string;
}

/** Each array owns its memory. A Buffer may be a view of a larger one, which caching it would keep alive. */
export function encodeJson(json: string): EncodedJson {
  const body = new TextEncoder().encode(json);
  const gzipped = body.length < COMPRESS_FROM_BYTES ? undefined : new Uint8Array(gzipSync(body));
  return { body, gzipped, tag: hash('sha256', body, 'base64url').slice(0, TAG_LENGTH) };
}
