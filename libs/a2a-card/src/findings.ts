export interface Finding {
  path: string;
  message: string;
}

export class CardRefusal extends Error {
  override readonly name = 'CardRefusal';

  constructor(readonly errors: Finding[]) {
    super(errors.map(({ path, message }) => `${path}: ${message}`).join('\n'));
  }
}

/** The path of a finding about the card as a whole. */
export const WHOLE_CARD = 'card';

const MAX_FINDINGS = 200;
const MAX_QUOTED_LENGTH = 64;

/** A publisher's text made short, and safe to store, for use in a finding. */
export const quote = (text: string): string =>
  JSON.stringify(text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text);

export function childPath(path: string, key: string | number): string {
  if (typeof key === 'number') return `${path}[${key}]`;
  if (key.length > MAX_QUOTED_LENGTH || !/^[\w$@-]+$/.test(key)) return `${path}[${quote(key)}]`;
  return path ? `${path}.${key}` : key;
}

/** Keeps the first findings and counts the rest, so that an odd card cannot make a huge answer. */
export class FindingList {
  private readonly kept: Finding[] = [];
  count = 0;

  constructor(private readonly noun: string) {}

  add(path: string, message: string): void {
    if (this.count++ < MAX_FINDINGS) this.kept.push({ path: path || WHOLE_CARD, message });
  }

  toArray(): Finding[] {
    const rest = this.count - this.kept.length;
    return rest > 0
      ? [...this.kept, { path: WHOLE_CARD, message: `${rest} more ${this.noun} are not listed.` }]
      : this.kept;
  }
}

/** What one reading of a card has found so far. */
export class Report {
  readonly errors = new FindingList('problems');
  /** Apart from the other adjustments, so that a flood of those cannot push one of these off the list. */
  readonly warnings = new FindingList('adjustments to security');
  readonly adjustments = new FindingList('adjustments');
  /** How many list members have been read, outside `params`. */
  listMembers = 0;
  /** The agent's first http(s) endpoint, once the interfaces are read. */
  baseUrl?: string;
}
