import { type JSONVisitor, printParseErrorCode, visit } from 'jsonc-parser';

/** Far beyond what a card may use, and far within the stack. */
const DEEPEST = 200;

type Visitor = Omit<JSONVisitor, 'onError'>;

/** Its message completes "... is not JSON: ". */
export class JsonSyntaxError extends Error {
  constructor(
    fault: string,
    readonly offset: number,
    line: number,
    column: number,
  ) {
    super(`${fault} at line ${line + 1}, column ${column + 1}.`);
  }
}

function withinDepth(visitor: Visitor): Visitor {
  let depth = 0;
  const begin =
    (then: Visitor['onObjectBegin']): Visitor['onObjectBegin'] =>
    (offset, length, line, column, path) => {
      if (++depth > DEEPEST) throw new JsonSyntaxError('it is nested too deeply', offset, line, column);
      return then?.(offset, length, line, column, path);
    };
  const end =
    (then: Visitor['onObjectEnd']): Visitor['onObjectEnd'] =>
    (...place) => {
      depth--;
      then?.(...place);
    };
  return {
    ...visitor,
    onObjectBegin: begin(visitor.onObjectBegin),
    onArrayBegin: begin(visitor.onArrayBegin),
    onObjectEnd: end(visitor.onObjectEnd),
    onArrayEnd: end(visitor.onArrayEnd),
  };
}

/** Walks strict JSON. `JSON.parse` words a fault differently in each engine, and does not always name its line. */
export function visitJson(text: string, visitor: Visitor = {}): void {
  const onError: JSONVisitor['onError'] = (code, offset, _length, line, column) => {
    const isTrailingComma = /[\]}]/.test(text.charAt(offset)) && text.slice(0, offset).trimEnd().endsWith(',');
    const fault = isTrailingComma
      ? 'a comma before the closing bracket'
      : printParseErrorCode(code)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase();
    throw new JsonSyntaxError(fault, offset, line, column);
  };
  visit(text, { ...withinDepth(visitor), onError }, { disallowComments: true });
}
