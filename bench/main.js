// npm run bench [-- peers|search|scale|routes|cli|console [PATTERN]]
import { cpus, totalmem } from 'node:os';
import { cleanUp } from '../test/support/processes.js';
import { startServer, storeOn } from '../test/support/product.js';
import { startPostgres, startRedis } from '../test/support/services.js';
import { EGRESS_TO_SITES } from '../test/support/site.js';
import { createTenant } from '../test/support/tenants.js';
import { againstPeers } from './against-peers.js';
import { atScale, startUpMs } from './at-scale.js';
import { commandLine } from './cli.js';
import { inBrowser } from './console.js';
import { watchPeakMegabytes } from './load.js';
import { otherRoutes } from './other-routes.js';
import { table } from './report.js';
import { search, searchTimes } from './search.js';
import { seed } from './seed.js';

const [parts = 'peers,search,scale,routes,cli,console', pattern = ''] = process.argv.slice(2);
const only = new RegExp(pattern, 'i');

async function seeded(store) {
  const first = await startServer({
    ...store,
    ...EGRESS_TO_SITES,
    FLEETCARD_KEYLESS_ENABLED: 'true',
    FLEETCARD_TRUSTED_PROXIES: '127.0.0.1',
  });
  const emptyStartUpMs = await startUpMs(first);
  let searchTimesAt10000;
  const tenants = await seed(first, async (tenant) => (searchTimesAt10000 = await searchTimes(first, tenant)));
  // The agents went in behind the first server's back.
  const server = await first.restart();
  return { server, tenants, emptyStartUpMs, searchTimesAt10000, empty: await createTenant(server) };
}

process.on('SIGINT', () => cleanUp().then(() => process.exit(1)));
try {
  console.log(
    `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node}`,
  );
  const [postgres, redis] = [await startPostgres('shared_preload_libraries=pg_stat_statements'), await startRedis()];
  const newStore = () => storeOn(postgres.url, redis.url);

  if (parts.includes('peers')) await againstPeers({ newStore, only });
  if (parts.includes('cli')) await commandLine({ newStore });
  if (parts.includes('console')) await inBrowser();
  if (/search|scale|routes/.test(parts)) {
    const context = { postgres, only, ...(await seeded(await newStore())) };
    const peak = watchPeakMegabytes(context.server.child.pid);
    if (parts.includes('search')) await search(context);
    if (parts.includes('scale')) await atScale(context);
    if (parts.includes('routes')) await otherRoutes(context);
    const { server, children } = peak();
    table('Peak memory at 100,000 agents, in MB', ['The server', 'Its rendering process', 'Together'])(
      server,
      children,
      server + children,
    );
  }
} finally {
  await cleanUp();
}
