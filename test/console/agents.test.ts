// Finding agents, choosing who sees them, their history and approvals, by mouse and by keyboard alone.
import { openConsole } from '../support/browser.js';
import { startServer } from '../support/product.js';
import { EGRESS_TO_SITES } from '../support/site.js';
import { answer, endpointAt, importedAgent } from '../support/sources.js';
import { bearer, createTenant, fleetOf, sampleCard } from '../support/tenants.js';

let server, tenant;

beforeAll(async () => {
  server = await startServer({
    ...EGRESS_TO_SITES,
    FLEETCARD_KEYLESS_ENABLED: 'true',
    FLEETCARD_ROUTES_ENABLED: 'true',
  });
});

beforeEach(async () => {
  tenant = await createTenant(server);
  await tenant.put('planner', sampleCard('Planner')).expect(201);
});

const open = (fragment, ...refusals) =>
  openConsole(server, tenant.adminKey, { path: `/console#${fragment}`, refusals });
const read = async () => (await tenant.admin('GET', '/agents/planner').expect(200)).body;

test('the list is paged, searched and filtered by the server', async () => {
  const names = Array.from({ length: 50 }, (_, n) => `Bulk ${n + 10}`);
  for (const name of names) await tenant.put(name.replace('Bulk ', 'bulk-'), sampleCard(name)).expect(201);
  const broken = await importedAgent(tenant, 'sorter', sampleCard('Sorter 100%'), { a2aVisibility: 'tenant' });
  broken.serve(answer(404));
  await broken.refresh();

  const tab = await open('/agents');
  await tab.lists('Agents', names);
  await tab.button('Next').click();
  await tab.lists('Agents', ['Planner', 'Sorter 100%']);
  await tab.lists('Agents', ['Internal', 'Tenant', 'Unreachable'], '.badge');
  await tab.field('Search').pressSequentially('bulk 12');
  await tab.lists('Agents', ['Bulk 12']);
  await tab.field('Search').fill('0%');
  await tab.link('Sorter 100%').click();
  await tab.page.goBack();
  await tab.lists('Agents', ['Sorter 100%']);

  await tab.field('Visibility').selectOption('External');
  await tab.button('Clear filters').click();
  await tab.lists('Agents', names);
  await tab.field('Health').selectOption('Unreachable');
  await tab.lists('Agents', ['Sorter 100%']);
});

test('long lists of skills and differences are folded, with breaking changes first', async () => {
  const skills = Array.from({ length: 1000 }, (_, n) => ({
    id: `s${n}`,
    name: `Skill ${n}`,
    description: 'A',
    tags: ['a'],
  }));
  await tenant.put('planner', sampleCard('Planner', { skills })).expect(200);
  const tab = await open('/agents/planner');
  await tab.button('Show all 1,000').click();
  await tab.sees('Skill 999');

  await tab.link('Edit card').click();
  const renamed = skills.slice(0, -1).map((skill) => ({ ...skill, name: 'Renamed' }));
  await tab.field('Card JSON').fill(JSON.stringify(sampleCard('Planner', { skills: renamed })));
  await tab.lists('Differences', ['removed', 'breaking', ...Array(11).fill('changed')], '.badge');
  expect(await tab.button('Publish').evaluate((button) => button.offsetTop)).toBeLessThan(800);
});

test('right-to-left text keeps its order, and a long name does not fill the screen', async () => {
  await tenant.put('arabic', sampleCard('وكيل SAP!', { description: 'يطابق SAP!' })).expect(201);
  await tenant.put('planner', sampleCard('Long name '.repeat(500))).expect(200);
  const tab = await open('/agents/arabic');
  const endsLeftOfItsStart = ({ firstChild: text }) => {
    const [start, end] = [0, text.length - 1].map((offset) => {
      const letter = new Range();
      letter.setStart(text, offset);
      letter.setEnd(text, offset + 1);
      return letter.getBoundingClientRect().x;
    });
    return end < start;
  };
  for (const text of ['وكيل SAP!', 'يطابق SAP!'])
    expect(await tab.page.getByText(text, { exact: true }).evaluate(endsLeftOfItsStart)).toBe(true);

  await tab.go('/agents/planner');
  await tab.sees('Long name');
  expect((await tab.link('Overview').boundingBox()).y).toBeLessThan(300);
});

