// The command line finds its server and credential, keeps secrets where they belong, and prints safely.
import stringWidth from 'string-width';
import { cliOf, cliWith } from '../support/cli.js';
import { freePort } from '../support/processes.js';
import { startServer } from '../support/product.js';
import { startSite } from '../support/site.js';
import { createTenant, sampleCard } from '../support/tenants.js';

let server, beside, tenant, cli;

beforeAll(async () => {
  server = await startServer({ FLEETCARD_OPERATOR_KEY: undefined });
  beside = cliWith({ PORT: server.env.PORT, FLEETCARD_DATA_DIR: server.env.FLEETCARD_DATA_DIR });
  const created = await beside.json('tenants create Acme');
  server.env.FLEETCARD_OPERATOR_KEY = (await beside.shell('cat "$FLEETCARD_DATA_DIR/operator-key"')).stdout.trim();
  expect(created.adminKey).toMatch(/^fck_/);
  tenant = await createTenant(server);
  cli = cliOf(server, tenant);
});

test('--env signs a shell in, and each kind of credential takes over from the other', async () => {
  const { code, stdout } = await beside.shell(
    `eval "$(fleetcard tenants create 'O'\\''Neil $(exit 9)' --env)"
    fleetcard agents put router card.json --visibility tenant
    eval "$(fleetcard credentials create-client Planner --scope tenant:admin --env)"
    echo "key=[$FLEETCARD_API_KEY]"
    fleetcard request /v1/admin/tenant
    eval "$(fleetcard credentials create-key Reader --scope agents:list agents:invoke --expires 30d --env)"
    echo "client=[$FLEETCARD_CLIENT_ID]"
    fleetcard fleet --json
    fleetcard tenants list`,
    { files: { 'card.json': sampleCard('Router') } },
  );
  expect(code).toBe(0);
  for (const part of ['key=[]', 'client=[]', `"name":"O'Neil $(exit 9)"`, '"hmacChecked": true', 'Acme'])
    expect(stdout).toContain(part);
});

test('a .env cannot redirect a credential of the environment, but can hold its own', async () => {
  const site = await startSite();
  const withKey = cliWith({ FLEETCARD_API_KEY: tenant.adminKey, FLEETCARD_OPERATOR_KEY: 'x'.repeat(40) });
  const withFolder = cliWith({ FLEETCARD_DATA_DIR: server.env.FLEETCARD_DATA_DIR });
  for (const [run, command, line] of [
    [withKey, 'agents list', `FLEETCARD_URL=${site.url}`],
    [withKey, 'tenants list', `PORT=${new URL(site.url).port}`],
    [withFolder, 'tenants list', `FLEETCARD_URL=${site.url}`],
  ])
    expect(await run(command, { files: { '.env': line } })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('comes from .env'),
    });
  expect(site.requests).toEqual([]);

  const own = Buffer.from(`\uFEFFFLEETCARD_URL=${server.url}\r\nFLEETCARD_API_KEY=${tenant.adminKey}\r\n`, 'utf16le');
  expect((await cliWith({}).json('settings', { files: { '.env': own } })).id).toBe(tenant.id);
});

test('the generated operator key is used only for a loopback server', async () => {
  const { error } = await beside.json('tenants list', { env: { FLEETCARD_URL: 'https://cards.invalid' }, code: 4 });
  expect(error.message).toBe('This takes the operator key. Set FLEETCARD_OPERATOR_KEY.');
});

test('each kind of failure has its exit code, and is JSON with --json', async () => {
  const closed = `http://127.0.0.1:${await freePort()}`;
  for (const [command, env, code, errorCode] of [
    ['agents show nobody', {}, 1, 'not_found'],
    ['agents set router --visibility public', {}, 2, 'usage'],
    ['verify card.json --version 0.3', {}, 2, 'usage'],
    ['credentials create-key CI --scope agents:list --env', {}, 2, 'usage'],
    ['agents list', { FLEETCARD_CLIENT_ID: 'a', FLEETCARD_CLIENT_SECRET: 'b' }, 2, 'usage'],
    ['agents list', { FLEETCARD_URL: closed }, 3, 'unreachable'],
    ['agents list', { FLEETCARD_API_KEY: 'wrong' }, 4, 'invalid_token'],
    ['agents list', { FLEETCARD_API_KEY: '' }, 4, 'credential_required'],
  ])
    expect((await cli.json(command, { env, code })).error.code).toBe(errorCode);
});

test('a refusal that is worded for programs comes with what to try', async () => {
  expect(await cli('agents card router --anonymous')).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('only if it is external with a --public-card'),
  });
  const { clientId, clientSecret } = await cli.json('credentials create-client Reader --scope agents:list');
  const elsewhere = cliWith({
    FLEETCARD_URL: server.url.replace('127.0.0.1', 'localhost'),
    FLEETCARD_CLIENT_ID: clientId,
    FLEETCARD_CLIENT_SECRET: clientSecret,
  });
  expect(await elsewhere('search')).toMatchObject({ code: 4, stderr: expect.stringContaining('Set FLEETCARD_URL') });
});

