// An admin's other screens make the changes that they name, and show secrets that work.
import { createHmac } from 'node:crypto';
import { exportJWK, generateKeyPair } from 'jose';
import { Webhook } from 'standardwebhooks';
import { openConsole } from '../support/browser.js';
import { startServer } from '../support/product.js';
import { EGRESS_TO_SITES, startSite } from '../support/site.js';
import { bearer, createTenant, LIST, sampleCard } from '../support/tenants.js';

let server, tenant;

beforeAll(async () => {
  server = await startServer(EGRESS_TO_SITES);
});

beforeEach(async () => {
  tenant = await createTenant(server);
});

const open = (fragment, options) => openConsole(server, tenant.adminKey, { path: `/console#${fragment}`, ...options });
const read = async (path) => (await tenant.admin('GET', path).expect(200)).body;

test('signing keys rotate along a timeline, and so does the fleet secret', async () => {
  const tab = await open('/keys');
  await tab.confirm('Rotate key');
  await tab.lists('Signing keys', ['pending', 'active'], '.badge');
  const [next, current] = await tab.page
    .locator('.track .active')
    .evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().toJSON()));
  expect(current.right).toBeCloseTo(next.left, 0);

  await tab.button('Rotate key').click();
  await tab.choose('Sign with it at once');
  await tab.button('Rotate key').click();
  await tab.lists('Signing keys', ['active', 'retiring'], '.badge');
  const [active, retiring] = (await read('/keys')).keys;
  await tab.confirm(`Revoke ${retiring.id}`, 'Revoke key');
  await tab.lists('Signing keys', ['active', 'revoked'], '.badge');
  expect((await tenant.keySet()).keys).toMatchObject([{ kid: active.id }]);

  await tab.confirm('Rotate secret');
  const [secret] = await tab.copySecrets('Fleet secret');
  const { text, headers } = await server.get(tenant.fleetPath);
  const macs = [secret, tenant.fleetSecret].map(
    (one) => `sha256=${createHmac('sha256', one).update(text).digest('hex')}`,
  );
  expect(headers['x-fleet-signature'].split(/, ?/)).toEqual(macs);
});

test('credentials are made once, however often the button is pressed, and deleted', async () => {
  const tab = await open('/credentials', { timezoneId: 'Asia/Tokyo' });
  await tab.button('Create API key').click();
  await tab.field('Name').fill('Reader');
  await tab.field('Expires').fill('2099-01-01T09:00');
  await tab.button('Create').evaluate((button) => [button.click(), button.click()]);
  const [key] = await tab.copySecrets('API key');
  expect(await tab.page.locator(':focus').textContent()).toBe('Create API key');
  await tab.lists('API keys', ['Admin key', 'Test key', 'Reader']);
  expect((await read('/api-keys')).apiKeys[2]).toMatchObject({
    scopes: ['agents:list'],
    expiresAt: '2099-01-01T00:00:00.000Z',
  });
  expect(await tab.page.content()).not.toContain(key);
  await server.get(LIST, bearer(key)).expect(200);
  await tab.confirm('Delete Reader', 'Delete key');
  await tab.lists('API keys', ['Admin key', 'Test key']);
  await server.get(LIST, bearer(key)).expect(401);

  await tab.button('Create client').click();
  await tab.field('Name').fill('Caller');
  await tab.choose('agents:list');
  await tab.button('Create').click();
  await tab.sees('Choose at least one scope');
  await tab.choose('agents:invoke');
  await tab.button('Create').click();
  const [clientId, secret] = await tab.copySecrets('Client id', 'Client secret');
  expect([secret.slice(0, 4), await read(`/clients/${clientId}`)]).toMatchObject([
    'fcs_',
    { scopes: ['agents:invoke'] },
  ]);
  await tab.confirm('Delete Caller', 'Delete client');
  await tab.sees('No OAuth clients yet');
});

test('a new secret outlasts a double click and the Back button', async () => {
  const tab = await open('/webhooks');
  await tab.link('Credentials').click();
  await tab.button('Create API key').click();
  await tab.field('Name').fill('Reader');
  await tab.button('Create').click();
  await tab.button('Done').hover();
  await tab.page.mouse.down({ clickCount: 2 });
  await tab.page.mouse.up({ clickCount: 2 });
  await tab.page.goBack();
  await tab.sees('No webhooks yet');
  await server.get(LIST, bearer(...(await tab.copySecrets('API key')))).expect(200);
});

