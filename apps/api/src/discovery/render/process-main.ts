// The entry point of the rendering process. It ends when the server disconnects or dies.
import { constants, getPriority, setPriority } from 'node:os';
import { type Order, type Outcome, packResult, unpackTask } from './process-messages.js';
import { render } from './tasks.js';

const TIDY_FROM_BYTES = 20 * 2 ** 20;

// Reads come first when cores are short.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

// A terminal or a service manager signals the whole group, and the server still has requests to finish.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);

async function fulfil({ id, task }: Order): Promise<void> {
  let outcome: Outcome;
  try {
    outcome = { id, result: packResult(await render(unpackTask(task))) };
  } catch (error) {
    outcome = { id, error: error instanceof Error ? error : new Error(String(error)) };
  }
  // V8 would let several huge answers' buffers pile up before it freed any.
  process.send?.(outcome, () => process.memoryUsage().arrayBuffers > TIDY_FROM_BYTES && gc?.());
}

process.on('message', (order: Order) => void fulfil(order));
