import { changeLines, exposureText, indented, waitingLines } from '../commands/agent-lines.js';
import { exitCodeOf, linesAbout } from '../failure.js';
import { counted, show } from '../terminal/output.js';
import type { Step } from './steps.js';

const STATUSES = ['created', 'updated', 'unchanged', 'held', 'deleted', 'failed', 'skipped'] satisfies Step['status'][];

function linesOf(
  { slug, file, status, exposure, changes = [], adjustments = [], approval, needsApproval, error }: Step,
  dryRun: boolean,
): string[] {
  if (error) return linesAbout(file ?? slug, error);
  if (approval) return waitingLines(slug, approval);
  if (status === 'unchanged' || status === 'skipped') return [];
  const remarks = [
    ...(exposure ? [exposureText(exposure)] : []),
    ...(changes.some(({ breaking }) => breaking) ? ['breaking'] : []),
    ...(adjustments.length ? [counted(adjustments.length, 'adjustment')] : []),
    ...(dryRun && needsApproval ? ['needs approval'] : []),
  ];
  const heading = `${dryRun ? `would ${status.slice(0, -1)}` : status} ${slug}${remarks.length ? ` (${remarks.join(', ')})` : ''}`;
  return [heading, ...(dryRun ? indented(changeLines(changes)) : [])];
}

export async function report(agents: Step[], dryRun: boolean, outcome = ''): Promise<void> {
  const counts = Object.fromEntries(
    STATUSES.map((each) => [each, agents.filter(({ status }) => status === each).length]),
  );
  const exitCode = agents.reduce((worst, { error }) => Math.max(worst, error ? exitCodeOf(error) : 0), 0);
  if (exitCode) process.exitCode = exitCode;
  const totals = STATUSES.filter((status) => counts[status]).map((status) => `${counts[status] ?? 0} ${status}`);
  await show({ ok: !exitCode, dryRun, counts, agents }, () => [
    ...agents.flatMap((step) => linesOf(step, dryRun)),
    `${dryRun ? 'Dry run: ' : ''}${totals.join(', ')}. ${outcome}`.trim(),
  ]);
}
