import type { Command } from 'commander';
import type { Fleetcard } from '#client';
import { assertNotRedirected, signIn, valueIn } from '../connect.js';
import { variables } from '../environment.js';
import { usageError } from '../failure.js';
import { isUrl } from '../files/text.js';
import { canAsk, confirm } from '../terminal/confirm.js';
import { note, show } from '../terminal/output.js';
import {
  adjustmentLines,
  agentLines,
  cardUrlOf,
  changeLines,
  outcomeLines,
  type Published,
  signatureText,
  waitingLines,
} from './agent-lines.js';
import { type SettingOptions, settingsOf, visibilityOption, withSettingOptions } from './agent-settings.js';
import { command, dryRunOption, limitOption, yesOption } from './define.js';
import { showPaged } from './paged.js';

interface PutOptions extends SettingOptions {
  dryRun?: boolean;
  sourceHeader?: string;
}

const HEADER_VALUE = 'FLEETCARD_SOURCE_HEADER_VALUE';

async function sourceHeaderOf(name?: string) {
  if (name === undefined) return {};
  if (name === 'none') return { sourceHeader: null };
  const value = valueIn(await variables(), HEADER_VALUE);
  if (!value || name.includes(':'))
    throw usageError(`Give --source-header only the header's name, and put its value in ${HEADER_VALUE}.`);
  await assertNotRedirected(HEADER_VALUE);
  return { sourceHeader: { name, value } };
}

/** The options win over the file's settings. */
export async function publicationOf(source: string, options: PutOptions = {}): Promise<string> {
  const { bodyOf, readAgentFile } = await import('../files/agent-file.js');
  const file = isUrl(source) ? { name: source, settings: { sourceUrl: source } } : await readAgentFile(source);
  return bodyOf({
    ...file,
    settings: { ...file.settings, ...settingsOf(options), ...(await sourceHeaderOf(options.sourceHeader)) },
  });
}

async function put(slug: string, source: string, options: PutOptions): Promise<void> {
  const client = await signIn();
  const body = await publicationOf(source, options);
  const dryRun = options.dryRun ? 'true' : undefined;
  const { data, status } = await client.send('PUT /v1/admin/agents/{slug}', { slug, dryRun, body });
  const { a2aVisibility, publisherSignature } = data;
  await show(data, () => {
    const isLive = !dryRun && !data.approval;
    if (isLive && a2aVisibility === 'internal')
      note(
        `Only admins and publishers see an internal agent. To list it: fleetcard agents set ${slug} --visibility tenant`,
      );
    return [
      ...outcomeLines(dryRun ? 'Would publish' : status === 201 ? 'Created' : 'Published', data),
      ...(isLive && a2aVisibility !== 'internal' ? [cardUrlOf(client, slug)] : []),
      ...(publisherSignature.status === 'unsigned'
        ? []
        : [`The publisher's signature is ${signatureText(publisherSignature)}`]),
      ...adjustmentLines(data.adjustments),
      ...changeLines(data.changes ?? []),
    ];
  });
}

/** Gives the approval that the deletion waits for, if it does. */
export async function deleteAgent(client: Fleetcard, slug: string): Promise<Published['approval']> {
  const { status, text } = await client.send('DELETE /v1/admin/agents/{slug}', { slug });
  return status === 202 ? (JSON.parse(text) as Published).approval : undefined;
}

export function agentCommands(agents: Command): void {
  withSettingOptions(
    command(
      agents,
      'put <slug> <file|url|->',
      'Publish a JSON or YAML card, or import one that the server keeps current',
      'fleetcard agents put invoice-checker card.json --visibility external',
      'fleetcard agents put planner https://agents.example.com/planner --dry-run',
    ),
  )
    .option('--source-header <name>', `a header for a protected URL, with its value in ${HEADER_VALUE}; or none`)
    .addOption(dryRunOption())
    .action(put);

  command(agents, 'list', "List your tenant's agents, hidden ones too", 'fleetcard agents list --visibility external')
    .addOption(visibilityOption('only those with this visibility'))
    .option('--search <text>', 'only those whose slug, name or description contains this')
    .option('--unreachable', 'only imported agents whose source is failing')
    .addOption(limitOption())
    .action(async (options: SettingOptions & { search?: string; unreachable?: boolean; limit?: number }) => {
      const client = await signIn();
      const query = {
        q: options.search,
        a2aVisibility: options.visibility,
        reachable: options.unreachable ? ('false' as const) : undefined,
      };
      await showPaged(
        (limit) => client.each('GET /v1/admin/agents', { ...query, limit }),
        options,
        {
          SLUG: (a) => a.slug,
          REVISION: (a) => a.revision,
          VISIBILITY: (a) => a.a2aVisibility,
          'PUBLIC CARD': (a) => a.publicCard,
          SOURCE: (a) => (a.reachable === undefined ? undefined : a.reachable ? 'ok' : 'failing'),
          NAME: (a) => a.name,
        },
        JSON.stringify(query) === '{}'
          ? 'There are no agents. Publish one: fleetcard agents put SLUG FILE'
          : 'No agent matches.',
      );
    });

  command(
    agents,
    'show <slug>',
    'Show an agent: its settings, source and adjustments',
    'fleetcard agents show invoice-checker',
  ).action(async (slug: string) => {
    const client = await signIn();
    const agent = await client.call('GET /v1/admin/agents/{slug}', { slug });
    await show(agent, () => agentLines(client, agent));
  });

  withSettingOptions(
    command(
      agents,
      'set <slug>',
      "Change an agent's settings",
      'fleetcard agents set invoice-checker --visibility external --public-card redacted',
    ),
  ).action(async (slug: string, options: SettingOptions) => {
    const body = settingsOf(options);
    if (Object.keys(body).length === 0) throw usageError('Give a setting to change, such as --visibility tenant.');
    const agent = await (await signIn()).call('PATCH /v1/admin/agents/{slug}', { slug, body });
    await show(agent, () => outcomeLines('Set', agent));
  });

  command(agents, 'delete <slug>', 'Delete an agent and its revisions', 'fleetcard agents delete invoice-checker')
    .addOption(yesOption())
    .action(async (slug: string, options: { yes?: boolean }) => {
      if (canAsk()) await confirm(`This erases ${slug} and all its revisions.`, options);
      const approval = await deleteAgent(await signIn(), slug);
      await show({ slug, status: approval ? 'held' : 'deleted', approval }, () =>
        approval ? waitingLines(slug, approval) : [`Deleted ${slug}.`],
      );
    });
}