test('widening shows each audience side by side and asks; hiding does not ask', async () => {
  const tab = await open('/agents/planner/visibility');
  await tab.choose('External');
  await tab.choose('Redacted');
  await tab.button('Save visibility').click();
  const views = tab.page.getByRole('dialog').locator('.audiences > *');
  await views.first().waitFor();
  const [own, partner, anyone] = await views.allTextContents();
  expect([own, partner, anyone].map((text) => text.includes('plan-route'))).toEqual([true, true, false]);
  const { body: fleet } = await server.get(tenant.fleetPath, (await createTenant(server)).reader).expect(200);
  expect([fleetOf(fleet).audience, partner.includes('fleet card')]).toEqual(['public', false]);
  expect(new Set(await views.evaluateAll((all) => all.map((view) => view.offsetTop))).size).toBe(1);
  await tab.button('Cancel').click();
  expect((await read()).a2aVisibility).toBe('internal');

  await tab.confirm('Save visibility', 'Widen visibility');
  await tab.sees('External · redacted card');
  await server.get(tenant.cardPath('planner')).expect(200);

  await tab.page.getByText('Gateway settings').click();
  await tab.field('Public URL').fill('https://gateway.example/planner');
  await tab.field('Invokers').fill(`${tenant.id}\n`);
  await tab.confirm('Save visibility', 'Widen visibility');
  await tab.sees('What each audience sees');
  expect(await read()).toMatchObject({ publicUrl: 'https://gateway.example/planner', invokers: [tenant.id] });

  await tab.choose('Internal');
  await tab.button('Save visibility').click();
  await tab.page.locator('.lead').getByText('Internal').waitFor();
  await server.get(tenant.cardPath('planner')).expect(401);
});

test('widening names the invokers and open paths that it brings into effect', async () => {
  const routes = [
    { path: '/docs', auth: 'optional' },
    { path: '/private', auth: 'required' },
  ];
  await tenant.admin('PATCH', '/agents/planner', { invokers: [tenant.id], routes }).expect(200);
  const tab = await open('/agents/planner/visibility');
  await tab.choose('External');
  await tab.choose('Redacted');
  await tab.button('Save visibility').click();
  await tab.page.getByRole('dialog').getByText('Redacted card').waitFor();
  expect(await tab.page.locator('dialog form > .facts li').allTextContents()).toEqual([tenant.id, '/docs']);
});

test('a change made from a stale screen is refused, and the screen can catch up', async () => {
  const tab = await open('/agents/planner/visibility', 412);
  await tab.choose('External');
  await tenant.put('planner', sampleCard('Secret plans')).expect(200);
  await tab.confirm('Save visibility', 'Widen visibility');
  await tab.sees('Someone else changed this agent');
  await tab.button('Cancel').click();
  await tab.page.getByRole('heading', { name: 'Secret plans' }).waitFor();
  expect((await read()).a2aVisibility).toBe('internal');
});

test('revisions are compared, rolled back and deleted', async () => {
  for (const version of ['2.0.0', '3.0.0']) await tenant.put('planner', sampleCard('Planner', { version })).expect(200);
  const tab = await open('/agents/planner/history');
  await tab.lists('Differences', ['"2.0.0"', '"3.0.0"'], 'del, ins');
  await tab.field('From revision').fill('1');
  await tab.lists('Differences', ['"1.2.0"', '"3.0.0"'], 'del, ins');
  await tab.button('Roll back to revision 1').click();
  await tab.lists('Differences', ['"3.0.0"', '"1.2.0"'], 'del, ins');
  await tab.button('Roll back').click();
  await tab.sees('Revision 4');
  expect((await read()).card.version).toBe('1.2.0');

  await tab.confirm('Delete', 'Cancel');
  await read();
  await tab.confirm('Delete', 'Delete agent');
  await tab.sees('No agents yet');
});

