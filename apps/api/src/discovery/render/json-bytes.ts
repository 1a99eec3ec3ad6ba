/** JSON from the database, unparsed. As bytes it stays off the heap, and is quick to send to the rendering thread. */
export type JsonBytes = Uint8Array<ArrayBuffer>;

export const toJsonBytes = (json: string): JsonBytes => new TextEncoder().encode(json);

export const parseJsonBytes = (bytes: JsonBytes): unknown => JSON.parse(new TextDecoder().decode(bytes));
