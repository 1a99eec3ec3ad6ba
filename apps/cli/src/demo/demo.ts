import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Settings } from '../../../api/src/platform/config/settings.js';
import { serveUntilStopped } from '../serve.js';
import { tour } from './tour.js';

/** It takes only PORT from the environment, so it can never touch a real database. */
export async function demo(): Promise<void> {
  const dataDir = await mkdtemp(join(tmpdir(), 'fleetcard-demo-'));
  const operatorKey = randomBytes(32).toString('hex');
  try {
    const settings = new Settings({
      PORT: process.env.PORT,
      FLEETCARD_DATA_DIR: dataDir,
      FLEETCARD_OPERATOR_KEY: operatorKey,
      FLEETCARD_KEYLESS_ENABLED: 'true',
      FLEETCARD_LOG_LEVEL: 'warn',
    });
    await serveUntilStopped(settings, () => tour(settings.publicUrl, operatorKey));
  } finally {
    await rm(dataDir, { recursive: true, force: true });
  }
}