test("a publisher's changes wait, and an admin sees their risks and decides", async () => {
  await tenant.admin('PATCH', '/tenant', { requireApproval: true }).expect(200);
  const { key } = await tenant.apiKey('agents:write');
  const publisher = await openConsole(server, key, { path: '/console#/agents/planner/edit', refusals: [403] });
  await publisher.field('Card JSON').fill(JSON.stringify(sampleCard('Moved', endpointAt('https://new.example/a2a'))));
  await publisher.sees('The change will wait for an admin. The tenant requires approval.');
  await publisher.button('Publish').click();
  await publisher.sees('Sent for approval');
  await publisher.sees('A change waits for approval');
  await server.call('DELETE', '/v1/admin/agents/planner', bearer(key)).expect(202);

  const tab = await open('/approvals');
  await tab.link('planner').last().click();
  await tab.sees('Approving deletes this agent');
  await tab.confirm('Reject');
  await tab.lists('Approvals', ['planner']);
  await tab.link('planner').click();
  await tab.sees('It has an endpoint on a new origin, https://new.example.');
  await tab.sees('"Moved"');
  expect((await read()).name).toBe('Planner');
  await tab.confirm('Approve');
  await tab.sees('Nothing is waiting');
  expect((await read()).name).toBe('Moved');
});

test('a change is not approved for a wider audience than was reviewed', async () => {
  await tenant.admin('PATCH', '/tenant', { requireApproval: true }).expect(200);
  const { key } = await tenant.apiKey('agents:write');
  const { body } = await server.call('PUT', '/v1/admin/agents/planner', bearer(key), { card: sampleCard('Secret') });
  const tab = await open(`/approvals/${body.approval.id}`, 412);
  const anyone = tab.page.getByRole('group', { name: 'Anyone' });
  await anyone.getByText('Not visible').waitFor();
  await tenant.admin('PATCH', '/agents/planner', { a2aVisibility: 'external' }).expect(200);
  await tab.confirm('Approve');
  await tab.sees('Someone else changed this agent');
  expect((await read()).name).toBe('Planner');

  await tab.button('Cancel').click();
  await anyone.getByText('Secret plans delivery routes').waitFor();
  await tab.confirm('Approve');
  await tab.sees('Nothing is waiting');
  expect((await read()).name).toBe('Secret');
});

test('an agent is added and made external with the keyboard alone', async () => {
  const { page, ...tab } = await openConsole(server);
  const { keyboard } = page;
  const hasFocus = (target) => target.evaluate((element) => element === document.activeElement);
  async function tabTo(target) {
    await target.waitFor();
    for (let presses = 0; presses < 40 && !(await hasFocus(target)); presses++) await keyboard.press('Tab');
    expect(await target.evaluate((element) => getComputedStyle(element).outlineStyle)).toBe('solid');
  }
  const press = (target) => tabTo(target).then(() => keyboard.press('Enter'));

  await keyboard.insertText(tenant.adminKey);
  await keyboard.press('Enter');
  await press(tab.link('Add agent'));
  expect(await hasFocus(page.getByRole('heading', { name: 'Add an agent' }))).toBe(true);
  await tabTo(tab.field('Slug'));
  await keyboard.type('typed');
  await tabTo(tab.field('Card JSON'));
  await keyboard.insertText(JSON.stringify(sampleCard('Typed')));
  await press(tab.button('Publish'));

  await press(tab.link('Visibility'));
  await tabTo(page.getByRole('radio', { checked: true }));
  for (const key of ['ArrowRight', 'ArrowRight']) await keyboard.press(key);
  await press(tab.button('Save visibility'));
  await page.getByRole('dialog').waitFor();
  await keyboard.press('Escape');
  expect(await hasFocus(tab.button('Save visibility'))).toBe(true);
  await page.getByRole('dialog', { includeHidden: true }).waitFor({ state: 'detached' });
  await keyboard.press('Enter');
  await page.getByRole('dialog').getByText('Summary only').waitFor();
  await press(tab.button('Widen visibility'));
  await page.locator('.lead').getByText('External').waitFor();
  expect(await page.evaluate(() => document.activeElement.tagName)).not.toBe('BODY');
});
