import pg from 'pg';
import { openEmbeddedDatabase } from '#embedded-db';

/** Opens a store's database as its owner. On the embedded database the server must be stopped. */
export async function withStoredData({ DATABASE_URL, FLEETCARD_DATA_DIR }, work) {
  const embedded = DATABASE_URL ? undefined : await openEmbeddedDatabase(FLEETCARD_DATA_DIR);
  const pool = embedded?.createPool() ?? new pg.Pool({ connectionString: DATABASE_URL });
  const client = await pool.connect();
  try {
    return await work(client);
  } finally {
    client.release();
    await pool.end();
    await embedded?.close();
  }
}
