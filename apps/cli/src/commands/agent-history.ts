import { type Command, Option } from 'commander';
import { signIn } from '../connect.js';
import { EXIT, usageError } from '../failure.js';
import { note, show } from '../terminal/output.js';
import { details, showList } from '../terminal/table.js';
import { type Change, changeLines, outcomeLines } from './agent-lines.js';
import { publicationOf } from './agents.js';
import { command, limitOption, wholeNumber } from './define.js';
import { showPaged } from './paged.js';
import { settingChanges } from './setting-changes.js';

interface DiffOptions {
  from?: number;
  to?: number;
  failOn?: 'change' | 'breaking';
}

async function diff(slug: string, source: string | undefined, { from, to, failOn }: DiffOptions): Promise<void> {
  if (source !== undefined && (from ?? to))
    throw usageError('A file is compared with the live card, so give no --from or --to with it.');
  const client = await signIn();
  let found: { from: number; to: number | string; changes: Change[] };
  if (source === undefined) found = await client.call('GET /v1/admin/agents/{slug}/diff', { slug, from, to });
  else {
    const body = await publicationOf(source);
    const live = await client.call('GET /v1/admin/agents/{slug}', { slug });
    const next = await client.call('PUT /v1/admin/agents/{slug}', { slug, dryRun: 'true', body });
    const changes = [
      ...(next.changes ?? []),
      ...(await settingChanges(client, live, next, JSON.parse(body) as object)),
    ];
    found = { from: live.revision, to: source, changes };
  }
  const { changes } = found;
  const breaking = changes.some((change) => change.breaking);
  if (failOn === 'breaking' ? breaking : failOn && changes.length > 0) process.exitCode = EXIT.failed;
  await show({ ...found, breaking }, () => {
    note(`${changes.length ? 'From' : 'No difference from'} revision ${found.from} to ${found.to}.`);
    return changeLines(changes);
  });
}

async function showApprovals(id?: string): Promise<void> {
  const client = await signIn();
  if (id === undefined)
    return showList(
      await client.all('GET /v1/admin/approvals'),
      { ID: (a) => a.id, SLUG: (a) => a.slug, ASKED: (a) => a.createdAt, REASONS: (a) => a.reasons.join(' ') },
      'No change waits for approval.',
    );
  const approval = await client.call('GET /v1/admin/approvals/{id}', { id });
  const { settings = {}, sourceUrl, changes = [] } = approval;
  await show(approval, () => [
    ...details({
      Agent: approval.slug,
      'Asked by': approval.actor,
      'Asked at': approval.createdAt,
      Reasons: approval.reasons.join(' '),
      Risks: approval.risks.length ? approval.risks.join(' ') : undefined,
      'Deletes the agent': approval.deletesAgent || undefined,
      Settings: Object.keys(settings).length ? JSON.stringify(settings) : undefined,
      Source: sourceUrl,
    }),
    ...changeLines(changes),
  ]);
}

export function historyCommands(agents: Command): void {
  command(
    agents,
    'revisions <slug>',
    "List an agent's revisions, newest first",
    'fleetcard agents revisions invoice-checker',
  )
    .addOption(limitOption())
    .action(async (slug: string, options: { limit?: number }) => {
      const client = await signIn();
      await showPaged(
        (limit) => client.each('GET /v1/admin/agents/{slug}/revisions', { slug, limit }),
        options,
        {
          REVISION: (r) => r.revision,
          PUBLISHED: (r) => r.createdAt,
          BY: (r) => r.actor,
          SIGNATURE: (r) => r.publisherSignature.status,
        },
        'There are no revisions.',
      );
    });

  command(
    agents,
    'diff <slug> [file|url|-]',
    'Compare two revisions, or the live card with a file',
    'fleetcard agents diff invoice-checker --from 1 --to 3',
    'fleetcard agents diff invoice-checker card.json --fail-on breaking',
  )
    .option('--from <revision>', 'by default the one before --to', wholeNumber)
    .option('--to <revision>', 'by default the live one', wholeNumber)
    .addOption(
      new Option('--fail-on <kind>', 'exit with 1 on any change, or on a breaking one').choices(['change', 'breaking']),
    )
    .action(diff);

  command(
    agents,
    'rollback <slug>',
    'Publish an earlier card again, as a new revision',
    'fleetcard agents rollback invoice-checker 2',
  )
    .argument('<revision>', 'the revision whose card to publish', wholeNumber)
    .action(async (slug: string, revision: number) => {
      const agent = await (await signIn()).call('POST /v1/admin/agents/{slug}/rollback', { slug, body: { revision } });
      await show(agent, () => outcomeLines('Rolled back', agent));
    });

  command(
    agents,
    'approvals [id]',
    'List the changes that wait for an admin, or show one',
    'fleetcard agents approvals',
    'fleetcard agents approvals apr_01…',
  ).action(showApprovals);

  command(agents, 'approve <id>', 'Make a change that waits', 'fleetcard agents approve apr_01…').action(
    async (id: string) => {
      const client = await signIn();
      const { slug, deletesAgent } = await client.call('GET /v1/admin/approvals/{id}', { id });
      const agent = await client.call('POST /v1/admin/approvals/{id}/approve', { id });
      await (deletesAgent
        ? show({ slug, status: 'deleted' }, () => [`Approved: deleted ${slug}.`])
        : show(agent, () => outcomeLines('Approved', agent)));
    },
  );

  command(agents, 'reject <id>', 'Discard a change that waits', 'fleetcard agents reject apr_01…').action(
    async (id: string) => {
      await (await signIn()).call('POST /v1/admin/approvals/{id}/reject', { id });
      await show({ id, status: 'rejected' }, () => [`Rejected ${id}.`]);
    },
  );
}
