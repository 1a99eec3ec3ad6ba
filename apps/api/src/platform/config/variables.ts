import { isIP } from 'node:net';

/** Turns a variable's text into its value, or gives undefined. `expected` completes "NAME must be ...". */
export interface Format<T> {
  expected: string;
  parse(text: string): T | undefined;
}

const matching = (expected: string, pattern: RegExp): Format<string> => ({
  expected,
  parse: (text) => (pattern.test(text) ? text : undefined),
});

export const anyText = matching('text', /./);

export const bearerSecret = matching(
  'at least 32 letters, digits or "-._~+/", then any "="',
  /^(?=.{32})[\w.~+/-]+=*$/,
);

export const pathSuffix = matching('whole path segments, starting with "/"', /^(\/(?!\.\.?(\/|$))[\w.~-]+)+$/);

export const integer = (min: number, max = Number.MAX_SAFE_INTEGER): Format<number> => ({
  expected: `a whole number ${max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`}`,
  parse: (text) => (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined),
});

export const oneOf = <const T extends string>(...values: T[]): Format<T> => ({
  expected: `one of ${values.join(', ')}`,
  parse: (text) => values.find((value) => value === text.toLowerCase()),
});

export const flag: Format<boolean> = {
  expected: 'true or false',
  parse: (text) => (/^(true|1)$/i.test(text) ? true : /^(false|0)$/i.test(text) ? false : undefined),
};

export const serviceUrl = (...schemes: string[]): Format<string> => ({
  expected: `a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`,
  parse: (text) => (schemes.some((scheme) => text.startsWith(`${scheme}://`)) && URL.canParse(text) ? text : undefined),
});

export const baseUrl: Format<string> = {
  expected:
    'an http or https URL without credentials, query or fragment, whose path has only letters, digits and "-._~/"',
  parse(text) {
    if (!/^https?:\/\/[^?#@"\\]+$/i.test(text) || !URL.canParse(text)) return undefined;
    const { href, pathname } = new URL(text);
    // The path becomes part of the metadata routes, where ":" and "*" would be patterns.
    return /^[\w.~/-]*$/.test(pathname) ? href.replace(/\/+$/, '') : undefined;
  },
};

export const aesKey: Format<Buffer> = {
  expected: '32 bytes in base64 (try: openssl rand -base64 32)',
  parse: (text) => (/^[\w+/-]{43}=?$/.test(text) ? Buffer.from(text, 'base64') : undefined),
};

/** Only the full spelling: lenient parsers read `10.1` as 10.0.0.1, and `010.0.0.1` as 8.0.0.1. */
export const cidr: Format<string> = {
  expected: 'an IP address or a CIDR range narrower than /0',
  parse(text) {
    const [, address = '', bits = '1'] = /^([\da-f.:]+)(?:\/([1-9]\d*))?$/i.exec(text) ?? [];
    const version = isIP(address);
    return version && Number(bits) <= (version === 4 ? 32 : 128) ? text : undefined;
  },
};

export const listOf = <T>(item: Format<T>): Format<T[]> => ({
  expected: `"none", or a comma-separated list of which each is ${item.expected}`,
  parse(text) {
    if (text.toLowerCase() === 'none') return [];
    const items = text.split(',').map((part) => item.parse(part.trim()));
    return items.every((value) => value !== undefined) ? items : undefined;
  },
});

/** Reads variables and gathers every fault, naming the variable and never its value. */
export class Variables {
  readonly faults: string[] = [];

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  isSet(name: string): boolean {
    return Boolean(this.env[name]?.trim());
  }

  read<T>(name: string, format: Format<T>): T | undefined {
    const text = this.env[name]?.trim();
    if (!text) return undefined;
    const value = format.parse(text);
    if (value === undefined) this.faults.push(`${name} must be ${format.expected}.`);
    return value;
  }

  require(names: string[], reason: string): void {
    for (const name of names) if (!this.isSet(name)) this.faults.push(`${name} must be set ${reason}.`);
  }
}
