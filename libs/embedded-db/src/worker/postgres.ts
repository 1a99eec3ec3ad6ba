import { PGlite } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { DurableFs } from './durable-fs.js';

const SETTINGS = {
  fsync: 'on',
  // Emscripten's fdatasync does nothing, and its fallocate reserves no space.
  wal_sync_method: 'fsync',
  file_extend_method: 'write_zeros',
  // These only limit the log that is kept for reuse: PGlite never starts a checkpoint by itself.
  min_wal_size: '32MB',
  max_wal_size: '64MB',
  shared_buffers: '32MB',
  timezone: 'UTC',
};

const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  ...Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
];

/** initdb starts Postgres several times, in memory, and small buffers make each start quicker. */
const INITDB_PARAMS = ['--no-sync', '-c', 'shared_buffers=16MB'];

/** The exit status by which PGlite's Postgres unwinds from an ordinary SQL error. */
const SQL_ERROR_STATUS = 100;

export interface Postgres {
  /** Rejects if Postgres crashed, after which it must not be used again. */
  exchange(request: Uint8Array): Promise<Uint8Array<ArrayBuffer>>;
  close(): Promise<void>;
}

export async function startPostgres(postgresDir: string): Promise<Postgres> {
  let lastWords: string | undefined;
  const explain = (cause: unknown): never => {
    const reason = lastWords ?? (cause as Partial<Error>).message ?? 'a file could not be read or written';
    throw new Error(`Postgres cannot run: ${reason}`, { cause });
  };

  const pglite = await PGlite.create({
    fs: new DurableFs(postgresDir),
    extensions: { pg_trgm },
    startParams: START_PARAMS,
    initDbStartParams: INITDB_PARAMS,
    onStderr: (line) => {
      lastWords ??= /^[^\]]*\] (?:PANIC|FATAL): +(.*)/.exec(line)?.[1];
      return false;
    },
  }).catch(explain);
  surfaceCrashes(pglite.Module);

  return {
    async exchange(request) {
      const chunks: Uint8Array[] = [];
      // The plain execProtocolRaw would also parse every reply, and keep the result for good.
      await pglite.execProtocolRawStream(request, { onRawData: (chunk) => chunks.push(chunk.slice()) }).catch(explain);
      return new Uint8Array(Buffer.concat(chunks));
    },
    close: () => pglite.close(),
  };
}

/**
 * PGlite swallows whatever Postgres throws and feeds it the next message, even after a PANIC, which can spin forever or
 * acknowledge a commit that was never written. Its handler first restores the stack, so that is made to throw instead.
 */
function surfaceCrashes(runtime: PGlite['Module']): void {
  const runOneMessage = runtime._PostgresMainLoopOnce;
  runtime._PostgresMainLoopOnce = () => {
    try {
      runOneMessage();
    } catch (error) {
      if ((error as { status?: number }).status !== SQL_ERROR_STATUS) {
        runtime.stackRestore = () => {
          throw error;
        };
      }
      throw error;
    }
  };
}
