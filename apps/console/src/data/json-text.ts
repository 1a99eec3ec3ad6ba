import { applyEdits, format, printParseErrorCode, visit } from 'jsonc-parser';

export class JsonSyntaxError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** Browsers word a fault in their own ways, and not all of them name its line. */
export function parseJson(text: string): unknown {
  visit(
    text,
    {
      onError(code, offset, _length, line, column) {
        const fault = printParseErrorCode(code).replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
        throw new JsonSyntaxError(`${fault} at line ${line + 1}, column ${column + 1}.`, offset);
      },
    },
    { disallowComments: true },
  );
  return JSON.parse(text);
}

/** Changes only white space, so numbers keep their digits and members their order. */
export const indented = (text: string): string =>
  applyEdits(text, format(text, undefined, { insertSpaces: true, tabSize: 2, eol: '\n' }));
