import { existsSync } from 'node:fs';
import { chmod, mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { syncDirectory, syncTree, writeFileDurably } from '../durable-files.js';
import { type Postgres, startPostgres } from './postgres.js';

/** Starts Postgres on the folder, creating the cluster first if there is none. The caller holds the folder's lock. */
export async function openCluster(postgresDir: string): Promise<Postgres> {
  const unfinishedMarker = `${postgresDir}.unfinished`;
  if (!existsSync(postgresDir) || existsSync(unfinishedMarker)) return createCluster(postgresDir, unfinishedMarker);

  // Postgres refuses a folder that a copy has made readable to others, and a pid file that a full disk left empty.
  await chmod(postgresDir, 0o700);
  await rm(join(postgresDir, 'postmaster.pid'), { force: true });
  return startPostgres(postgresDir);
}

/** The marker is on disk for as long as the cluster is not, so an interrupted attempt is recognised and redone. */
async function createCluster(postgresDir: string, unfinishedMarker: string): Promise<Postgres> {
  await writeFileDurably(unfinishedMarker, '');
  await rm(postgresDir, { recursive: true, force: true });
  await mkdir(postgresDir, { mode: 0o700 });
  const postgres = await startPostgres(postgresDir);
  await syncTree(postgresDir);
  await rm(unfinishedMarker);
  await syncDirectory(dirname(postgresDir));
  return postgres;
}
