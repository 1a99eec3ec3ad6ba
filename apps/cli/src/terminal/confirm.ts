import { usageError, Failure } from '../failure.js';
import { harmless } from './output.js';

export const canAsk = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** Asks on a terminal. A script has to pass --yes. */
export async function confirm(consequence: string, { yes }: { yes?: boolean }): Promise<void> {
  if (yes) return;
  if (!canAsk()) throw usageError(`${consequence} Pass --yes to go on.`);
  const { createInterface } = await import('node:readline');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    terminal.once('close', () => resolve('')).question(`${harmless(consequence)} Go on? [y/N] `, resolve);
  });
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new Failure('cancelled', 'Nothing was changed.');
}
