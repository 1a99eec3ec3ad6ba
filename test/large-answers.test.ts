// The second process that prepares large answers serves tenants fairly, and never leaves a request or the server hanging.
import { execFileSync } from 'node:child_process';
import { within } from './support/processes.js';
import { startServer } from './support/product.js';
import { createTenant, LIST, sampleCard } from './support/tenants.js';

let server, busy, quiet;
let lastLimit = 0;

/** Each has another query, so none is in the cache. */
const freshList = (tenant) => server.call('HEAD', `${LIST}?limit=${++lastLimit}`, tenant.reader);
const freshLists = (tenant, count) => Array.from({ length: count }, () => freshList(tenant));

beforeAll(async () => {
  server = await startServer();
  [busy, quiet] = [await createTenant(server), await createTenant(server)];
  const card = sampleCard('Wordy', { description: 'plans routes '.repeat(70_000) });
  for (const tenant of [busy, quiet]) await tenant.put('wordy', card, { a2aVisibility: 'external' }).expect(201);
});

test("a tenant does not wait for the whole of another's queue", async () => {
  let answered = 0;
  const flood = freshLists(busy, 40).map((request) => request.expect(200).then(() => answered++));
  await within(30_000, () => expect(answered).toBeGreaterThan(3));
  await freshList(quiet).expect(200);
  expect(answered).toBeLessThan(30);
  await Promise.all(flood);
});

test('when the process hangs, a queue stays bounded and a new process takes over', async () => {
  await freshList(busy).expect(200);
  process.kill(Number(execFileSync('pgrep', ['-P', String(server.child.pid)])), 'SIGSTOP');
  const answers = [];
  for (const request of Array.from({ length: 80 }, () => server.get(`${LIST}?limit=${++lastLimit}`, busy.reader)))
    request.timeout(90_000).end((_error, answer) => answers.push(`${answer?.status} ${answer?.body.detail}`));

  await within(30_000, () => expect(answers).toContainEqual(expect.stringMatching(/^503 Too many large answers/)));
  await within(60_000, () => expect(answers).toContainEqual(expect.stringMatching(/^503 The process .* stopped/)));
  await freshList(quiet).expect(200);
}, 120_000);
