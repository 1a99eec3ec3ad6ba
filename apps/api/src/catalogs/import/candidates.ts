// Which of another site's entries to import, and under which slugs.
import { hash } from 'node:crypto';
import { A2A_CARD_TYPE } from '../entry.js';
import type { ForeignEntry } from './catalog-reader.js';
import type { EntryResult } from './import.dto.js';

const MAX_SLUG_LENGTH = 63;
const MARK_LENGTH = 8;

export interface Candidate {
  identifier: string;
  slug: string;
  sourceUrl: string;
  digest?: string;
}

type Importable = ForeignEntry & { identifier: string; url: string };

function objectionTo({ unread, type, identifier, url, data }: ForeignEntry): EntryResult | undefined {
  if (unread) return { status: 'failed', sourceUrl: url, reason: `This nested catalog was not read: ${unread}.` };
  if (type !== A2A_CARD_TYPE) return { status: 'skipped', reason: 'It is not an A2A agent card.' };
  if (!identifier) return { status: 'failed', reason: 'It has no identifier.' };
  if (url) return undefined;
  if (data) return { status: 'skipped', reason: 'Its card is inline, so there is no address to refresh it from.' };
  return { status: 'failed', reason: 'It has no http or https URL.' };
}

const byNumbers = new Intl.Collator('en', { numeric: true });

/** As in Semantic Versioning, a release is later than its pre-releases. Equal versions go by their time. */
function isLater(one: ForeignEntry, other: ForeignEntry): boolean {
  const parts = ({ version = '' }: ForeignEntry) => /^([^-+]*)(-[^+]*)?/.exec(version) ?? [];
  const [[, release = '', pre = ''], [, otherRelease = '', otherPre = '']] = [parts(one), parts(other)];
  const timeOf = ({ updatedAt = '' }: ForeignEntry) => Date.parse(updatedAt) || 0;
  const order =
    byNumbers.compare(release, otherRelease) ||
    Number(!pre) - Number(!otherPre) ||
    byNumbers.compare(pre, otherPre) ||
    timeOf(one) - timeOf(other);
  return order > 0;
}

/** The identifier's last part, unless that only names the protocol. Another Fleetcard puts its tenant's id before the slug. */
const nameOf = (identifier: string): string =>
  (
    identifier
      .replace(/^(urn:air:[^:]+:.+):a2a$/, '$1')
      .split(/[:/]/)
      .findLast(Boolean) ?? ''
  )
    .replace(/^ten_[0-9A-Z]{26}\./, '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9-]+/g, '-')
    .replace(/^-+/, '');

/** One item for each entry, in order: something to import, or why not. */
export function candidatesOf(entries: ForeignEntry[], prefix = ''): (Candidate | EntryResult)[] {
  const latest = new Map<string | undefined, Importable>();
  for (const entry of entries.filter((each): each is Importable => !objectionTo(each))) {
    const rival = latest.get(entry.identifier);
    if (!rival || isLater(entry, rival)) latest.set(entry.identifier, entry);
  }

  const plainSlug = (identifier: string) => (prefix + nameOf(identifier)).slice(0, MAX_SLUG_LENGTH);
  const uses = new Map<string, number>();
  for (const { identifier } of latest.values()) {
    const slug = plainSlug(identifier);
    uses.set(slug, (uses.get(slug) ?? 0) + 1);
  }
  const slugOf = (identifier: string): string => {
    const slug = plainSlug(identifier);
    const mark = hash('sha256', identifier).slice(0, MARK_LENGTH);
    if (slug === prefix) return prefix + mark;
    return uses.get(slug) === 1 ? slug : `${slug.slice(0, MAX_SLUG_LENGTH - MARK_LENGTH - 1)}-${mark}`;
  };

  const urls = new Set<string>();
  return entries.map((entry) => {
    const chosen = latest.get(entry.identifier);
    const skipped = (reason: string): EntryResult => ({ identifier: entry.identifier, status: 'skipped', reason });
    if (entry !== chosen)
      return { ...skipped('Another entry has a later version of it, or the same one.'), ...objectionTo(entry) };
    const { identifier, url, digest } = chosen;
    if (urls.has(url)) return skipped('An earlier entry has the same URL.');
    urls.add(url);
    return { identifier, slug: slugOf(identifier), sourceUrl: url, digest };
  });
}
