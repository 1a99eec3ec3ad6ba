const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

/** Runs `work` on a few items at a time, with a bar on stderr if that is a terminal. The results keep their order. */
export async function withProgress<T, R>(label: string, items: T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const { default: pLimit } = await import('p-limit');
  const limit = pLimit(8);
  const visible = process.stderr.isTTY && process.env.TERM !== 'dumb';
  let done = 0;
  const draw = () => {
    if (!visible || items.length === 0) return;
    // A line that wraps cannot be drawn over.
    const room = (process.stderr.columns || Infinity) - 1;
    const width = Math.max(0, Math.min(BAR_WIDTH, room - `${label} [] ${items.length}/${items.length}`.length));
    const bar = '#'.repeat(Math.floor((width * done) / items.length)).padEnd(width, '-');
    process.stderr.write(CLEAR_LINE + `${label} [${bar}] ${done}/${items.length}`.slice(0, room));
  };
  draw();
  try {
    return await limit.map(items, async (item) => {
      const result = await work(item);
      done++;
      draw();
      return result;
    });
  } finally {
    limit.clearQueue();
    if (visible) process.stderr.write(CLEAR_LINE);
  }
}
