import { type Command, Option } from 'commander';
import type { Output } from '#client';
import { signIn } from '../connect.js';
import { jsonLines, note, show } from '../terminal/output.js';
import { table } from '../terminal/table.js';
import { type SettingOptions, settingsOf, withSettingOptions } from './agent-settings.js';
import { publicationOf } from './agents.js';
import { command } from './define.js';

const AUDIENCES = ['tenant', 'partner', 'anonymous'] as const;

type Audience = (typeof AUDIENCES)[number];
type View = Output<'POST /v1/admin/agents/{slug}/preview'>[Audience];

const skillsIn = ({ card, summary }: View): string[] | undefined =>
  (card?.skills as { id: string }[] | undefined)?.map(({ id }) => id) ?? summary?.skills;

async function preview(
  slug: string,
  file: string | undefined,
  options: SettingOptions & { as?: Audience },
): Promise<void> {
  const client = await signIn();
  const body = file === undefined ? settingsOf(options) : await publicationOf(file, options);
  const views = await client.call('POST /v1/admin/agents/{slug}/preview', { slug, body });
  if (options.as) {
    const view = views[options.as];
    return show(view, () => jsonLines(view));
  }
  await show(views, () => {
    if (!views.keylessEnabled) note('Keyless discovery is off on this server, so anonymous callers get no card.');
    return table([...AUDIENCES], {
      AUDIENCE: (each) => each,
      LISTED: (each) => Boolean(views[each].summary),
      CARD: (each) => (views[each].card ? views[each].disclosure : 'none'),
      SKILLS: (each) => skillsIn(views[each]),
    });
  });
}

export function previewCommand(agents: Command): void {
  withSettingOptions(
    command(
      agents,
      'preview <slug> [file|-]',
      'Show what each audience would get, and change nothing',
      'fleetcard agents preview invoice-checker --visibility external --public-card redacted',
      'fleetcard agents preview invoice-checker card.json --as anonymous',
    ),
  )
    .addOption(
      new Option('--as <audience>', "print this audience's list entry and card; a partner is another tenant").choices(
        AUDIENCES,
      ),
    )
    .action(preview);
}
