import { note } from '../terminal/output.js';
import { type Columns, showList } from '../terminal/table.js';

const LARGEST_PAGE = 1000;

/** Shows up to `limit` items of a paged list, and says if there are more. */
export async function showPaged<T>(
  list: (pageSize: number) => AsyncIterable<T>,
  { limit = Infinity }: { limit?: number },
  columns: Columns<T>,
  whenEmpty: string,
): Promise<void> {
  const items = [];
  for await (const item of list(Math.min(limit + 1, LARGEST_PAGE))) if (items.push(item) > limit) break;
  await showList(items.slice(0, limit), columns, whenEmpty);
  if (items.length > limit) note(`There are more than ${limit}. Raise --limit to see them.`);
}
