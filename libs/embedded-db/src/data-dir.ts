import { chmod, type FileHandle, mkdir, open, readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { syncDirectory } from './durable-files.js';

export class DataDirInUseError extends Error {
  override readonly name = 'DataDirInUseError';

  constructor(readonly dataDir: string) {
    super(`The data folder ${dataDir} is in use by another process. Stop that process, or use another folder.`);
  }
}

/**
 * Creates the folder if needed and locks it until the returned handle is closed. The kernel holds the lock, so it
 * works across containers, ends with the process however that dies, and is not part of a copy of the folder.
 */
export async function claimDataDir(dataDir: string): Promise<FileHandle> {
  await createPrivateDirectory(dataDir);
  const lock = await open(join(dataDir, 'lock'), 'a+', 0o600);
  try {
    if (!tryLock(lock.fd)) throw new DataDirInUseError(dataDir);
    return lock;
  } catch (error) {
    await lock.close();
    // Windows reports a held lock as EBUSY.
    throw hasCode(error, 'EBUSY') ? new DataDirInUseError(dataDir) : error;
  }
}

async function createPrivateDirectory(path: string): Promise<void> {
  const firstCreated = await mkdir(path, { recursive: true, mode: 0o700 });
  if (firstCreated !== undefined) {
    for (let created = path; created.length >= firstCreated.length; created = dirname(created)) {
      await syncDirectory(dirname(created));
    }
  } else if ((await readdir(path)).length === 0) {
    // A folder that holds other things keeps its mode, and so does a mounted volume that belongs to another user.
    await chmod(path, 0o700).catch((error: unknown) => {
      if (!hasCode(error, 'EPERM')) throw error;
    });
  }
}

function hasCode(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException).code === code;
}