test('every command has an example in its help', async () => {
  const { stdout } = await cli.shell(`node --input-type=module -e "
    const { createProgram } = await import('${new URL('../../dist/apps/cli/src/program.js', import.meta.url)}');
    const all = (command) => [command, ...command.commands.flatMap(all)];
    for (const command of all(createProgram())) { command.outputHelp(); console.log('====') }"`);
  const helps = stdout.split('====').slice(0, -1);
  expect(helps.length).toBeGreaterThan(55);
  for (const help of helps) {
    const [, name] = /Usage: (fleetcard[a-z -]*)/.exec(help);
    expect(help).toContain('--json');
    expect(help.split('Examples:')[1]).toContain(name.trim());
  }
});

test('deleting a tenant asks on a terminal, and otherwise needs --yes', async () => {
  const { id } = await createTenant(server, 'Doomed');
  expect(await beside(`tenants delete ${id}`)).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') });
  expect(await beside.shell(`fleetcard tenants delete ${id}`, { tty: true, input: 'n\n' })).toMatchObject({ code: 1 });
  expect(await beside.json(`tenants edit ${id} --status suspended --max-agents 5`)).toMatchObject({
    status: 'suspended',
    maxAgents: 5,
  });
  expect(await beside.shell(`fleetcard tenants delete ${id}`, { tty: true, input: 'y\n' })).toMatchObject({ code: 0 });
  expect((await beside.json('audit --operator'))[0].subject).toBe(id);
});

test("a card's text cannot drive the terminal, and columns line up around wide characters", async () => {
  const hostile = 'Evil\x1b[2J\x9b31m\u202Egnp\x07\nnext';
  const names = { evil: hostile, long: '長'.repeat(50_000), plain: 'Plain', wide: '翻訳 👩‍💻 é' };
  for (const [slug, name] of Object.entries(names))
    await tenant.put(slug, sampleCard(name, { description: `>${name}` }), { a2aVisibility: 'tenant' }).expect(201);

  for (const command of [
    'agents list',
    'agents show evil',
    'agents card evil',
    'request /v1/a2a/agents',
    'fleet --json',
  ]) {
    const { stdout, stderr } = await cli(command);
    expect(stdout).toContain('\\u009b31m\\u202e');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  }
  expect((await cli.json('agents show evil')).name).toBe(hostile);

  const rows = (await cli('search')).stdout.trim().split('\n');
  expect(rows.map((row) => stringWidth(row.split(/>|DESCRIPTION/)[0]))).toEqual([73, 73, 73, 73, 73]);
});

test('no table or progress bar is wider than the terminal', async () => {
  const own = cliOf(server, await createTenant(server));
  const files = { 'router.json': sampleCard('Router', { description: 'Plans routes. '.repeat(20) }) };
  const at = async (width, script) =>
    (await own.shell(`stty cols ${width}; ${script}`, { files, tty: true })).stdout.replaceAll('\r\n', '\n');

  expect(await at(20, 'fleetcard apply .')).toContain('Checking [####] 1/1');
  expect(await at(50, 'fleetcard agents set router --visibility tenant; fleetcard search')).toContain(
    '\nrouter  Router  Plans routes. Plans routes. Plans…\n',
  );
  expect(await at(50, 'fleetcard credentials list')).toMatch(
    /^ID {7}key_\w{26}\nKIND {5}key\nSCOPES {3}tenant:admin\n/,
  );
});

test('large output arrives whole through a slow pipe, and a closed pipe is quiet', async () => {
  await tenant.put('large', sampleCard('Large', { description: 'word '.repeat(150_000) })).expect(201);
  const slow = await cli.shell('fleetcard agents show large --json | (sleep 1; cat)');
  expect(JSON.parse(slow.stdout).card.description).toHaveLength(750_000);
  expect(await cli.shell('fleetcard agents show large --json | head -c 1')).toEqual({
    code: 0,
    stdout: '{',
    stderr: '',
  });
});

test('request sends a method, headers and body, and only to the server', async () => {
  const put = ['request', '/v1/admin/agents/piped', '-X', 'put', '-H', 'If-None-Match: *', '-d', '@-'];
  const input = JSON.stringify({ card: sampleCard('Piped') });
  expect(await cli.json(put, { input })).toMatchObject({ slug: 'piped', revision: 1 });
  expect((await cli.json(put, { input, code: 1 })).error).toMatchObject({ status: 412 });

  const site = await startSite();
  expect((await cli(`request ${site.url}/v1/a2a/agents`)).code).toBe(2);
  expect((await cli('request /v1/a2a/agents -H Authorization:x')).code).toBe(2);
  expect(site.requests).toEqual([]);
});
