import { STATUS_CODES } from 'node:http';

const STATUS_OF_CODE = {
  invalid_request: 400,
  invalid_json: 400,
  tenant_required: 400,
  unsupported_version: 400,
  unsupported_grant_type: 400,
  invalid_scope: 400,
  credential_required: 401,
  invalid_token: 401,
  invalid_client: 401,
  invalid_dpop_proof: 401,
  insufficient_scope: 403,
  credential_too_strong: 403,
  not_an_invoker: 403,
  tenant_suspended: 403,
  not_found: 404,
  method_not_allowed: 405,
  request_timeout: 408,
  limit_reached: 409,
  no_source: 409,
  precondition_failed: 412,
  body_too_large: 413,
  range_not_satisfiable: 416,
  expectation_failed: 417,
  invalid_card: 422,
  invalid_key: 422,
  source_unusable: 422,
  too_deep: 422,
  rate_limited: 429,
  headers_too_large: 431,
  internal_error: 500,
  unavailable: 503,
} as const;

export type ProblemCode = keyof typeof STATUS_OF_CODE;
export const PROBLEM_CODES = Object.keys(STATUS_OF_CODE) as ProblemCode[];

export interface FieldError {
  path: string;
  message: string;
}

interface ProblemOptions {
  errors?: FieldError[];
  headers?: Record<string, string>;
  cause?: unknown;
}

/** Every refusal. Its message is shown to the caller; its cause is only logged. */
export class Problem extends Error {
  readonly status: number;
  readonly errors?: FieldError[];
  readonly headers: Record<string, string>;

  constructor(
    readonly code: ProblemCode,
    detail: string,
    { errors, headers = {}, cause }: ProblemOptions = {},
  ) {
    // Nothing reads a refusal's stack, and a flood of them would spend its time capturing those.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(detail, { cause });
    Error.stackTraceLimit = stackTraceLimit;
    this.status = STATUS_OF_CODE[code];
    this.errors = errors;
    this.headers = headers;
  }

  /** RFC 9457. With the type `about:blank` the title is the status phrase (section 4.2.1). */
  toDetails(requestId: string): object {
    const { status, code, errors } = this;
    return { type: 'about:blank', title: STATUS_CODES[status], status, code, detail: this.message, errors, requestId };
  }
}

export const notFound = (what: string): Problem => new Problem('not_found', `No such ${what}.`);

export function found<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw notFound(what);
  return value;
}

export const unavailable = (detail: string, cause?: unknown): Problem =>
  new Problem('unavailable', detail, { cause, headers: { 'retry-after': '1' } });

/** A refusal of several fields, whose detail names the first. */
export function fieldProblem(code: ProblemCode, errors: FieldError[]): Problem {
  const [first = '', ...rest] = errors.map(({ path, message }) => (path ? `${path}: ${message}` : message));
  return new Problem(code, rest.length ? `${first} (${rest.length} more in "errors")` : first, { errors });
}

export const invalidField = (path: string, message: string): Problem =>
  fieldProblem('invalid_request', [{ path, message }]);
