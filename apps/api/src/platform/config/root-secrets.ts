import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { StartupError } from '../errors/startup-error.js';
import type { Settings } from './settings.js';
import { aesKey, bearerSecret, type Format } from './variables.js';

export const operatorKeyFile = (settings: Settings): string => join(settings.dataDir, 'operator-key');
export const masterKeyFile = (settings: Settings): string => join(settings.dataDir, 'master-key');

async function generatedOnce<T>(file: string, format: Format<T>, encoding: BufferEncoding): Promise<T> {
  if (!existsSync(file)) {
    const { writeFileDurably } = await import('#embedded-db');
    await writeFileDurably(file, `${randomBytes(32).toString(encoding)}\n`);
  }
  const value = format.parse((await readFile(file, 'utf8')).trim());
  if (value === undefined) throw new StartupError(`${file} must hold ${format.expected}.`);
  return value;
}

export class RootSecrets {
  constructor(
    readonly operatorKey: string,
    readonly masterKey: Buffer,
  ) {}

  /** Only embedded mode may leave them unset. Call this with the data folder locked. */
  static async load(settings: Settings): Promise<RootSecrets> {
    return new RootSecrets(
      settings.operatorKey ?? (await generatedOnce(operatorKeyFile(settings), bearerSecret, 'hex')),
      settings.masterKey ?? (await generatedOnce(masterKeyFile(settings), aesKey, 'base64')),
    );
  }
}
