// A tenant can be run from the command line alone.
import { generateKeyPairSync } from 'node:crypto';
import { cliOf } from '../support/cli.js';
import { within } from '../support/processes.js';
import { startServer } from '../support/product.js';
import { EGRESS_TO_SITES, startSite } from '../support/site.js';
import { createTenant, sampleCard, WELL_KNOWN } from '../support/tenants.js';

let server, tenant, cli;

beforeAll(async () => (server = await startServer({ ...EGRESS_TO_SITES, FLEETCARD_ROUTES_ENABLED: 'true' })));
beforeEach(async () => (cli = cliOf(server, (tenant = await createTenant(server)))));

const live = async (slug) => (await tenant.admin('GET', `/agents/${slug}`)).body;

test('an agent is published, compared, rolled back and deleted', async () => {
  const files = { 'one.json': sampleCard('Router'), 'two.json': sampleCard('Router', { skills: [] }) };
  expect(await cli.json('agents put router one.json --dry-run', { files })).toMatchObject({ dryRun: true });
  expect((await live('router')).status).toBe(404);
  expect((await cli('agents put router one.json --visibility external', { files })).stdout).toBe(
    `Created router: revision 1, external, public card off.\n${server.url}${tenant.cardPath('router')}\n`,
  );
  expect(await cli('agents diff router two.json --fail-on breaking', { files })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('removed skills["plan-route"] (breaking)'),
  });
  await cli.json('agents put router -', { input: JSON.stringify(files['two.json']) });
  expect(await cli.json('agents diff router')).toMatchObject({ from: 1, to: 2, breaking: true });
  expect((await cli('agents rollback router 1')).stdout).toContain('revision 3');
  expect((await cli.json('agents revisions router --limit 2')).map(({ revision }) => revision)).toEqual([3, 2]);
  expect((await cli.json('agents card router --revision 2')).skills).toEqual([]);
  expect((await cli.json('search delivery van')).map(({ slug }) => slug)).toEqual(['router']);

  await cli.json(
    `agents set router --public-url https://gate.example/r --invoker ${tenant.id} --route /open --route /shut=required`,
  );
  await cli.json('agents set router --public-url none --invoker none');
  expect(await live('router')).toMatchObject({
    a2aVisibility: 'external',
    publicUrl: null,
    invokers: [],
    routes: [
      { path: '/open', auth: 'optional' },
      { path: '/shut', auth: 'required' },
    ],
  });
  expect(await cli.shell('fleetcard agents delete router', { tty: true, input: 'n\n' })).toMatchObject({ code: 1 });
  expect((await cli('agents delete router')).stdout).toBe('Deleted router.\n');
  expect((await cli('audit --type agent.deleted --since 1h')).stdout).toMatch(/^TIME.*\n.*agent\.deleted.*router\n$/);
  expect(await cli('audit --limit 1')).toMatchObject({
    stdout: expect.stringMatching(/^TIME.*\n.*\n$/),
    stderr: 'There are more than 1. Raise --limit to see them.\n',
  });
  expect((await cli('audit --type agent.deleted --limit 1')).stderr).toBe('');
});

test('a hidden agent is found by text, and previewed as each audience would see it', async () => {
  await tenant.put('router', sampleCard('Router'));
  await tenant.put('planner', sampleCard('Planner'));
  expect((await cli.json('agents list --search ROUTER')).map(({ slug }) => slug)).toEqual(['router']);
  expect((await cli('agents preview router --visibility tenant')).stdout).toMatch(
    /^tenant +yes +\w+ +plan-route\npartner +no +none +-\nanonymous +no +none +-$/m,
  );
  const files = { 'draft.json': sampleCard('Draft') };
  const { card } = await cli.json('agents preview router draft.json --visibility external --as partner', { files });
  expect(card.name).toBe('Draft');
  expect(await live('router')).toMatchObject({ name: 'Router', a2aVisibility: 'internal' });
});

test('a card is imported with a header from the environment, and a catalog too', async () => {
  const site = await startSite({ [WELL_KNOWN]: sampleCard('Remote') });
  const env = { FLEETCARD_SOURCE_HEADER_VALUE: 'open sesame' };
  await cli.json(`agents put remote ${site.url} --source-header X-Key`, { env });
  expect(site.requests[0].headers['x-key']).toBe('open sesame');
  site.pages[WELL_KNOWN] = sampleCard('Remote', { version: '2' });
  expect((await cli('agents refresh remote')).stdout).toContain('revision 2');
  delete site.pages[WELL_KNOWN];
  expect((await cli.json('agents refresh remote', { code: 1 })).error.code).toBe('source_unusable');
  expect((await cli('agents list --unreachable')).stdout).toMatch(/^remote .* failing/m);

  const entry = (name) => ({
    identifier: `urn:air:partner.example:agent:${name}`,
    displayName: name,
    type: 'application/a2a-agent-card+json',
    url: `${site.url}/${name}.json`,
  });
  Object.assign(site.pages, {
    '/catalog.json': { specVersion: '1.0', entries: [entry('one'), entry('gone')] },
    '/one.json': sampleCard('One'),
  });
  const { code, stdout } = await cli(`agents import ${site.url}/catalog.json --slug-prefix p-`);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^created +p-one[^]*^failed +p-gone/m)]);
});

