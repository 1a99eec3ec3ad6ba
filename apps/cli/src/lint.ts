import { isFolder, noCardsIn, scan } from './files/folder.js';
import { EXIT, type Fault, faultOf, findingLines, linesAbout } from './failure.js';
import { bodyOf, readAgentFile } from './files/agent-file.js';
import { checkOffline, type Reading } from './files/check.js';
import { nameOf } from './files/text.js';
import { counted, note, show } from './terminal/output.js';

type Result = { file: string; ok: boolean; error?: Fault } & Reading;

async function lintFile(path: string, strict: boolean): Promise<Result> {
  const file = nameOf(path);
  try {
    const read = await readAgentFile(path);
    bodyOf(read);
    const reading = await checkOffline(read);
    return { file, ok: !strict || reading.adjustments.length === 0, ...reading };
  } catch (error) {
    return { file, ok: false, adjustments: [], error: faultOf(error) };
  }
}

function linesOf({ file, ok, card, adjustments, error }: Result): string[] {
  if (error) return linesAbout(file, error);
  if (!card) return [`${file}: ok. The card at its sourceUrl was not fetched.`];
  const verdict = adjustments.length
    ? `${ok ? 'ok, with' : 'needs'} ${counted(adjustments.length, 'adjustment')}`
    : 'ok';
  return [`${file}: ${verdict}`, ...findingLines(adjustments)];
}

/** A folder stands for its cards, since Windows shells do not expand `*`. */
function filesAt(path: string): string[] {
  if (!isFolder(path)) return [path];
  const { cards, below } = scan(path, false);
  if (below.length > 0) note(`Not checked: ${counted(below.length, 'card')} in subfolders of ${path}. Name those too.`);
  if (cards.length === 0) throw noCardsIn(path);
  return cards.map(({ file }) => file);
}

export async function lint(paths: string[], { strict = false }: { strict?: boolean }): Promise<void> {
  const files = paths.flatMap(filesAt);
  const results: Result[] = [];
  for (const file of files) results.push(await lintFile(file, strict));
  const failed = results.filter(({ ok }) => !ok).length;
  if (failed > 0) process.exitCode = EXIT.failed;
  await show({ ok: failed === 0, files: results }, () => [
    ...results.flatMap(linesOf),
    ...(files.length > 1 ? [`${files.length - failed} ok, ${failed} failed.`] : []),
  ]);
}
