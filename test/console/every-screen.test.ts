// Every screen is accessible and fits its window, empty or filled, in either colour scheme, whatever text it holds.
// With SCREENSHOTS set to a folder, each is also saved there.
import axe from 'axe-core';
import { openConsole, PHONE } from '../support/browser.js';
import { OPERATOR_KEY, startServer } from '../support/product.js';
import { EGRESS_TO_SITES } from '../support/site.js';
import { createTenant } from '../support/tenants.js';
import { furnishedTenant } from './furnished.js';

const MARKUP = '<img src=/planted onerror=alert(1)><a href="/planted">x</a>';
const hostile = (name) => `${name} ${MARKUP}${'W'.repeat(60)}`;

let server;
const tenants = {};

beforeAll(async () => {
  server = await startServer({ ...EGRESS_TO_SITES, FLEETCARD_KEYLESS_ENABLED: 'true' });
});

function inspector(tab, look) {
  const { page } = tab;
  return async (name, text) => {
    await tab.sees(text);
    await tab.settled();
    const { SCREENSHOTS } = process.env;
    const fullPage = !(await page.getByRole('dialog').count());
    if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${look}-${name}.png`, fullPage });
    if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe.source);
    const found = await page.evaluate(async (width) => {
      const { violations } = await globalThis.axe.run({ preload: false, resultTypes: ['violations'] });
      const boxes = [document.documentElement, ...document.querySelectorAll('dialog, .panel, .table')];
      return {
        violations: violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        tooWide: boxes
          .filter((box) => box.scrollWidth > Math.min(width, box.clientWidth))
          .map((box) => box.cloneNode().outerHTML),
        foreign: [...document.querySelectorAll('main img:not(.brand img), a:not([href^="#/"])')].map(
          (one) => one.outerHTML,
        ),
      };
    }, page.viewportSize().width);
    expect({ name, ...found }).toEqual({ name, violations: [], tooWide: [], foreign: [] });
  };
}

test('a new server and a new tenant say what to do first', async () => {
  const tab = await openConsole(server);
  const inspect = inspector(tab, 'empty');
  await inspect('sign-in', 'The key stays in this tab');
  await tab.signIn(OPERATOR_KEY);
  await inspect('tenants', 'No tenants yet');
  await tab.link('Audit').click();
  await inspect('operator-audit', 'Nothing has happened yet');
  await tab.button('Sign out').click();

  await tab.signIn((await createTenant(server, 'New tenant')).adminKey);
  await inspect('agents', 'No agents yet');
  await tab.link('Add your first agent').click();
  await inspect('new-agent', 'The card is checked as you type');
  for (const [section, text] of [
    ['Approvals', 'Nothing is waiting'],
    ['Signing keys', 'Began signing'],
    ['Credentials', 'No OAuth clients yet'],
    ['Webhooks', 'No webhooks yet'],
    ['Settings', 'No keys are pinned'],
  ]) {
    await tab.link(section).click();
    await inspect(section, text);
  }
  await tab.go('/nowhere');
  await inspect('not-found', 'There is nothing here');
});

test.each([
  ['light', {}, undefined],
  ['dark', { colorScheme: 'dark', viewport: { width: 900, height: 800 } }, undefined],
  ['phone', PHONE, undefined],
  ['hostile', PHONE, hostile],
])('%s: every filled screen', async (look, options, title) => {
  const tenant = (tenants[title?.name] ??= await furnishedTenant(server, title));
  const tab = await openConsole(server, tenant.adminKey, { ...options, refusals: [422] });
  const inspect = inspector(tab, look);
  const visit = (name, fragment, text) => tab.go(fragment).then(() => inspect(name, text));
  const close = () => tab.page.keyboard.press('Escape');

  await inspect('agents', title ? title('Invoice Checker') : 'Invoice Checker');
  const background = await tab.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(background).toBe(look === 'dark' ? 'rgb(17, 19, 24)' : 'rgb(246, 247, 249)');
  await visit('agent', '/agents/route-planner', 'The last good card is still served');
  await visit('visibility', '/agents/invoice-checker/visibility', 'Redacted card');
  await tab.choose('Full');
  await tab.button('Save visibility').click();
  await tab.page.getByRole('dialog').getByText('No identities').waitFor();
  await inspect('widening', 'Check what each audience will see');
  await close();
  await visit('history', '/agents/invoice-checker/history', 'breaking');
  await visit('editor', '/agents/invoice-checker/edit', 'What each audience would see');
  await tab.field('Card JSON').fill('{"name": 1}');
  await tab.page.getByRole('alert').waitFor();
  await inspect('editor-refused', 'Validation');
  await tab.confirm('Cancel', 'Discard draft');
  await tab.link('Edit card').waitFor();
  await visit('approvals', '/approvals', 'The tenant requires approval');
  await visit('approval', `/approvals/${tenant.approvalId}`, 'In lists and the fleet card');
  await visit('keys', '/keys', 'Begins signing');
  await visit('webhooks', '/webhooks', tenant.receiver.url);
  await visit('deliveries', `/webhooks/${tenant.receiver.id}`, 'HTTP 204');
  await visit('audit', '/audit?type=agent.updated', 'Details');
  await visit('settings', '/settings', 'Build server');
  await visit('credentials', '/credentials', 'Dispatch service');
  await tab.button('Create API key').click();
  await tab.field('Name').fill(`For ${look}`);
  await inspect('new-key', 'Who or what will use it');
  await tab.button('Create').click();
  await inspect('secret', 'Shown only once');
  await tab.button('Done').click();

  await tab.button('Sign out').click();
  await inspect('sign-in', 'The key stays in this tab');
  await tab.signIn(OPERATOR_KEY);
  await inspect('tenants', tenant.name);
});
