import { createReadStream } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { Failure } from '../failure.js';

export const MIB = 2 ** 20;

export const nameOf = (file: string): string => (file === '-' ? 'stdin' : file);

export const isUrl = (text: string): boolean => /^https?:\/\//i.test(text);

export const tooLarge = (name: string, limit: number): Failure =>
  new Failure('body_too_large', `${name} is over ${limit / MIB} MiB.`);

export function unreadable(name: string, error: unknown): Failure {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return new Failure('unreadable', `Cannot read ${name}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`);
}

/** UTF-8, or the encoding that a byte-order mark names. */
export async function textOf(bytes: Uint8Array, name: string): Promise<string> {
  const { getBOMEncoding } = await import('@exodus/bytes/encoding-lite.js');
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Failure('invalid_text', `${name} is not UTF-8, or UTF-16 with a byte-order mark. Save it as UTF-8.`);
  }
}

/** `limit` counts the text as UTF-8. Reading stops at twice that, which the same text may take as UTF-16. */
export async function readStream(stream: AsyncIterable<Uint8Array>, name: string, limit: number): Promise<string> {
  const chunks = [];
  let size = 0;
  try {
    for await (const chunk of stream) {
      if ((size += chunk.length) > 2 * limit + 2) throw tooLarge(name, limit);
      chunks.push(chunk);
    }
  } catch (error) {
    throw error instanceof Failure ? error : unreadable(name, error);
  }
  const text = await textOf(Buffer.concat(chunks), name);
  if (Buffer.byteLength(text) > limit) throw tooLarge(name, limit);
  return text;
}

/** A file, or stdin for `-`. */
export const readText = (file: string, limit = MIB): Promise<string> =>
  readStream(file === '-' ? process.stdin : createReadStream(file), nameOf(file), limit);
