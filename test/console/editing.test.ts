// Cards are checked as they are typed, and neither a draft nor someone else's change is lost.
import { openConsole } from '../support/browser.js';
import { OPERATOR_KEY, startServer } from '../support/product.js';
import { EGRESS_TO_SITES, startSite } from '../support/site.js';
import { answer, pathsAsked } from '../support/sources.js';
import { createTenant, sampleCard, WELL_KNOWN } from '../support/tenants.js';

let server, tenant;

beforeAll(async () => {
  server = await startServer(EGRESS_TO_SITES);
});

beforeEach(async () => {
  tenant = await createTenant(server);
  await tenant.put('planner', sampleCard('Planner')).expect(201);
});

const open = (fragment, ...refusals) =>
  openConsole(server, tenant.adminKey, { path: `/console#${fragment}`, refusals });
const read = async (slug) => (await tenant.admin('GET', `/agents/${slug}`).expect(200)).body;
const textOf = (...card) => JSON.stringify(sampleCard(...card), null, 2);

test('a new card is checked as it is typed, and is stored exactly so', async () => {
  const tab = await open('/agents/_new', 400, 412, 422);
  const editor = tab.field('Card JSON');
  await tab.button('Start from an example').click();
  await tab.sees('The card is valid');

  await editor.fill('{\n  "name": "Checker"\n  "skills": []\n}');
  await tab.sees('Comma expected at line 3, column 3');
  await tab.button('Go to the line').click();
  expect(await editor.evaluate((field) => [field === document.activeElement, field.selectionStart])).toEqual([
    true,
    24,
  ]);
  await editor.fill(textOf('Checker', { supportedInterfaces: undefined }));
  await tab.page.getByRole('alert').getByText('supportedInterfaces').first().waitFor();

  const text = textOf('Checker').replace('{', '{ "ownNumber": 12345678901234567890,');
  await editor.fill(text);
  await tab.sees('Publishing will adjust it');
  await tab.field('Slug').fill('No Slug');
  await tab.sees('must be 1 to 63 lower-case letters');
  await tab.field('Slug').fill('planner');
  await tab.button('Publish').click();
  await tab.sees('Another agent has this slug');
  await tab.settled();
  expect((await tenant.admin('GET', '/agents')).body.agents).toMatchObject([{ name: 'Planner', revision: 1 }]);

  await tab.field('Slug').fill('checker');
  await tab.button('Publish').click();
  await tab.link('Edit card').click();
  expect(await editor.inputValue()).toBe(text);
  expect((await tenant.admin('GET', '/agents/checker/source')).text).toBe(text);
  expect((await read('checker')).a2aVisibility).toBe('internal');
});

test('absurd nesting is named as such', async () => {
  const tab = await open('/agents/_new');
  await tab.field('Card JSON').fill('['.repeat(20_000));
  await tab.sees('it is nested too deeply at line 1, column 201');
});

test('a slow answer about an earlier draft is dropped', async () => {
  const tab = await open('/agents/_new');
  const held = new Promise((resolve) => void tab.page.route(/dryRun/, resolve, { times: 1 }));
  await tab.field('Card JSON').fill(textOf('Earlier'));
  const slow = await held;
  const dropped = tab.page.waitForEvent('requestfailed');
  await tab.field('Card JSON').fill('{');
  await tab.sees('This is not JSON');
  await slow.continue();
  expect((await dropped).url()).toContain('dryRun');
  expect(await tab.page.getByText('The card is valid').count()).toBe(0);
});

test('publishing before the check has run does not find its own slug taken', async () => {
  const tab = await open('/agents/_new');
  await tab.page.clock.install();
  await tab.page.clock.pauseAt(Date.now() + 60_000);
  const stored = new Promise((resolve) => void tab.page.route('**/agents/hasty', resolve, { times: 1 }));
  await tab.field('Slug').fill('hasty');
  await tab.field('Card JSON').fill(textOf('Hasty'));
  await tab.field('Slug').press('Enter');
  const route = await stored;
  const response = await route.fetch();
  const checks = [];
  tab.page.on('request', (request) => request.url().includes('dryRun') && checks.push(request.url()));
  await tab.page.clock.runFor(1000);
  await route.fulfill({ response });
  await tab.sees('Revision 1 of hasty is live');
  expect(checks).toEqual([]);
});

test("an edit never overwrites someone else's unseen", async () => {
  const tab = await open('/agents/planner/edit', 412);
  await tab.field('Card JSON').fill(textOf('Mine'));
  await tab.lists('Differences', ['"Planner"', '"Planner plans delivery routes"'], 'del');
  await tenant.put('planner', sampleCard('Theirs')).expect(200);
  await tab.button('Publish').click();
  await tab.sees('Someone else changed this agent');
  expect((await read('planner')).name).toBe('Theirs');

  await tab.button('Compare with the latest').first().click();
  await tab.lists('Differences', ['"Theirs"', '"Theirs plans delivery routes"'], 'del');
  await tab.button('Publish').click();
  await tab.sees('Revision 3 of planner is live');
  expect((await read('planner')).name).toBe('Mine');
});

test('a draft cannot change between pressing Publish and confirming its audiences', async () => {
  const tab = await open('/agents/_new');
  await tab.field('Slug').fill('checker');
  await tab.field('Card JSON').fill(textOf('Checker'));
  await tab.choose('Tenant');
  await tab.sees('Whole card');
  await tab.settled();
  const held = new Promise((resolve) => void tab.page.route(/dryRun/, resolve, { times: 1 }));
  await tab.button('Publish').click();
  const slow = await held;
  await tab.page.getByRole('radio', { name: /^External/ }).click({ force: true });
  const couldType = await tab.field('Card JSON').isEditable();
  await slow.continue();
  await tab.page.getByRole('dialog').getByRole('group', { name: 'Anyone' }).getByText('Not visible').waitFor();
  await tab.button('Publish').click();
  await tab.sees('Revision 1 of checker is live');
  expect([(await read('checker')).a2aVisibility, couldType]).toEqual(['tenant', false]);
});

