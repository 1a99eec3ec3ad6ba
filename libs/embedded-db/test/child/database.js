// Opens the database in the folder given, and runs each line of standard input as SQL.
import { createInterface } from 'node:readline';
import { openEmbeddedDatabase } from '#embedded-db';

const database = await openEmbeddedDatabase(process.argv[2]);
const pool = database.createPool();
console.log('{}');

for await (const sql of createInterface({ input: process.stdin })) {
  const answer = await pool.query(sql).then(
    ({ rows }) => ({ rows }),
    ({ code, message }) => ({ error: { code, message } }),
  );
  console.log(JSON.stringify(answer));
}
await database.close();
