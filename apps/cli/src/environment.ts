import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { Settings } from '../../api/src/platform/config/settings.js';

/** The environment wins over a `.env` file in the working folder. */
export function readSettings(): Settings {
  // TextDecoder drops a byte-order mark, which would otherwise become part of the first name.
  const file = existsSync('.env') ? parseEnv(new TextDecoder().decode(readFileSync('.env'))) : {};
  return new Settings({ ...file, ...process.env });
}