test("comparing with the latest shows the agent's new audiences, and its new source", async () => {
  const site = await startSite({ [WELL_KNOWN]: sampleCard('Imported') });
  const tab = await open('/agents/planner/edit', 412);
  const anyone = tab.page.getByRole('group', { name: 'Anyone' });
  await anyone.getByText('Not visible').waitFor();
  await tenant.admin('PUT', '/agents/planner', { sourceUrl: site.url, a2aVisibility: 'external' }).expect(200);
  await tab.button('Publish').click();
  await tab.button('Compare with the latest').click();
  await anyone.getByText('Planner plans delivery routes').waitFor();
  await tab.sees('Publishing JSON ends the import');
});

test('the draft of an agent that was deleted can be published as a new, internal one', async () => {
  await tenant.admin('PATCH', '/agents/planner', { a2aVisibility: 'external' }).expect(200);
  const tab = await open('/agents/planner/edit', 404, 412);
  await tab.sees('The card is valid');
  await tenant.admin('DELETE', '/agents/planner').expect(204);
  await tab.field('Card JSON').fill(textOf('Mine'));
  await tab.button('Compare with the latest').click();
  await tab.sees('This agent has been deleted');
  await tab.button('Publish').click();
  await tab.sees('Revision 1 of planner is live');
  expect(await read('planner')).toMatchObject({ name: 'Mine', a2aVisibility: 'internal' });
});

test('a card that was saved on Windows reads like a clean one', async () => {
  const fromWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const tab = await open('/agents/planner/edit');
  await tab.field('Card JSON').fill(fromWindows('{\n  "name": "Checker"\n  "skills": []\n}'));
  await tab.sees('Comma expected at line 3, column 3');
  await tab.field('Card JSON').fill(fromWindows(textOf('Checker')));
  await tab.button('Publish').click();
  await tab.sees('Revision 2 of planner is live');
  expect((await tenant.admin('GET', '/agents/planner/source')).text).toBe(textOf('Checker'));
});

test('a draft outlasts other screens, a reload that is called off, a deleted key and a visit as operator', async () => {
  const { id, key } = await tenant.apiKey('tenant:admin');
  const tab = await openConsole(server, key, { path: '/console#/agents/planner/edit', refusals: [401] });
  await tab.field('Card JSON').fill('{"half": ');
  await tab.link('Audit').click();
  await tab.sees('You have an unpublished draft of planner');
  await tab.confirm('Sign out', 'Cancel');

  const asked = tab.page.waitForEvent('dialog');
  await tab.page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();

  await tenant.admin('DELETE', `/api-keys/${id}`).expect(204);
  await tab.link('Agents').click();
  await tab.signIn(OPERATOR_KEY);
  await tab.button('Sign out').click();
  await tab.signIn(tenant.adminKey);
  await tab.link('Continue editing').click();
  expect(await tab.field('Card JSON').inputValue()).toBe('{"half": ');

  await tab.confirm('Cancel', 'Discard draft');
  await tab.link('Edit card').click();
  expect(JSON.parse(await tab.field('Card JSON').inputValue())).toEqual(sampleCard('Planner'));
});

test('a card is imported only when asked, keeps its header, and shows its health', async () => {
  const site = await startSite({ [WELL_KNOWN]: sampleCard('Imported') });
  const tab = await open('/agents/_new');
  await tab.choose('Import from a URL');
  await tab.field('Source URL').fill(site.url);
  await tab.field('Header name').fill('X-Token');
  await tab.button('Fetch and check').click();
  await tab.sees('A header needs both a name and a value');
  await tab.field('Header value').fill('secret');
  await tab.field('Slug').fill('imported');
  await tab.settled();
  expect(pathsAsked(site)).toEqual([]);
  await tab.button('Fetch and check').click();
  await tab.sees('The card is valid');
  await tab.choose('External');
  await tab.button('Publish').click();
  await tab.page.getByRole('dialog').getByRole('group', { name: 'Anyone' }).getByText('Imported plans').waitFor();
  await tenant.admin('GET', '/agents/imported').expect(404);
  await tab.button('Publish').click();

  await tab.link('Edit card').click();
  await tab.button('Publish').click();
  await tab.sees('Reachable');
  expect(await read('imported')).toMatchObject({ a2aVisibility: 'external', source: { headerName: 'X-Token' } });
  expect(new Set(site.requests.map(({ headers }) => headers['x-token']))).toEqual(new Set(['secret']));

  site.pages[WELL_KNOWN] = answer(404);
  await tab.button('Refresh now').click();
  await tab.sees('The last good card is still served');
  site.pages[WELL_KNOWN] = sampleCard('Renamed');
  await tab.button('Refresh now').click();
  await tab.sees('Renamed plans delivery routes');
});

test("a card's addresses are never loaded or linked", async () => {
  const { url, requests } = await startSite();
  const addresses = { iconUrl: `${url}/icon.png`, documentationUrl: url, provider: { organization: 'Routes', url } };
  await tenant.put('planner', sampleCard('Planner', addresses), { a2aVisibility: 'external' }).expect(200);
  const tab = await open('/agents/planner');
  await tab.page.getByText('Card as JSON').click();
  await tab.sees(addresses.iconUrl);
  expect([await tab.page.locator('main img, a[href*="//"]').count(), requests]).toEqual([0, []]);
});
