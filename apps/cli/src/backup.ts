import { existsSync } from 'node:fs';
import type { Counts } from '../../api/src/backup/format.js';
import { restoreBackup } from '../../api/src/backup/restore-backup.js';
import { writeBackup } from '../../api/src/backup/write-backup.js';
import { masterKeyFile, RootSecrets } from '../../api/src/platform/config/root-secrets.js';
import { Settings } from '../../api/src/platform/config/settings.js';
import { databaseFault, Storage } from '../../api/src/platform/database/storage.js';
import { StartupError } from '../../api/src/platform/errors/startup-error.js';
import { Sealer } from '../../api/src/platform/sealing/sealer.js';
import { variables } from './environment.js';
import { show } from './terminal/output.js';

const summaryOf = ({ tenants = 0, agents = 0, revisions = 0, events = 0 }: Counts): string =>
  `tenants: ${tenants}, agents: ${agents}, revisions: ${revisions}, audit events: ${events}`;

async function withStorage(
  settings: Settings,
  failure: string,
  work: (storage: Storage) => Promise<Counts>,
): Promise<Counts> {
  const storage = await Storage.open(settings);
  try {
    return await work(storage);
  } catch (error) {
    throw databaseFault(failure, error);
  } finally {
    await storage.close();
  }
}

export async function backup(file: string): Promise<void> {
  const settings = new Settings(await variables());
  if (!settings.services && !existsSync(settings.dataDir)) {
    throw new StartupError(
      `There is no data in ${settings.dataDir}. Set FLEETCARD_DATA_DIR, or DATABASE_URL and REDIS_URL.`,
    );
  }
  const counts = await withStorage(settings, 'No backup was written', ({ maintenance }) =>
    writeBackup(maintenance, file),
  );
  const masterKey = settings.masterKey ? 'FLEETCARD_MASTER_KEY' : masterKeyFile(settings);
  await show({ file, counts }, () => [
    `Wrote ${file} (${summaryOf(counts)}).`,
    `Restoring it needs the master key, which it does not hold. Keep a copy of ${masterKey}.`,
  ]);
}

export async function restore(file: string): Promise<void> {
  const settings = new Settings(await variables());
  if (!settings.masterKey && !existsSync(masterKeyFile(settings))) {
    throw new StartupError('Set FLEETCARD_MASTER_KEY to the master key of the server that was backed up.');
  }
  const counts = await withStorage(settings, 'Nothing was restored', async ({ maintenance }) => {
    const { masterKey } = await RootSecrets.load(settings);
    return restoreBackup(maintenance, file, new Sealer(masterKey, settings.fallbackMasterKeys));
  });
  await show({ file, counts }, () => [
    `Restored ${file} (${summaryOf(counts)}).`,
    'Start the server with the same master key.',
  ]);
}
