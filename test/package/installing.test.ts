// Installed outside the checkout, the server, the command, the library and the console all work.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { scratchDir } from '../support/processes.js';
import { emptyEmbeddedStore, ROOT, startServer } from '../support/product.js';
import { createTenant, sampleCard } from '../support/tenants.js';

let project, installed, server, tenant;

async function run(command, args, env, cwd = project) {
  // npm's own variables would point the inner npm at this checkout.
  const outer = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache))|FLEETCARD_)/.test(name),
  );
  return (await promisify(execFile)(command, args, { cwd, env: { ...Object.fromEntries(outer), ...env } })).stdout;
}

const asAdmin = () => ({ FLEETCARD_URL: server.url, FLEETCARD_API_KEY: tenant.adminKey });

function written(name, text) {
  writeFileSync(join(project, name), text);
  return name;
}

async function tarball() {
  const [{ filename }] = JSON.parse(await run('npm', ['pack', '--json', '--pack-destination', project], {}, ROOT));
  return `./${filename}`;
}

beforeAll(async () => {
  project = scratchDir();
  installed = join(project, 'node_modules/fleetcard');
  written('package.json', '{"type": "module"}');
  await run('npm', ['install', '--no-audit', '--no-fund', process.env.INSTALL_FROM ?? (await tarball())]);
  server = await startServer(emptyEmbeddedStore(), { root: installed });
  tenant = await createTenant(server);
}, 900_000);

test('the package holds the product and its manual, and no source, test or secret', () => {
  expect(
    readdirSync(installed)
      .filter((name) => name !== 'node_modules')
      .sort(),
  ).toEqual(['CHANGELOG.md', 'README.md', 'dist', 'docs', 'examples', 'package.json', 'prisma']);
});

test('the command publishes a card and verifies it', async () => {
  const fleetcard = (...args) => run(join(project, 'node_modules/.bin/fleetcard'), args, asAdmin());
  await fleetcard(
    'agents',
    'put',
    'checker',
    join(installed, 'examples/invoice-checker.json'),
    '--visibility',
    'tenant',
  );
  await fleetcard('lint', written('routes.yaml', JSON.stringify(sampleCard('Routes'))));
  expect(await fleetcard('verify', server.url + tenant.cardPath('checker'))).toMatch(/^Verified: "Invoice Checker"/);
});

test('the library verifies a card that the rendering process signed, and loads no server code', async () => {
  const description = 'long '.repeat(20_000);
  await tenant.put('large', sampleCard('Large', { description }), { a2aVisibility: 'tenant' }).expect(201);
  written(
    'hooks.js',
    `import { appendFileSync } from 'node:fs';
    export const load = (url, context, next) => (appendFileSync('loaded', url + '\\n'), next(url, context));`,
  );
  const program = `
    (await import('node:module')).register('./hooks.js', import.meta.url);
    const { Fleetcard } = await import('fleetcard/client');
    const { card } = await new Fleetcard({ url: process.env.FLEETCARD_URL, apiKey: process.env.FLEETCARD_API_KEY }).card('large');
    console.log(card.name);`;
  expect(await run(process.execPath, [written('program.js', program)], asAdmin())).toBe('Large\n');

  const loaded = readFileSync(join(project, 'loaded'), 'utf8');
  const parts = loaded.match(/(?<=node_modules\/)(fleetcard\/dist\/\w+\/[\w-]+|(?!fleetcard)(@[\w-]+\/)?[\w-]+)/g);
  expect([...new Set(parts)].sort()).toEqual([
    '@a2a-js/sdk',
    'canonicalize',
    'dpop',
    'fleetcard/dist/libs/a2a-card',
    'fleetcard/dist/libs/client',
    'jose',
    'lru-cache',
  ]);
});

test("the library's types accept right calls, and refuse wrong ones", async () => {
  const program = `
    import { ClientFactory } from '@a2a-js/sdk/client';
    import { Fleetcard } from 'fleetcard/client';
    const fleetcard = new Fleetcard({ url: 'https://cards.example', apiKey: 'key' });
    await new ClientFactory().createFromAgentCard((await fleetcard.card('checker')).sdkCard);
    for await (const { revision } of fleetcard.each('GET /v1/admin/agents')) revision.toFixed();
    await fleetcard.call('PATCH /v1/admin/agents/{slug}', { slug: 'checker', body: { a2aVisibility: 'tenant' } });
    // @ts-expect-error
    await fleetcard.call('PATCH /v1/admin/agents/{slug}', { slug: 'checker', body: { a2aVisibility: 'public' } });
    // @ts-expect-error
    await fleetcard.call('GET /v1/admin/agents/{slug}');
    // @ts-expect-error
    await fleetcard.call('GET /v1/a2a/agents/{slug}/card', { slug: 'checker' });`;
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext'];
  // The A2A SDK's own types need Node's.
  tsc.push('--types', 'node', '--typeRoots', join(ROOT, 'node_modules/@types'));
  expect(await run(process.execPath, [...tsc, written('typed.ts', program)]).catch(({ stdout }) => stdout)).toBe('');
});

test('the console and the API browser are served with their files', async () => {
  for (const page of ['/console', '/docs']) {
    const { text } = await server.get(page).expect(200).expect('content-type', /html/);
    const files = [...text.matchAll(/(?:src|href)="(\.[^"]+)"/g)].map(
      ([, file]) => new URL(file, server.url + page).pathname,
    );
    expect(files).toContainEqual(expect.stringMatching(/\.js$/));
    for (const file of files) await server.get(file).expect(200);
  }
});
