import type pg from 'pg';

const INTERVAL_MS = 2000;
/** Bounds both the size of `pg_wal` and the time that recovery takes after a crash. */
const CHECKPOINT_AFTER_BYTES = 16 * 1024 * 1024;

const WAL_POSITION = `
  SELECT pg_current_wal_insert_lsn()::text AS position,
         pg_current_wal_insert_lsn() - redo_lsn > ${CHECKPOINT_AFTER_BYTES} AS "checkpointDue",
         pg_stat_force_next_flush()
  FROM pg_control_checkpoint()`;

// The thresholds follow autovacuum's defaults, with a higher floor because a vacuum keeps everyone else waiting.
const NEGLECTED_TABLES = `
  SELECT oid::regclass::text AS name
  FROM pg_class
  WHERE relkind IN ('r', 'm') AND relpersistence <> 't' AND (
    pg_stat_get_dead_tuples(oid) + pg_stat_get_dead_tuples(reltoastrelid) > 500 + 0.2 * reltuples
    OR pg_stat_get_mod_since_analyze(oid) > 500 + 0.1 * reltuples AND relnamespace <> 'pg_catalog'::regnamespace
    OR age(relfrozenxid) > 200000000)`;

/** Stands in for the checkpointer and autovacuum processes, which PGlite lacks. Returns a function that stops it. */
export function scheduleMaintenance(pool: pg.Pool): () => void {
  let maintainedUpTo: string | undefined;
  let running = false;

  async function maintain(): Promise<void> {
    const [wal] = (await pool.query<{ position: string; checkpointDue: boolean }>(WAL_POSITION)).rows;
    if (!wal || wal.position === maintainedUpTo) return;
    try {
      const tables = await pool.query<{ name: string }>(NEGLECTED_TABLES);
      for (const { name } of tables.rows) await pool.query(`VACUUM (ANALYZE) ${name}`);
    } finally {
      // Last, because a vacuum straight after a checkpoint logs in full every page that it touches.
      if (wal.checkpointDue) await pool.query('CHECKPOINT');
    }
    maintainedUpTo = wal.position;
  }

  const timer = setInterval(() => {
    if (running) return;
    running = true;
    // What fails here, on a full disk say, is still due next time.
    void maintain()
      .catch(() => undefined)
      .finally(() => (running = false));
  }, INTERVAL_MS).unref();
  return () => clearInterval(timer);
}
