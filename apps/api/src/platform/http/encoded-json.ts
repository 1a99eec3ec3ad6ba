import { hash } from 'node:crypto';
import { gzipSync } from 'node:zlib';

/** Anything smaller fits a connection's first flight of packets as it is. */
const COMPRESS_FROM_BYTES = 8192;
const TAG_LENGTH = 24;

/** The costly part of a prepared answer, in a form that can cross between processes. */
export interface EncodedJson {
  /** May be left out when there is a compressed copy. */
  body?: Uint8Array;
  length: number;
  gzipped?: Uint8Array;
  tag: string;
  headers?: string[];
  mediaType?: string;
}

export function encodeJson(json: string | Uint8Array): EncodedJson {
  const body = typeof json === 'string' ? new TextEncoder().encode(json) : json;
  const gzipped = body.length < COMPRESS_FROM_BYTES ? undefined : new Uint8Array(gzipSync(body));
  // A Buffer may be a view of a larger one, which caching it would keep alive.
  const own = body.buffer.byteLength > body.length ? new Uint8Array(body) : body;
  return { body: own, length: body.length, gzipped, tag: hash('sha256', body, 'base64url').slice(0, TAG_LENGTH) };
}