test("a publisher's changes wait, and an admin decides", async () => {
  await tenant.put('router', sampleCard('Router'));
  expect(await cli.json('settings --require-approval')).toMatchObject({
    requireApproval: true,
    requireSignedCards: false,
  });
  const env = { FLEETCARD_API_KEY: (await tenant.apiKey('agents:write')).key };
  const [, id] = /approve (apr_\w+)/.exec((await cli('agents set router --visibility external', { env })).stdout);
  const deletion = await cli.json('agents delete router', { env });
  expect(deletion.status).toBe('held');
  expect((await cli('agents approvals')).stdout.match(/apr_\w+/g)).toEqual([id, deletion.approval.id]);
  expect((await cli(`agents approvals ${id}`)).stdout).toContain('"a2aVisibility":"external"');
  await cli.json(`agents reject ${deletion.approval.id}`);
  await cli.json(`agents approve ${id}`);
  expect(await live('router')).toMatchObject({ a2aVisibility: 'external', approvals: [] });
});

test('keys are rotated, revoked and pinned, and the fleet secret is checked', async () => {
  const [first] = await cli.json('keys list');
  expect((await cli('keys rotate')).stdout).toContain('is published, and signs from 2');
  expect((await cli(`keys revoke ${first.id}`)).code).toBe(2);
  expect(await cli.json(`keys revoke ${first.id} --yes`)).toMatchObject({ state: 'revoked' });

  const { fleetSecret } = await cli.json('keys rotate-fleet-secret --immediate');
  expect((await cli('fleet', { env: { FLEETCARD_FLEET_SECRET: fleetSecret } })).stderr).toContain('and the HMAC');
  const old = await cli.json('fleet', { env: { FLEETCARD_FLEET_SECRET: tenant.fleetSecret }, code: 1 });
  expect(old.error.code).toBe('verification_failed');

  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const files = { public: publicKey.export({ format: 'jwk' }), private: privateKey.export({ format: 'jwk' }) };
  const refused = await cli.json('keys pin Team private', { files, code: 1 });
  expect(refused.error).toEqual({
    code: 'invalid_key',
    message: expect.stringContaining('private key'),
    errors: expect.anything(),
  });
  const { id } = await cli.json('keys pin Team public', { files });
  expect((await cli('keys pinned')).stdout).toContain(id);
  await cli.json(`keys unpin ${id}`);
  expect((await tenant.admin('GET', '/publisher-keys')).body.publisherKeys).toEqual([]);
});

test('a deleted credential loses its access', async () => {
  const { clientId } = await cli.json('credentials create-client Planner --scope agents:list,agents:invoke');
  expect((await cli('credentials list')).stdout).toMatch(/client +agents:\w+, agents:\w+ +- +Planner/);
  await cli.json(`credentials delete ${clientId} --yes`);
  await tenant.admin('GET', `/clients/${clientId}`).expect(404);
});

test('a webhook is pinged, and a message is sent again', async () => {
  const site = await startSite({ '/hook': {} });
  const { id, secret } = await cli.json(`webhooks create ${site.url}/hook --event key.*`);
  expect(secret).toMatch(/^whsec_/);
  expect(await cli(`webhooks ping ${id}`)).toMatchObject({ code: 0, stdout: 'Delivered: 200\n' });
  const [delivery] = await cli.json(`webhooks deliveries ${id} --status delivered`);
  await cli.json(`webhooks redeliver ${id} ${delivery.id}`);
  await within(20_000, () => expect(site.requests).toHaveLength(2));
  delete site.pages['/hook'];
  expect(await cli(`webhooks ping ${id}`)).toMatchObject({ code: 1, stdout: expect.stringContaining('404') });
  await cli.json(`webhooks delete ${id}`);
  expect(await cli.json('webhooks list')).toEqual([]);
});

test("a difference from a file includes the file's settings", async () => {
  const card = sampleCard('Mailer');
  const files = { 'closed.json': card, 'open.json': { card, a2aVisibility: 'external' } };
  await cli.json('agents put mailer closed.json', { files });
  expect((await cli.json('agents diff mailer closed.json --fail-on change', { files })).changes).toEqual([]);
  expect((await cli.json('agents diff mailer open.json --fail-on change', { files, code: 1 })).changes).toMatchObject([
    { path: 'a2aVisibility', before: 'internal', after: 'external' },
  ]);
});
