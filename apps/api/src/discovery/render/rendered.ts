/** A finished answer, in a form that can cross between threads. */
export interface Rendered {
  body: Uint8Array<ArrayBuffer>;
  headers: string[];
}

/** Not `Buffer.from`: a small Buffer shares a pooled slab, and caching it would keep the whole slab alive. */
export const rendered = (json: string): Rendered => ({ body: new TextEncoder().encode(json), headers: [] });
