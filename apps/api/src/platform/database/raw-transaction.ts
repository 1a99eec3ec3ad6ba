import type pg from 'pg';

/** A transaction without Prisma, for work on the schema or on whole tables. */
export async function inTransaction<T>(
  pool: pg.Pool,
  begin: string,
  work: (client: pg.PoolClient) => Promise<T>,
): Promise<T> {
  const client = await pool.connect();
  try {
    await client.query(begin);
    const result = await work(client);
    await client.query('COMMIT');
    client.release();
    return result;
  } catch (error) {
    // Dropping the connection rolls back, even when it is too broken to be told to.
    client.release(true);
    throw error;
  }
}
