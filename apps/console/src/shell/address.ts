import { Store, useStore } from '../data/store.js';

/** The console's own path and query are in the fragment, so the server has one page to serve. */
function read() {
  const [path = '', query] = location.hash.replace(/^#\/?/, '').split('?');
  return { segments: path.split('/').filter(Boolean), query: new URLSearchParams(query) };
}

const address = new Store(read());
addEventListener('hashchange', () => address.set(read()));

export const useAddress = () => useStore(address);

export function goTo(fragment: string): void {
  location.hash = fragment;
}

export function replaceAddress(fragment: string): void {
  history.replaceState(null, '', fragment);
  address.set(read());
}

/** A screen's filters. They are in the address, so they outlast a reload and a step back, but add no steps of their own. */
export function useFilters<Filters extends Record<string, string | undefined>>() {
  const { segments, query } = useAddress();
  const filters = Object.fromEntries(query) as Partial<Filters>;
  function setFilters(changed: Partial<Record<keyof Filters, string>> | null): void {
    const kept = Object.entries({ ...(changed && filters), ...changed }).filter(([, value]) => value);
    const search = new URLSearchParams(kept as [string, string][]).toString();
    replaceAddress(`#/${segments.join('/')}${search && `?${search}`}`);
  }
  return [filters, setFilters] as const;
}
