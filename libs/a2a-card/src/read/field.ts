import { childPath, type Report } from '../findings.js';
import { isAbsent, isList, isObject, isSameJson, type JsonObject } from '../json.js';

/** Makes `push_notifications`, `push-notifications` and `PushNotifications` one word. */
export const fold = (word: string): string => word.toLowerCase().replace(/[\s_-]/g, '');

// Each member takes microseconds to read, and 1 MiB can hold half a million of them.
const MAX_LIST_MEMBERS = 100_000;

const SECURITY_FIELD = /^(security(schemes|requirements)?|authentication)$/;
const SOUNDS_LIKE_SECURITY = /secur|auth(?!or(?!i[sz]))|apikey|scopes|credential/;

/** A value in the publisher's card that knows its path, so that whoever reads it can report on it. */
export class Field {
  constructor(
    readonly value: unknown,
    readonly path: string,
    readonly report: Report,
  ) {}

  get isPresent(): boolean {
    return !isAbsent(this.value);
  }

  child(key: string | number, value: unknown): Field {
    return new Field(value, childPath(this.path, key), this.report);
  }

  /** The same place in the card, with its value rewritten. */
  holding(value: unknown): Field {
    return new Field(value, this.path, this.report);
  }

  /** The members of an object whose keys are the publisher's own names. */
  entries(): [string, Field][] {
    if (!isObject(this.value)) return [];
    return Object.entries(this.value).map(([key, value]) => [key, this.child(key, value)]);
  }

  /** The members of a list, without nulls. A lone value counts as a list of one. */
  items(): Field[] {
    if (!this.isPresent) return [];
    if (!isList(this.value)) {
      this.adjust('Read as a list.');
      return [this];
    }
    if (this.report.listMembers + this.value.length > MAX_LIST_MEMBERS) {
      this.refuse(`With this list, the card's lists hold more than ${MAX_LIST_MEMBERS} entries. Shorten them.`);
      return [];
    }
    this.report.listMembers += this.value.length;
    const items = this.value.map((value, index) => this.child(index, value));
    for (const item of items) if (!item.isPresent) item.adjust('Left out: it is null.');
    return items.filter((item) => item.isPresent);
  }

  adjust(message: string): void {
    this.report.adjustments.add(this.path, message);
  }

  /** An adjustment that bears on security. */
  warn(message: string): void {
    this.report.warnings.add(this.path, message);
  }

  refuse(message: string): void {
    this.report.errors.add(this.path, message);
  }
}

/** An object whose keys A2A defines. It finds them in any spelling and remembers which were never asked for. */
export class Fields {
  private readonly object: JsonObject;
  private readonly spellings = new Map<string, string>();
  private readonly taken = new Map<string, { key: string; field: Field }>();

  constructor(readonly self: Field) {
    this.object = isObject(self.value) ? self.value : {};
    for (const [key, value] of Object.entries(this.object)) {
      if (!isAbsent(value) && !this.spellings.has(fold(key))) this.spellings.set(fold(key), key);
    }
  }

  has(name: string): boolean {
    return this.spellings.size > 0 && this.spellings.has(fold(name));
  }

  /** The field `name`, or else the first of its aliases that is present. */
  take(name: string, ...aliases: string[]): Field {
    const found = [name, ...aliases].find((candidate) => this.has(candidate));
    if (found === undefined) return this.self.child(name, undefined);
    const known = this.taken.get(fold(found));
    if (known) return known.field;

    const key = isAbsent(this.object[found]) ? (this.spellings.get(fold(found)) ?? found) : found;
    const field = this.self.child(key, this.object[key]);
    this.taken.set(fold(found), { key, field });
    if (key !== name) field.adjust(`Read as "${name}".`);
    return field;
  }

  untaken(): Field[] {
    const entries = this.self
      .entries()
      .filter(([key, field]) => field.isPresent && this.taken.get(fold(key))?.key !== key);
    return entries.map(([, field]) => field);
  }

  /** Reports every key that was not taken. */
  finish(reason = 'no A2A version has this field here'): void {
    for (const [key, field] of this.self.entries()) {
      const folded = fold(key);
      const winner = this.taken.get(folded);
      if (winner?.key === key) continue;
      if (!field.isPresent) field.adjust('Left out: it is null.');
      else if (winner && SECURITY_FIELD.test(folded) && !isSameJson(field.value, winner.field.value)) {
        field.refuse(`Contradicts ${winner.field.path}. Keep one of the two.`);
      } else if (winner) field.adjust(`Not served: ${winner.field.path} is the same field.`);
      else if (SOUNDS_LIKE_SECURITY.test(folded)) {
        field.warn(
          `Not served: ${reason}. Callers learn of security only from securitySchemes and securityRequirements.`,
        );
      } else field.adjust(`Not served: ${reason}.`);
    }
  }
}
