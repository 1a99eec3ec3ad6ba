// ARD's query model: filters and facets over the terms of an entry.
import type { Static } from '@sinclair/typebox';
import { invalidField } from '../../platform/errors/problem.js';
import { Entry } from '../entry.js';
import type { Facet, FacetRequest } from './ard.dto.js';

export type EntryTest = (entry: Entry) => boolean;
type Term = (entry: Entry) => string | string[] | undefined;

export const publisherOf = ({ identifier }: Entry): string | undefined => identifier.split(':')[2];

const OWN_TERMS = Object.keys(Entry.properties).filter((name) => name !== 'metadata') as Exclude<
  keyof Entry,
  'metadata'
>[];
const TERMS = new Map<string, Term>([
  ...OWN_TERMS.map((name): [string, Term] => [name, (entry) => entry[name]]),
  ['publisher', publisherOf],
  ['metadata.slug', ({ metadata }) => metadata?.slug],
  ['metadata.createdAt', ({ metadata }) => metadata?.createdAt],
]);

/** Terms that other registries' entries may carry. A federated query may name them, and finds nothing here. */
const FOREIGN_TERM = /^(trustManifest|metadata|data)\.|:/;

const asList = (value: string | string[] = []): string[] => (typeof value === 'string' ? [value] : value);

function valuesAt(name: string, path: string): (entry: Entry) => string[] {
  const term = TERMS.get(name);
  if (term) return (entry) => asList(term(entry));
  if (FOREIGN_TERM.test(name)) return () => [];
  const message = `"${name.slice(0, 100)}" is not a term. Use: ${[...TERMS.keys()].join(', ')}.`;
  throw invalidField(path, message);
}

/** Any value of a key, and every key. */
export function filterTest(filter: Record<string, unknown> = {}): EntryTest {
  const tests = Object.entries(filter).map(([name, given]): EntryTest => {
    const valuesOf = valuesAt(name, 'query.filter');
    const wanted = new Set([given].flat().map(String));
    return (entry) => valuesOf(entry).some((value) => wanted.has(value));
  });
  return (entry) => tests.every((test) => test(entry));
}

export function facetCounter({ field, limit = 20, minCount = 1 }: FacetRequest) {
  const valuesOf = valuesAt(field, 'resultType.facets');
  return (entries: Entry[]): Static<typeof Facet> => {
    const counts = new Map<string, number>();
    for (const entry of entries)
      for (const value of new Set(valuesOf(entry))) counts.set(value, (counts.get(value) ?? 0) + 1);
    const buckets = [...counts]
      .map(([value, count]) => ({ value, count }))
      .filter(({ count }) => count >= minCount)
      .sort((one, other) => other.count - one.count || (one.value < other.value ? -1 : 1));
    // Entries, not values: one with several of the remaining tags counts once.
    const beyond = new Set(buckets.splice(limit).map(({ value }) => value));
    return {
      buckets,
      otherCount: entries.filter((entry) => valuesOf(entry).some((value) => beyond.has(value))).length,
    };
  };
}
