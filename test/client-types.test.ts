// The built client library's types take the calls of the manual, and refuse wrong ones.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch, scratchDir } from './support/processes.js';
import { ROOT } from './support/product.js';

const RIGHT = [
  `f.call('PUT /v1/admin/agents/{slug}', { slug, dryRun: true, body: { card, a2aVisibility: 'external' } })`,
  `f.agents({ q: 'check an invoice', tenants: 'all', tag: ['a', 'b'] })`,
  `f.call('GET /v1/admin/audit', { cursor: (await f.call('GET /v1/admin/audit')).nextCursor })`,
  `f.call('GET /v1/admin/agents/{slug}/revisions/{revision}', { slug, revision: 1 })`,
];
const WRONG = [
  `f.call('GET /v1/admin/agents/{slug}')`,
  `f.call('GET /v1/admin/agents', { limt: 1 })`,
  `f.agents({ q: true })`,
  `f.call('POST /v1/admin/api-keys', { body: { name: 'a', scopes: ['nope'] } })`,
  `f.call('PUT /v1/admin/agents/{slug}', { slug, body: { card, visibility: 'external' } })`,
  `f.call('DELETE /v1/admin/agents/{slug}', { slug, dryRun: true })`,
  `f.call('GET /v1/a2a/agents/{slug}/card', { slug })`,
];

test('right calls compile under strict TypeScript, and wrong ones do not', async () => {
  const cwd = scratchDir();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/fleetcard'), 'junction');
  const program = [
    `import { Fleetcard } from 'fleetcard/client';`,
    `const f = new Fleetcard({ url: 'https://cards.example' });`,
    `const slug = 'a', { card } = await f.card(slug);`,
    ...RIGHT,
    ...WRONG.map((call) => `// @ts-expect-error\n${call}`),
  ];
  writeFileSync(join(cwd, 'program.mts'), program.join('\n'));
  const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', 'program.mts'];
  const tsc = launch(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), ...options], { cwd });
  expect([await tsc.exited, tsc.output]).toEqual([0, '']);
});
