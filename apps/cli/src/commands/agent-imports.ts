import type { Command } from 'commander';
import type { Item } from '#client';
import { signIn } from '../connect.js';
import { EXIT, Failure } from '../failure.js';
import { note, show } from '../terminal/output.js';
import { table } from '../terminal/table.js';
import { outcomeLines, waitingLines } from './agent-lines.js';
import { publicCardOption, type SettingOptions, settingsOf, visibilityOption } from './agent-settings.js';
import { command, dryRunOption } from './define.js';

type Entry = Item<'POST /v1/admin/catalogs/import'>;

async function importCatalog(
  url: string,
  options: SettingOptions & { slugPrefix?: string; dryRun?: boolean },
): Promise<void> {
  const client = await signIn();
  const { slugPrefix, dryRun = false } = options;
  const results: Entry[] = [];
  let cursor: string | undefined;
  do {
    const body = { url, slugPrefix, cursor, ...settingsOf(options) };
    const page = await client.call('POST /v1/admin/catalogs/import', { dryRun: dryRun ? 'true' : undefined, body });
    results.push(...page.results);
    cursor = page.nextCursor;
    if (cursor) note(`${results.length} of ${page.total} entries…`);
  } while (cursor);

  const ok = !results.some(({ status }) => status === 'failed' || status === 'conflict');
  if (!ok) process.exitCode = EXIT.failed;
  await show({ ok, dryRun, results }, async () => [
    ...(await table(results, {
      STATUS: (e) => e.status,
      SLUG: (e) => e.slug,
      SOURCE: (e) => e.sourceUrl ?? e.identifier,
    })),
    ...results.flatMap(({ slug, identifier, reason }) => (reason ? `${slug ?? identifier ?? url}: ${reason}` : [])),
    ...(dryRun ? ['Dry run: nothing was changed.'] : []),
  ]);
}

export function importCommands(agents: Command): void {
  command(agents, 'refresh <slug>', 'Fetch an imported card again now', 'fleetcard agents refresh planner').action(
    async (slug: string) => {
      const agent = await (await signIn()).call('POST /v1/admin/agents/{slug}/refresh', { slug });
      if (agent.source?.error)
        throw new Failure(
          'source_unusable',
          `Revision ${agent.revision} stays, since the source failed: ${agent.source.error}`,
        );
      await show(agent, () => [
        ...outcomeLines('Refreshed', agent),
        ...agent.approvals.flatMap((each) => waitingLines(slug, each)),
      ]);
    },
  );

  command(
    agents,
    'import <url>',
    "Import the agents of another site's catalog",
    'fleetcard agents import https://partner.example --slug-prefix partner- --dry-run',
  )
    .option('--slug-prefix <text>', 'put this before each slug')
    .addOption(visibilityOption())
    .addOption(publicCardOption())
    .addOption(dryRunOption())
    .action(importCatalog);
}
