import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import type { Load } from '../data/use-load.js';
import type { Pages } from '../data/use-pages.js';
import { Empty, Loaded } from './notices.js';

interface Props<Row> {
  label: string;
  rows: Load<Row[]> | Pages<Row>;
  keyOf: (row: Row) => string | number;
  /** By their headings. */
  columns: Record<string, (row: Row) => ComponentChildren>;
  actions?: (row: Row) => ComponentChildren;
  empty?: ComponentChildren;
}

export function Pager({ label, pages: { number, previous, next } }: { label: string; pages: Pages<unknown> }) {
  if (!previous && !next) return null;
  // A disabled button would lose the keyboard's focus on the last page.
  return (
    <nav class="pager" aria-label={`Pages of ${label}`}>
      <button aria-disabled={!previous} onClick={previous}>
        Previous
      </button>
      <span class="muted" aria-live="polite">
        Page {number}
      </span>
      <button aria-disabled={!next} onClick={next}>
        Next
      </button>
    </nav>
  );
}

/** On a narrow screen each row becomes a block, whose cells carry their own headings. */
export function Table<Row>({ label, rows, keyOf, columns, actions, empty }: Props<Row>) {
  // What an empty list says depends on its filters, so it must not change before the rows do.
  const whenEmpty = useRef(empty);
  if (!rows.loading) whenEmpty.current = empty;

  const draw = (data: Row[]) => (
    <div class="table">
      <table aria-label={label} aria-busy={rows.loading}>
        <thead>
          <tr>
            {Object.keys(columns).map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
            {actions && (
              <th>
                <span class="unseen">Actions</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {data.map((row) => (
            <tr key={keyOf(row)}>
              {Object.entries(columns).map(([heading, cell]) => (
                <td key={heading} data-heading={heading}>
                  <div>{cell(row)}</div>
                </td>
              ))}
              {actions && (
                <td>
                  <div class="actions">{actions(row)}</div>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
  return (
    <>
      <Loaded load={rows}>{(data) => (data.length ? draw(data) : whenEmpty.current)}</Loaded>
      {'number' in rows && <Pager label={label} pages={rows} />}
    </>
  );
}

export const NothingMatches = ({ noun, clear }: { noun: string; clear: () => void }) => (
  <Empty title={`No ${noun} match`} action={<button onClick={clear}>Clear filters</button>}>
    Try fewer or wider filters.
  </Empty>
);
