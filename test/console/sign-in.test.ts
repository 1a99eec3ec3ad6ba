// Each kind of key opens its own screens, the key goes nowhere else, and the console works behind a path prefix.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { openConsole } from '../support/browser.js';
import { onCleanUp } from '../support/processes.js';
import { OPERATOR_KEY, startServer } from '../support/product.js';
import { bearer, createTenant, sampleCard } from '../support/tenants.js';

const PREFIX = '/tools/cards';

let server, tenant;
const proxied = [];

beforeAll(async () => {
  const proxy = createServer((asked, answer) => {
    const { method, url, headers } = asked;
    proxied.push({ url, referer: headers.referer, cookie: headers.cookie });
    if (!url.startsWith(`${PREFIX}/`)) return answer.writeHead(502).end();
    const onward = request(server.url + url.slice(PREFIX.length), { method, headers, agent: false }, (response) =>
      response.pipe(answer.writeHead(response.statusCode, response.headers)),
    );
    asked.pipe(onward.on('error', () => answer.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => proxy.close().closeAllConnections());
  server = await startServer({ FLEETCARD_PUBLIC_URL: `http://127.0.0.1:${proxy.address().port}${PREFIX}` });
  tenant = await createTenant(server, 'Routes');
  await tenant.put('planner', sampleCard('Planner')).expect(201);
});

const sections = ({ page }) => page.getByRole('navigation', { name: 'Sections' }).getByRole('link').allTextContents();
const stored = ({ page }) => page.evaluate(() => [Object.values(sessionStorage), localStorage.length, document.cookie]);

test.each(['/console', '/console/'])('at %s an admin lands on the agents, until signing out', async (path) => {
  const tab = await openConsole(server, undefined, { path });
  expect(await tab.field('API key').getAttribute('type')).toBe('password');
  await tab.signIn(` ${tenant.adminKey} `);
  await tab.lists('Agents', ['Planner']);
  await tab.link('Planner').click();
  await tab.page.reload();
  await tab.sees('Planner plans delivery routes');
  expect(await stored(tab)).toEqual([[tenant.adminKey], 0, '']);

  await tab.button('Sign out').click();
  await tab.field('API key').waitFor();
  expect(await stored(tab)).toEqual([[], 0, '']);
  expect(JSON.stringify([proxied, tab.page.url()])).not.toContain(tenant.adminKey);
  expect(proxied.filter(({ referer, cookie }) => referer ?? cookie)).toEqual([]);
});

test('a link to a screen opens it after signing in', async () => {
  const tab = await openConsole(server, tenant.adminKey, { path: '/console#/agents/planner/history' });
  await tab.sees('Nothing to compare yet');
});

test('a publishing key gets only the agents, and is signed out when it is deleted', async () => {
  const { id, key } = await tenant.apiKey('agents:write');
  const tab = await openConsole(server, key, { refusals: [401, 403] });
  await tab.lists('Agents', ['Planner']);
  expect(await sections(tab)).toEqual(['Agents']);
  await tab.go('/credentials');
  await tab.sees('your key does not open this page');

  await tenant.admin('DELETE', `/api-keys/${id}`).expect(204);
  await tab.link('Agents').click();
  await tab.sees('Your key no longer works');
  expect(await stored(tab)).toEqual([[], 0, '']);
});

test('any other secret is told why it cannot sign in', async () => {
  const { body: client } = await tenant.admin('POST', '/clients', { name: 'Client', scopes: ['tenant:admin'] });
  const tab = await openConsole(server, undefined, { refusals: [401, 403] });
  for (const [secret, message] of [
    [(await tenant.apiKey('agents:list')).key, 'Use one with the scope tenant:admin or agents:write'],
    [tenant.adminKey.slice(0, -1), 'This key is wrong'],
    [client.clientSecret, "This is an OAuth client's secret"],
    ['not-a-key', 'This key is wrong'],
    ['clé', 'outside ASCII'],
    ['  ', 'Paste a key first'],
  ]) {
    await tab.signIn(secret);
    await tab.sees(message);
  }
  expect(await stored(tab)).toEqual([[], 0, '']);
});

test("an operator manages a tenant's whole life", async () => {
  const tab = await openConsole(server, OPERATOR_KEY);
  expect(await sections(tab)).toEqual(['Tenants', 'Audit']);
  await tab.button('Create tenant').click();
  await tab.field('Name').fill('Parcels');
  await tab.button('Create').click();
  await tab.sees('Shown only once');
  for (let presses = 0; presses < 3; presses++) await tab.page.keyboard.press('Escape');
  const [id, adminKey] = await tab.copySecrets('Tenant id', 'Admin key', 'Fleet secret');
  const own = (key = adminKey) => server.get('/v1/admin/tenant', bearer(key));

  await tab.button('Edit Parcels').click();
  await tab.field('Name').fill('Freight');
  await tab.field('Agent limit').fill('5');
  await tab.button('Save').click();
  await tab.lists('Tenants', ['Routes', 'Freight']);
  expect((await own()).body).toMatchObject({ id, name: 'Freight', maxAgents: 5 });

  await tab.field('Search').fill('absent');
  await tab.sees('No tenants match');
  await tab.field('Search').fill('frei');
  await tab.lists('Tenants', ['Freight']);

  await tab.confirm('Suspend Freight', 'Suspend');
  await tab.sees('Suspended Freight');
  await own().expect(403);
  await tab.button('Resume Freight').click();
  await tab.sees('Resumed Freight');
  await tab.confirm('New admin key for Freight', 'Issue key');
  await own(...(await tab.copySecrets('Admin key'))).expect(200);

  await tab.button('Delete Freight').click();
  for (const [typed, outcome] of [
    ['Routes', "That is not this tenant's name"],
    ['Freight', 'Deleted Freight'],
  ]) {
    await own().expect(200);
    await tab.field("Type the tenant's name to confirm").fill(typed);
    await tab.button('Delete tenant').click();
    await tab.sees(outcome);
  }
  await tab.button('Clear filters').click();
  await tab.lists('Tenants', ['Routes']);
  await tab.link('Audit').click();
  await tab.lists('Events', [id], 'code');
});

test("a tenant's name confirms its deletion as the page shows it", async () => {
  await createTenant(server, 'Two  spaces');
  const tab = await openConsole(server, OPERATOR_KEY);
  await tab.button('Delete Two spaces').click();
  await tab.field("Type the tenant's name to confirm").fill('Two spaces');
  await tab.button('Delete tenant').click();
  await tab.lists('Tenants', ['Routes']);
});
