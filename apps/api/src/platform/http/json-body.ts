import { createParamDecorator } from '@nestjs/common';
import type { Request } from 'express';
import { MAX_NESTING } from '#a2a-card';
import { visitJson } from '#json-text';
import { fieldProblem, Problem } from '../errors/problem.js';

export interface JsonBody {
  value: unknown;
  /** The text of each member, exactly as it was sent. */
  memberTexts: Map<string, string>;
}

export type JsonRequest = Request & { json?: JsonBody };

/** JSON.parse alone would not say on which line a fault is, stop at a depth, or keep the text of a member. */
function scan(text: string): Map<string, string> {
  const memberTexts = new Map<string, string>();
  let depth = 0;
  let member = '';
  let start = 0;

  const begin = (offset: number) => {
    if (depth === 1) start = offset;
    // Counted inside each member of the body, so that a card may use all of it.
    if (depth++ <= MAX_NESTING) return;
    throw fieldProblem('too_deep', [
      { path: member, message: `is nested more than ${MAX_NESTING} levels deep. Flatten it.` },
    ]);
  };
  const end = (offset: number, length: number) => {
    if (--depth === 1) memberTexts.set(member, text.slice(start, offset + length));
  };

  visitJson(text, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty(name) {
      if (depth === 1) member = name;
    },
    onLiteralValue(_value, offset, length) {
      if (depth === 1) memberTexts.set(member, text.slice(offset, offset + length));
    },
  });
  return memberTexts;
}

/** An empty body reads as `{}`. */
export function parseJsonBody(text: string, subject = 'The request body'): JsonBody {
  if (text.trim() === '') return { value: {}, memberTexts: new Map() };
  try {
    return { memberTexts: scan(text), value: JSON.parse(text) };
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem('invalid_json', `${subject} is not JSON: ${(error as Error).message}`);
  }
}

/** The text of one member of the request body, or '' when it is absent. */
export const MemberText = createParamDecorator(
  (name: string, context) => context.switchToHttp().getRequest<JsonRequest>().json?.memberTexts.get(name) ?? '',
);
