import { type EncodedJson, encodeJson } from '../../platform/http/encoded-json.js';
import { type DeflatedJson, inflateJson } from './json-bytes.js';

/** A document that was serialised a piece at a time. */
export const joined = ({ pieces, mediaType }: { pieces: DeflatedJson[]; mediaType?: string }): EncodedJson => ({
  ...encodeJson(Buffer.concat(pieces.map(inflateJson))),
  mediaType,
});
