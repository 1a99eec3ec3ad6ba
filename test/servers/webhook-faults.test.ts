// Neither a killed worker nor a Redis that forgets loses a webhook's message.
import { execFileSync } from 'node:child_process';
import { RECOVERY_MS } from '../support/faults.js';
import { within } from '../support/processes.js';
import { startServer, storeOn } from '../support/product.js';
import { answering, hanging, startReceiver } from '../support/receiver.js';
import { startRedis } from '../support/services.js';
import { EGRESS_TO_SITES } from '../support/site.js';
import { createTenant, sampleCard } from '../support/tenants.js';

let redis, api, worker, tenant, receiver;

const startWorker = () => api.replica({ FLEETCARD_ROLE: 'worker' });
const publish = (slug) => tenant.put(slug, sampleCard(slug)).expect(201);

beforeAll(async () => {
  redis = await startRedis();
  const store = await storeOn(process.env.TEST_POSTGRES_URL, redis.url);
  api = await startServer({ ...store, ...EGRESS_TO_SITES, FLEETCARD_ROLE: 'api' });
  worker = await startWorker();
});

beforeEach(async () => {
  tenant = await createTenant(api);
  receiver = await startReceiver(tenant, { answer: hanging });
  await publish('in-flight');
  await within(RECOVERY_MS, () => expect(receiver.messages()).not.toEqual([]));
  receiver.answer = answering(204);
});

async function expectDelivered(slugs) {
  const log = await within(RECOVERY_MS, async () => {
    const entries = await receiver.log();
    expect(entries.map(({ status }) => status)).toEqual(slugs.map(() => 'delivered'));
    return entries;
  });
  const slugOf = new Map(receiver.messages().map(({ id, data }) => [id, data.slug]));
  expect(log.map(({ eventId }) => slugOf.get(eventId)).sort()).toEqual(slugs);
}

test('another worker delivers what a killed one was sending, and what was committed with none running', async () => {
  await worker.child.stop('SIGKILL');
  await publish('unattended');
  worker = await startWorker();
  await expectDelivered(['in-flight', 'unattended']);
});

test('a Redis flush loses neither a running delivery nor a waiting one', async () => {
  await publish('earlier');
  expect(execFileSync('redis-cli', ['-u', redis.url, 'FLUSHALL']).toString()).toMatch(/^OK/);
  await publish('later');
  await expectDelivered(['earlier', 'in-flight', 'later']);
});
