import { Injectable } from '@nestjs/common';
import { Problem } from '../../platform/errors/problem.js';
import { webUrl } from '../../platform/outbound/url-field.js';
import { Documents, NoDocument } from '../../sources/documents.js';
import { AI_CATALOG_PATH, AI_CATALOG_TYPE, ARD_PATH } from '../entry.js';

const MAX_NESTED_FETCHES = 10;
/** The limit that AI Catalog recommends. */
const MAX_DEPTH = 4;
const MAX_ENTRIES = 10_000;
const MAX_TEXT_LENGTH = 2000;

/** What is usable of another site's entry. */
export interface ForeignEntry {
  identifier?: string;
  type?: string;
  /** Absolute, and http or https. */
  url?: string;
  data?: unknown;
  version?: string;
  updatedAt?: string;
  digest?: string;
  /** Why this nested catalog was not read. */
  unread?: string;
}

interface Walk {
  entries: ForeignEntry[];
  fetched: Set<string>;
  deadline: number;
}

const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' && value && value.length <= MAX_TEXT_LENGTH ? value : undefined;

function entriesOf(catalog: unknown): unknown[] {
  const { entries, specVersion } = Object(catalog) as Record<string, unknown>;
  if (Number.parseInt(textOf(specVersion) ?? '', 10) > 1) throw new NoDocument('its specVersion is later than 1.x');
  if (Array.isArray(entries)) return entries;
  throw new NoDocument('it is JSON, but not a catalog');
}

function readEntry(given: unknown, base: string): ForeignEntry {
  const { identifier, type, mediaType, url, data, version, updatedAt, digest } = Object(given) as Record<
    string,
    unknown
  >;
  const address = textOf(url) && URL.parse(url as string, base)?.href;
  return {
    identifier: textOf(identifier),
    // Drafts of AI Catalog before 0.9 call it mediaType.
    type: textOf(type ?? mediaType)
      ?.split(';')[0]
      ?.trim()
      .toLowerCase(),
    url: webUrl.accepts(address) ? address : undefined,
    data,
    version: textOf(version),
    updatedAt: textOf(updatedAt),
    digest: textOf(digest),
  };
}

function placesToTry(site: URL): string[] {
  if (/\.json$/i.test(site.pathname)) return [site.href];
  const base = site.origin + site.pathname.replace(/\/+$/, '');
  return [base + ARD_PATH, base + AI_CATALOG_PATH, site.href];
}

/** Reads another site's ARD manifest or AI Catalog, with the catalogs nested in it, into one list. */
@Injectable()
export class CatalogReader {
  constructor(private readonly documents: Documents) {}

  /** No nested catalog is asked for after `deadline`. */
  async read(site: string, deadline: number): Promise<{ catalogUrl: string; entries: ForeignEntry[] }> {
    const attempts: string[] = [];
    for (const catalogUrl of placesToTry(new URL(site))) {
      try {
        const walk: Walk = { entries: [], fetched: new Set([catalogUrl]), deadline };
        await this.collect(walk, await this.fetch(catalogUrl), catalogUrl, 1);
        return { catalogUrl, entries: walk.entries };
      } catch (error) {
        if (!(error instanceof NoDocument)) throw error;
        attempts.push(`GET ${catalogUrl}: ${error.message}.`);
        if (!error.hostAnswered) break;
      }
    }
    const errors = attempts.map((message) => ({ path: 'url', message }));
    throw new Problem('source_unusable', `No catalog was found. ${attempts.join(' ')}`, { errors });
  }

  private async fetch(url: string): Promise<unknown[]> {
    const accept = `${AI_CATALOG_TYPE}, application/json`;
    return entriesOf((await this.documents.fetch(new URL(url), undefined, () => ({ accept })))?.value);
  }

  private async collect(walk: Walk, given: unknown[], base: string, depth: number): Promise<void> {
    for (const each of given) {
      if (walk.entries.length >= MAX_ENTRIES)
        throw new Problem('source_unusable', `The catalog has more than ${MAX_ENTRIES} entries.`);
      const entry = readEntry(each, base);
      try {
        if (entry.type !== AI_CATALOG_TYPE) walk.entries.push(entry);
        else await this.collect(walk, await this.open(walk, entry, depth), entry.url ?? base, depth + 1);
      } catch (error) {
        if (!(error instanceof NoDocument)) throw error;
        walk.entries.push({ ...entry, unread: error.message });
      }
    }
  }

  private async open({ fetched, deadline }: Walk, { url, data }: ForeignEntry, depth: number): Promise<unknown[]> {
    if (depth >= MAX_DEPTH) throw new NoDocument(`it is more than ${MAX_DEPTH} catalogs deep`);
    if (url === undefined) return entriesOf(data);
    if (fetched.has(url)) return [];
    if (fetched.size > MAX_NESTED_FETCHES || Date.now() > deadline)
      throw new NoDocument('this import has read as many as it may. Import it by its own address');
    fetched.add(url);
    return this.fetch(url);
  }
}
