import { randomUUID } from 'node:crypto';
import { open, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Windows has no way to flush a directory; NTFS journals its entries instead. */
export const CAN_SYNC_DIRECTORIES = process.platform !== 'win32';

const PARALLEL_SYNCS = 32;

/** Replaces the file in one step, readable by its owner alone, and resolves once it would survive a power cut. */
export async function writeFileDurably(path: string, text: string): Promise<void> {
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    await writeFile(draft, text, { flag: 'wx', mode: 0o600 });
    await syncFile(draft);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
  await syncDirectory(dirname(path));
}

export async function syncDirectory(path: string): Promise<void> {
  if (CAN_SYNC_DIRECTORIES) await sync(path, 'r');
}

export async function syncTree(root: string): Promise<void> {
  const entries = (await readdir(root, { recursive: true, withFileTypes: true })).values();
  const syncRemaining = async () => {
    for (const entry of entries) {
      await (entry.isDirectory() ? syncDirectory : syncFile)(join(entry.parentPath, entry.name));
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_SYNCS }, syncRemaining));
  await syncDirectory(root);
}

function syncFile(path: string): Promise<void> {
  return sync(path, 'r+');
}

async function sync(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}
