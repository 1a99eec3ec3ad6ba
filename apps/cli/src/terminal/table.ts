import { harmless, note, show } from './output.js';

type Cell = string | number | boolean | string[] | null | undefined;
export type Columns<T> = Record<string, (row: T) => Cell>;
type Measure = (text: string) => number;

/** Wider than any id or slug, so that only free text is ever cut. */
const WIDEST_COLUMN = 64;
const NARROWEST_LAST_COLUMN = 16;
/** Splitting text into graphemes takes quadratic time, so a long cell is first cut to more than any column holds. */
const MEASURED_LENGTH = 1000;
const GAP = '  ';

function cellText(cell: Cell): string {
  if (typeof cell === 'boolean') return cell ? 'yes' : 'no';
  const text = Array.isArray(cell) ? cell.join(', ') : String(cell ?? '');
  return harmless(text.replace(/[\t\r\n]+/g, ' ').replace(/^(\d{4}-\d\d-\d\dT[\d:]{8})\.\d+Z$/, '$1Z')) || '-';
}

/** Unicode's width tables take longer to load than the rest of a command, and ASCII does not need them. */
async function measureFor(rows: string[][]): Promise<Measure> {
  if (rows.every((row) => row.every((text) => /^[ -~]*$/.test(text)))) return (text) => text.length;
  return (await import('string-width')).default;
}

const headOf = (text = ''): string =>
  text.length > MEASURED_LENGTH ? `${text.slice(0, MEASURED_LENGTH).toWellFormed()}…` : text;

function clipped(whole: string, width: number, measure: Measure): string {
  if (width === Infinity) return whole;
  const text = headOf(whole);
  if (measure(text) <= width) return text;
  let kept = '';
  let used = 0;
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if ((used += measure(segment)) >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** The last column is whole when piped, and is cut to fit on a terminal. Rows that would still wrap become blocks. */
export async function table<T>(items: T[], columns: Columns<T>): Promise<string[]> {
  const headings = Object.keys(columns);
  const cells = items.map((item) => Object.values(columns).map((of) => cellText(of(item))));
  const rows = [headings, ...cells];
  const measure = await measureFor(rows);
  const widths = headings
    .map((_, column) => rows.reduce((widest, row) => Math.max(widest, measure(headOf(row[column]))), 0))
    .map((width) => Math.min(width, WIDEST_COLUMN));
  const needed = Math.min(widths.pop() ?? 0, NARROWEST_LAST_COLUMN);
  const { isTTY, columns: screen } = process.stdout;
  const room = isTTY && screen ? widths.reduce((left, width) => left - width - GAP.length, screen) : Infinity;
  if (room < needed) {
    const blockOf = (row: string[]) =>
      details(Object.fromEntries(headings.map((name, at) => [name, clipped(row[at] ?? '', WIDEST_COLUMN, measure)])));
    return cells.flatMap((row) => ['', ...blockOf(row)]).slice(1);
  }
  const fitted = (text: string, column: number) => {
    const width = widths[column];
    const cell = clipped(text, width ?? room, measure);
    return width === undefined ? cell : cell + ' '.repeat(Math.max(0, width - measure(cell)));
  };
  return rows.map((row) => row.map(fitted).join(GAP));
}

/** `whenEmpty` says what to do next. */
export function showList<T>(items: T[], columns: Columns<T>, whenEmpty: string): Promise<void> {
  return show(items, () => {
    if (items.length > 0) return table(items, columns);
    note(whenEmpty);
    return [];
  });
}

/** One labelled value a line. An undefined one is left out. */
export function details(values: Record<string, Cell>): string[] {
  const entries = Object.entries(values).filter(([, value]) => value !== undefined);
  const width = Math.max(...entries.map(([label]) => label.length));
  return entries.map(([label, value]) => label.padEnd(width) + GAP + cellText(value));
}
