// How long the console keeps a person waiting, in Chromium, for a tenant of 10,000 agents on the embedded database.
import { chromium } from 'playwright-core';
import { onCleanUp } from '../test/support/processes.js';
import { emptyEmbeddedStore, startServer } from '../test/support/product.js';
import { createTenant } from '../test/support/tenants.js';
import { median } from './load.js';
import { table } from './report.js';
import { BIG_TENANT_AGENTS, storeAgents } from './seed.js';

const ROUNDS = 7;

async function timeRound(browser, url, key, times) {
  const page = await browser.newPage();
  const search = (text) => page.getByLabel('Search').fill(text);
  async function time(name, act, shown) {
    const start = performance.now();
    await act();
    await page.waitForFunction((text) => globalThis.document.body.textContent.includes(text), shown);
    (times[name] ??= []).push(performance.now() - start);
  }
  await time('Open the sign-in page, uncached', () => page.goto(`${url}/console`), 'API key');
  await page.getByLabel('API key').fill(key);
  await time('Sign in, to the first list', () => page.keyboard.press('Enter'), 'agent-100');
  await time('Search, for the last agent', () => search('agent-9999'), 'agent-9999');
  await time('Search, for nothing', () => search('absent'), 'No agents match');
  await page.close();
}

export async function inBrowser() {
  const empty = await startServer(emptyEmbeddedStore());
  const tenant = await createTenant(empty);
  await empty.child.stop();
  await storeAgents(empty.env, [{ id: tenant.id, size: BIG_TENANT_AGENTS, firstCard: 0 }]);
  const { url, child } = await startServer(empty.env);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
  onCleanUp(() => browser.close());

  const times = {};
  for (let round = 0; round < ROUNDS; round++) await timeRound(browser, url, tenant.adminKey, times);
  const row = table('The console with 10,000 agents, in ms', ['Step', 'Median', 'Slowest']);
  for (const [name, each] of Object.entries(times)) row(name, median(each), Math.max(...each));
  await browser.close();
  await child.stop();
}
