import { type EncodedJson, encodeJson } from '../../platform/http/encoded-json.js';

/** A document that was serialised a piece at a time. */
export const joined = ({ pieces, mediaType }: { pieces: Uint8Array[]; mediaType?: string }): EncodedJson => ({
  ...encodeJson(Buffer.concat(pieces)),
  mediaType,
});
