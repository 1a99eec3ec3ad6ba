import { promisify } from 'node:util';
import { constants, deflateRaw, inflateRawSync } from 'node:zlib';

/** JSON from the database, unparsed. As bytes it stays off the heap, and is quick to send to the rendering process. */
export type JsonBytes = Uint8Array;

export const toJsonBytes = (json: string): JsonBytes => new TextEncoder().encode(json);

export const parseJsonBytes = (bytes: JsonBytes): unknown => JSON.parse(new TextDecoder().decode(bytes));

/** JSON that is kept, and sent again and again. */
export interface DeflatedJson {
  deflated: Uint8Array;
  /** Before deflating. */
  length: number;
}

export async function deflateJson(bytes: JsonBytes): Promise<DeflatedJson> {
  const view = await promisify(deflateRaw)(bytes, { level: constants.Z_BEST_SPEED });
  return { deflated: new Uint8Array(view), length: bytes.length };
}

export const inflateJson = ({ deflated }: DeflatedJson): JsonBytes => inflateRawSync(deflated);
