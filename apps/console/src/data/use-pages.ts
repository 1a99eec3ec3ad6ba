import { useState } from 'preact/hooks';
import type { Input, Item, ListRoute } from '#client';
import { useSession } from '../shell/session.js';
import { type Load, useLoad } from './use-load.js';

export interface Pages<T> extends Load<T[]> {
  number: number;
  previous?: () => void;
  next?: () => void;
}

/** One page of a list at a time, so that a list of any length costs the same. New filters start at the first page. */
export function usePages<R extends ListRoute>(
  route: R,
  filters: Input<R>,
  { limit = 50, delayMs = 0 } = {},
): Pages<Item<R>> {
  const { api } = useSession();
  const asked = JSON.stringify(filters);
  const [trail, setTrail] = useState({ asked, cursors: [] as string[] });
  if (trail.asked !== asked) setTrail({ asked, cursors: [] });
  const cursors = trail.asked === asked ? trail.cursors : [];
  const cursor = cursors.at(-1);

  const { data, ...load } = useLoad(
    (signal): Promise<{ nextCursor?: string }> => api.call<ListRoute>(route, { ...filters, limit, cursor, signal }),
    [asked, cursor],
    cursor ? 0 : delayMs,
  );
  const items = data && (Object.values<unknown>(data).find(Array.isArray) as Item<R>[]);
  // The last row of a later page was deleted.
  if (cursor && !load.loading && items?.length === 0) setTrail({ asked, cursors: cursors.slice(0, -1) });
  const turnTo = (to: string[]) => () => {
    if (!load.loading) setTrail({ asked, cursors: to });
  };
  return {
    ...load,
    data: items,
    number: cursors.length + 1,
    previous: cursor ? turnTo(cursors.slice(0, -1)) : undefined,
    next: data?.nextCursor ? turnTo([...cursors, data.nextCursor]) : undefined,
  };
}
