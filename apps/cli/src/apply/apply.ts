import { signIn } from '../connect.js';
import { Failure } from '../failure.js';
import { counted, note } from '../terminal/output.js';
import { withProgress } from '../terminal/progress.js';
import { type Folder, noCardsIn, scan, slugMeantBy } from '../files/folder.js';
import { report } from './report.js';
import { abandoned, plan, type Planned, type Step, stepMaker } from './steps.js';

export interface ApplyOptions {
  dryRun?: boolean;
  prune?: boolean;
  recursive?: boolean;
}

const some = (files: string[]): string =>
  files.slice(0, 3).join(', ') + (files.length > 3 ? ` and ${files.length - 3} more` : '');

function checkFolder(dir: string, { cards, below, links, others }: Folder, prune: boolean): void {
  if (others.length > 0) note(`Passed over, as not .json, .yaml or .yml: ${some(others)}`);
  const unread = (advice: string) => {
    if (prune) throw new Failure('unsafe_prune', `${advice}, or move them away: --prune would delete their agents.`);
    note(`${advice}.`);
  };
  if (below.length > 0) unread(`Subfolders hold ${some(below)}. Pass --recursive to apply those too`);
  if (links.length > 0) unread(`Links to folders are not followed: ${some(links)}. Link to the files instead`);
  if (cards.length === 0) throw noCardsIn(dir, prune ? ' Pruning would delete every agent, so nothing was done.' : '');

  const fileOf = new Map<string, string>();
  for (const { file, slug } of cards) {
    const first = fileOf.get(slug);
    if (first)
      throw new Failure('duplicate_slug', `${first} and ${file} both have the slug ${slug}. Rename or remove one.`);
    fileOf.set(slug, file);
  }
}

/** Notepad adds `.txt` to a name, and Explorer hides it. */
function checkStrays(strays: string[], { others }: Folder): void {
  const misnamed = others.filter((file) => strays.includes(slugMeantBy(file) ?? ''));
  if (misnamed.length > 0)
    throw new Failure(
      'unsafe_prune',
      `--prune would delete the agent of ${some(misnamed)}. End the name in .json, .yaml or .yml, or move the file away.`,
    );
}

const anyFailed = (steps: Step[]): boolean => steps.some(({ error }) => error);

/** Checks every file, then publishes those that differ, and only then deletes. */
export async function apply(
  dir: string,
  { dryRun = false, prune = false, recursive = false }: ApplyOptions,
): Promise<void> {
  const folder = scan(dir, recursive);
  checkFolder(dir, folder, prune);
  const client = await signIn();
  const live = new Map((await client.all('GET /v1/admin/agents')).map((agent) => [agent.slug, agent]));

  const plans = await withProgress('Checking', folder.cards, ({ file, slug }) =>
    plan(client, file, slug, live.get(slug)),
  );
  const steps = plans.map(({ step }) => step);
  if (anyFailed(steps)) return report(plans.map(abandoned), dryRun, 'Nothing was changed.');

  const wanted = new Set(steps.map(({ slug }) => slug));
  const strays = [...live.keys()].filter((slug) => !wanted.has(slug));
  if (prune) checkStrays(strays, folder);
  const deletions = prune ? strays.map((slug): Planned => ({ step: { slug, status: 'deleted' } })) : [];
  if (!prune && strays.length > 0)
    note(`Kept ${counted(strays.length, 'agent')} without a file, which --prune would delete: ${some(strays)}`);
  if (dryRun) return report([...steps, ...deletions.map(({ step }) => step)], true, 'Nothing was changed.');

  const make = stepMaker(client);
  const published = await withProgress('Publishing', plans, async (each) => (each.body ? make(each) : each.step));
  if (anyFailed(published))
    return report([...published, ...deletions.map(abandoned)], false, prune ? 'Nothing was deleted.' : '');
  await report([...published, ...(await withProgress('Deleting', deletions, make))], false);
}
