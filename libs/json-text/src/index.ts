import { type JSONVisitor, printParseErrorCode, visit } from 'jsonc-parser';

/** Its message completes "... is not JSON: ". */
export class JsonSyntaxError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** Walks strict JSON. `JSON.parse` words a fault differently in each engine, and does not always name its line. */
export function visitJson(text: string, visitor: Omit<JSONVisitor, 'onError'> = {}): void {
  const onError: JSONVisitor['onError'] = (code, offset, _length, line, column) => {
    const isTrailingComma = /[\]}]/.test(text.charAt(offset)) && text.slice(0, offset).trimEnd().endsWith(',');
    const fault = isTrailingComma
      ? 'a comma before the closing bracket'
      : printParseErrorCode(code)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase();
    throw new JsonSyntaxError(`${fault} at line ${line + 1}, column ${column + 1}.`, offset);
  };
  visit(text, { ...visitor, onError }, { disallowComments: true });
}
