import { emptyEmbeddedStore, startServer } from './product.js';
import { startPostgres, startRedis } from './services.js';

export default async function beforeAll() {
  if (process.env.TEST_ON_SERVERS) {
    process.env.TEST_POSTGRES_URL = (await startPostgres()).url;
    process.env.TEST_REDIS_URL = (await startRedis()).url;
    return;
  }
  // The first start of the embedded database is slow, so tests copy a folder that has had it.
  const { child, env } = await startServer(emptyEmbeddedStore());
  await child.stop();
  process.env.TEST_DATA_TEMPLATE = env.FLEETCARD_DATA_DIR;
}
