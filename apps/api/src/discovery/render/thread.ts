// The entry point of the rendering thread.
import { constants, getPriority, setPriority } from 'node:os';
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { render, type Task } from './tasks.js';

// Reads come first when cores are short. Only Linux gives a thread a priority of its own.
if (process.platform === 'linux') setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

export default async function renderAndHandOver(task: Task): Promise<unknown> {
  const encoded = await render(task);
  const buffers = [encoded.body, encoded.gzipped].flatMap((bytes) => bytes?.buffer ?? []);
  return move({ [transferableSymbol]: buffers, [valueSymbol]: encoded });
}
