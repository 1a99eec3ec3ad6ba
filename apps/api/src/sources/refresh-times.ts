/** Within a fifth either way, so that sources imported together are not checked together for ever. */
export const nextCheck = (everyMs: number): Date => new Date(Date.now() + everyMs * (0.8 + 0.4 * Math.random()));
