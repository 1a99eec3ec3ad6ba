// The `filter` and `orderBy` parameters of ARD's list.
import { isISO8601 } from 'class-validator';
import { invalidField } from '../../platform/errors/problem.js';
import type { Entry } from '../entry.js';
import { type EntryTest, publisherOf } from './terms.js';

type Field = (entry: Entry) => string | undefined;

const CLAUSE = /\s*(\w+)\s*[=>:]\s*(?:'([^']*)'|"([^"]*)"|([^\s'"]+))(?:\s+AND\s+(?=\S)|\s*$)/giy;
const MAX_CLAUSES = 10;

const createdAt: Field = ({ metadata }) => metadata?.createdAt;
const updatedAt: Field = (entry) => entry.updatedAt;
const lowerName = ({ displayName }: Entry): string => displayName.toLowerCase();

const among =
  (field: Field) =>
  (list: string): EntryTest => {
    const wanted = new Set<string | undefined>(list.split(',').map((value) => value.trim()));
    return (entry) => wanted.has(field(entry));
  };

const after =
  (field: Field) =>
  (time: string): EntryTest => {
    // Without a zone, Date.parse would take the server's own.
    const since = Date.parse(/T[\d:.]+$/.test(time) ? `${time}Z` : time);
    if (!isISO8601(time, { strict: true }) || Number.isNaN(since))
      throw invalidField('filter', `"${time}" is not an ISO 8601 time.`);
    return (entry) => Date.parse(field(entry) ?? '') > since;
  };

const FILTERS = new Map<string, (value: string) => EntryTest>([
  ['displayName', (part) => (entry) => lowerName(entry).includes(part.toLowerCase())],
  ['type', among(({ type }) => type)],
  ['publisherId', among(publisherOf)],
  ['createdAfter', after(createdAt)],
  ['updatedAfter', after(updatedAt)],
]);

export function expressionTest(expression = ''): EntryTest {
  const clauses = [...expression.matchAll(CLAUSE)];
  if (clauses.map(([whole]) => whole).join('') !== expression || clauses.length > MAX_CLAUSES)
    throw invalidField('filter', `must be up to ${MAX_CLAUSES} clauses like displayName = 'invoice', joined by AND.`);
  const tests = clauses.map(([, name = '', single, double, bare]) => {
    const testFor = FILTERS.get(name);
    if (!testFor) throw invalidField('filter', `"${name}" is not a field. Use: ${[...FILTERS.keys()].join(', ')}.`);
    return testFor(single ?? double ?? bare ?? '');
  });
  return (entry) => tests.every((test) => test(entry));
}

/** ARD's text and its OpenAPI document spell these differently. */
const ORDERS = new Map<string, Field>([
  ['identifier', ({ identifier }) => identifier],
  ['displayName', lowerName],
  ['name', lowerName],
  ['createdAt', createdAt],
  ['created_at', createdAt],
  ['updatedAt', updatedAt],
  ['updated_at', updatedAt],
]);

/** Ties keep the order that they came in. */
export function sorterFor(orderBy: string | undefined): (entries: Entry[]) => Entry[] {
  if (orderBy === undefined) return (entries) => entries;
  const keys = orderBy.split(',').map((part) => {
    const [, name = '', direction = ''] = /^(\w+)(?:\s+(asc|desc))?$/i.exec(part.trim()) ?? [];
    const field = ORDERS.get(name);
    if (!field)
      throw invalidField('orderBy', `must name ${[...ORDERS.keys()].join(', ')}, each with ASC, DESC or neither.`);
    return { field, sign: direction.toLowerCase() === 'desc' ? -1 : 1 };
  });
  const compare = (one: string[], other: string[]): number => {
    const at = one.findIndex((value, index) => value !== other[index]);
    return (keys[at]?.sign ?? 0) * ((one[at] ?? '') < (other[at] ?? '') ? -1 : 1);
  };
  return (entries) =>
    entries
      .map((entry) => ({ entry, values: keys.map(({ field }) => field(entry) ?? '') }))
      .sort((one, other) => compare(one.values, other.values))
      .map(({ entry }) => entry);
}
