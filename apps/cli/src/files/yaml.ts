import { isPair, isScalar, LineCounter, parseAllDocuments, type Scalar, visit } from 'yaml';
import { Failure } from '../failure.js';
import { type Document, faultAt } from './json.js';
import { MIB, tooLarge } from './text.js';

/** Enough for every skill of the largest card to share several values. */
const MAX_ALIAS_USES = 10_000;

/** YAML 1.1 reads these as booleans or numbers, and 1.2 as text or as other numbers. */
const READ_TWO_WAYS = /^(yes|no|on|off|[-+]?0\d+|[-+]?\d+(_\d+)+)$/i;

/** An extension's `params` can hold any JSON, so nothing there says which type a bare word was meant to have. */
function ambiguityOf({ value, source = '' }: Scalar, key: string): string | undefined {
  if (READ_TWO_WAYS.test(source))
    return `YAML 1.1 and 1.2 read ${source} differently. Quote it, or write true, false or a plain number.`;
  if (typeof value !== 'number') return undefined;
  if (!Number.isFinite(value)) return `JSON cannot hold ${source}. Quote it.`;
  if (/version/i.test(key) && String(value) !== source) return `${source} would become the number ${value}. Quote it.`;
  return undefined;
}

/** Aliases share their value, so a small file can stand for a huge text. */
function boundedJson(value: unknown, name: string): string {
  let size = 0;
  return JSON.stringify(value, function (this: unknown, key, member: unknown) {
    size += 1 + (Array.isArray(this) ? 0 : key.length) + (typeof member === 'string' ? member.length : 0);
    if (size > MIB) throw tooLarge(`${name}, with its aliases written out,`, MIB);
    return member;
  });
}

/** YAML 1.2 with merge keys, whatever version the file declares: dates and `no` stay text. */
export function parseYaml(given: string, name: string): Document {
  // YAML 1.2 section 5.4 counts a lone CR as a line break, and the parser does not.
  const text = given.replace(/\r\n?/g, '\n');
  const lineCounter = new LineCounter();
  const fault = (offset: number, message: string) => {
    const { line, col } = lineCounter.linePos(offset);
    const hint = text.split('\n')[line - 1]?.includes('\u00A0')
      ? ' The line has a no-break space, which YAML does not take for a space.'
      : '';
    return faultAt('invalid_yaml', name, line, col, message + hint);
  };
  const documents = parseAllDocuments(text, {
    lineCounter,
    schema: 'core',
    merge: true,
    stringKeys: true,
    resolveKnownTags: false,
    prettyErrors: false,
  });
  const [problem] = documents.flatMap(({ errors, warnings }) => [...errors, ...warnings]);
  if (problem) throw fault(problem.pos[0], `${problem.message}.`);
  const [document, second] = documents.filter(({ contents }) => !(isScalar(contents) && contents.value === null));
  if (!document) throw new Failure('invalid_yaml', `${name} is empty.`);
  if (second) throw fault(second.range[0], 'A second document starts here. Give each card its own file.');

  const anchors = new Set<string | undefined>();
  visit(document, {
    Alias(_, { source, range }) {
      if (!anchors.has(source))
        throw fault(range?.[0] ?? 0, `No anchor &${source} comes before this alias. If it is text, quote it.`);
    },
    Collection: (_, { anchor }) => void anchors.add(anchor),
    Scalar(place, scalar, path) {
      anchors.add(scalar.anchor);
      if (place === 'key' || scalar.type !== 'PLAIN' || scalar.tag) return;
      const keys = path.filter(isPair).map(({ key }) => String(key));
      const ambiguity = keys.includes('params') && ambiguityOf(scalar, keys.at(-1) ?? '');
      if (ambiguity) throw fault(scalar.range?.[0] ?? 0, ambiguity);
      // No other field of a card is a number, so `version: 1.10` is the text as written.
      if (typeof scalar.value === 'number' && !keys.includes('params')) scalar.value = scalar.source;
    },
  });

  try {
    const json = boundedJson(document.toJS({ maxAliasCount: MAX_ALIAS_USES }), name);
    return { value: JSON.parse(json), json };
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(
      'invalid_yaml',
      `${name} has aliases that cannot be written out: ${(error as Error).message.split('\n')[0] ?? ''}.`,
    );
  }
}
