// Drives the console in Chromium. A test fails on any policy violation, page error or request to another origin.
import assert from 'node:assert/strict';
import { afterEach } from '@jest/globals';
import { chromium } from 'playwright-core';
import { onCleanUp, within } from './processes.js';

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const PATIENCE_MS = 20_000;

let browser;
const tabs = [];

afterEach(async () => {
  const closing = tabs.splice(0);
  const faults = closing.flatMap((tab) => tab.faults);
  await Promise.all(closing.map(({ page }) => page.context().close()));
  assert.deepEqual(faults, []);
});

async function launch() {
  const launched = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
  onCleanUp(() => launched.close());
  return launched;
}

/** Chromium logs every refusal as an error. `refusals` lists the statuses that the test means to cause. */
async function watch(page, origin, refusals) {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => {
    const status = Number(/^Failed to load resource: .* status of (\d+)/.exec(message.text())?.[1]);
    if (message.type() === 'error' && !refusals.includes(status))
      faults.push(`${message.text()} ${message.location().url}`);
  });
  await page.addInitScript(() =>
    globalThis.addEventListener('securitypolicyviolation', (event) =>
      console.error(`Violated ${event.violatedDirective}`),
    ),
  );
  await page.context().route(
    (url) => url.origin !== origin,
    (route) => (faults.push(`Requested ${route.request().url()}`), route.abort()),
  );
  return faults;
}

/** A new browser profile at the console, signed in if there is a key. Other options go to Playwright's context. */
export async function openConsole(server, key, { path = '/console', refusals = [], ...options } = {}) {
  const context = await (
    await (browser ??= launch())
  ).newContext({
    viewport: { width: 1280, height: 800 },
    locale: 'en-GB',
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  /** While a dialog is open, the rest of the page is inert. */
  const scope = () => page.locator('dialog[open], body:not(:has(dialog[open]))');
  const named = (role) => (name) => scope().getByRole(role, { name, exact: true });
  const tab = {
    page,
    faults: await watch(page, new URL(server.publicUrl).origin, refusals),
    button: named('button'),
    link: named('link'),
    field: (label) => scope().getByLabel(label, { exact: true }).and(page.locator('input, select, textarea')),
    choose: (label) =>
      scope()
        .getByLabel(new RegExp(`^\\s*${label}`))
        .and(page.locator('[type=radio], [type=checkbox]'))
        .click(),
    sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    go: (fragment) => page.evaluate((to) => void (globalThis.location.hash = to), fragment),
    /** Waits until nothing is loading. */
    settled: () => page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' }),
    /** Waits until a column of a table or a list, by default its names, holds these texts. */
    lists: (name, texts, column = '.name') =>
      within(PATIENCE_MS, async () =>
        assert.deepEqual(
          [...(await named('table')(name).or(named('list')(name)).locator(column).allTextContents())],
          texts,
        ),
      ),
    /** Presses a button, and then the one that confirms in its dialog. */
    async confirm(opener, confirmation = opener) {
      await tab.button(opener).click();
      await page.getByRole('dialog').getByRole('button', { name: confirmation, exact: true }).click();
    },
    /** Reads the secrets in a dialog through their copy buttons, and closes it. */
    async copySecrets(...labels) {
      const copied = [];
      for (const label of labels) {
        await named('group')(label).getByRole('button').click();
        await named('group')(label).getByText('Copied').waitFor();
        copied.push(await page.evaluate(() => navigator.clipboard.readText()));
      }
      await tab.button('Done').click();
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      return copied;
    },
    async signIn(pasted) {
      await tab.field('API key').fill(pasted);
      await page.keyboard.press('Enter');
    },
  };
  tabs.push(tab);
  await page.goto(server.publicUrl + path);
  if (key) {
    await tab.signIn(key);
    await tab.button('Sign out').waitFor();
  }
  return tab;
}