test("deleting a later page's only row turns back a page", async () => {
  const names = Array.from({ length: 21 }, (_, n) => `Client ${n}`);
  for (const name of names) await tenant.admin('POST', '/clients', { name, scopes: ['agents:list'] }).expect(201);
  const tab = await open('/credentials');
  await tab.button('Next').click();
  await tab.confirm('Delete Client 20', 'Delete client');
  await tab.lists('OAuth clients', names.slice(0, 20));
});

test('a webhook is added, pinged, sent a message again and deleted', async () => {
  const site = await startSite({ '/hook': {} });
  const url = `${site.url}/hook`;
  const tab = await open('/webhooks');
  await tab.button('Add webhook').click();
  await tab.field('URL').fill(url);
  await tab.button('Add').click();
  const [secret] = await tab.copySecrets('Signing secret');
  await tab.link(url).click();
  await tab.sees('Nothing has been sent yet');
  await tab.button('Send a ping').click();
  await tab.lists('Deliveries', ['delivered'], '.badge');
  await tab.page.getByRole('button', { name: /^Redeliver/ }).click();
  await tab.lists('Deliveries', ['delivered', 'delivered'], '.badge');
  expect(site.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers))).toHaveLength(2);
  await tab.field('Status').selectOption('failed');
  await tab.sees('No deliveries match');

  await tab.link('Webhooks').first().click();
  await tab.confirm(`Delete ${url}`, 'Delete webhook');
  await tab.sees('No webhooks yet');
});

test("settings are saved without undoing another admin's, and publisher keys are pinned", async () => {
  const tab = await open('/settings');
  await tab.choose('Require approval');
  await tab.field('Public extensions').fill('urn:a\n\n urn:b ');
  await tenant.admin('PATCH', '/tenant', { requireSignedCards: true }).expect(200);
  for (let saves = 0; saves < 2; saves++) {
    await Promise.all([
      tab.page.waitForResponse((answer) => answer.request().method() === 'GET' && answer.url().endsWith('/tenant')),
      tab.button('Save settings').click(),
    ]);
    await tab.settled();
    expect(await read('/tenant')).toMatchObject({
      requireApproval: true,
      requireSignedCards: true,
      publicExtensions: ['urn:a', 'urn:b'],
    });
  }

  const jwk = await exportJWK((await generateKeyPair('ES256')).publicKey);
  const site = await startSite({ '/jwks.json': { keys: [jwk] } });
  for (const [name, key] of [
    ['Pasted', JSON.stringify(jwk)],
    ['Fetched', `${site.url}/jwks.json`],
  ]) {
    await tab.button('Pin a key').click();
    await tab.field('Name').fill(name);
    await tab.field('Public key').fill(key);
    await tab.button('Pin').click();
    await tab.button(`Unpin ${name}`).waitFor();
  }
  await tab.button('Refresh Fetched').click();
  await tab.sees('Fetched the key set');
  await tab.confirm('Unpin Pasted', 'Unpin');
  await tab.lists('Publisher keys', ['Fetched']);
});

test('the audit log is filtered by event, subject, actor and time', async () => {
  const { id: actor, key } = await tenant.apiKey('agents:write');
  const { body: first } = await tenant.put('first', sampleCard('First')).expect(201);
  await server.call('PUT', '/v1/admin/agents/second', bearer(key), { card: sampleCard('Second') }).expect(201);
  const tab = await open('/audit');
  const subjects = (...slugs) => tab.lists('Events', slugs, '[data-heading=Subject] .name');
  await tab.field('Event').selectOption('Agent created');
  await subjects('second', 'first');
  for (const [field, value, ...slugs] of [
    ['Subject', first.id, 'first'],
    ['Actor', actor, 'second'],
    ['Since', '2099-01-01T00:00'],
    ['Until', '2001-01-01T00:00'],
  ]) {
    await tab.field(field).fill(value);
    await subjects(...slugs);
    await tab.field(field).fill('');
    await subjects('second', 'first');
  }
});

test('a screen that cannot load says why, and can try again', async () => {
  const tab = await open('/audit', { refusals: [502] });
  await tab.page.route(/webhooks/, (route) => route.fulfill({ status: 502, body: 'Bad Gateway' }), { times: 1 });
  await tab.link('Webhooks').click();
  await tab.sees('answered 502');
  await tab.button('Try again').click();
  await tab.sees('No webhooks yet');
});
