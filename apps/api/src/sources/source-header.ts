import type { Rule } from '../platform/http/fields.js';

export interface SourceHeader {
  name: string;
  value: string;
}

const NAME = /^[\w-]{1,100}$/;
const VALUE = /^[\x21-\x7e]([\x20-\x7e]{0,4000}[\x21-\x7e])?$/;
/** Headers that steer the connection or the refresh, and are Fleetcard's to set. */
const RESERVED =
  /^(host|connection|keep-alive|upgrade|expect|te|trailer|range|accept-encoding|transfer-encoding|(content|if|proxy)-.*)$/i;

export const sourceHeader: Rule = {
  expected:
    'null, or like {"name": "Authorization", "value": "Bearer …"} in printable ASCII, and no header that HTTP itself uses',
  schema: {
    oneOf: [
      {
        type: 'object',
        required: ['name', 'value'],
        properties: { name: { type: 'string' }, value: { type: 'string' } },
      },
      { type: 'null' },
    ],
  },
  accepts(given) {
    const { name, value, ...rest } = Object(given) as Record<string, unknown>;
    const isHeader =
      typeof name === 'string' &&
      NAME.test(name) &&
      !RESERVED.test(name) &&
      typeof value === 'string' &&
      VALUE.test(value);
    return given === null || (isHeader && Object.keys(rest).length === 0);
  },
};
