export interface FieldError {
  path: string;
  message: string;
}

interface Details {
  status?: number;
  errors?: FieldError[];
  requestId?: string;
  cause?: unknown;
}

/** A refusal by the server, with its `code`; or `unreachable`, `unexpected_answer` or `invalid_options` from this library. */
export class FleetcardError extends Error {
  override readonly name: string = 'FleetcardError';
  readonly status?: number;
  readonly errors: FieldError[];
  readonly requestId?: string;

  constructor(
    readonly code: string,
    message: string,
    { status, errors = [], requestId, cause }: Details = {},
  ) {
    super(message, cause === undefined ? undefined : { cause });
    this.status = status;
    this.errors = errors;
    this.requestId = requestId;
  }
}

/** The server answered, but not with what the expected tenant signed. */
export class VerificationError extends FleetcardError {
  override readonly name = 'VerificationError';

  constructor(message: string, cause?: unknown) {
    super('verification_failed', message, { cause });
  }
}

export const invalidOptions = (message: string): FleetcardError => new FleetcardError('invalid_options', message);

export const unexpectedAnswer = ({ status }: { status: number }, url: string): FleetcardError =>
  new FleetcardError('unexpected_answer', `${url} answered ${status}, but not as Fleetcard does. Check the address.`, {
    status,
  });

/** RFC 9457, or the OAuth and ARD routes' own formats. */
interface Refusal extends Details {
  code?: unknown;
  error?: unknown;
  detail?: string;
  error_description?: string;
  message?: string;
}

/** Undefined for text that is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const refusalOf = async (response: Response, url: string): Promise<FleetcardError> =>
  refusalIn(await response.text().catch(() => ''), response, url);

export function refusalIn(text: string, response: { status: number }, url: string): FleetcardError {
  const body = jsonIn(text) as Refusal | null | undefined;
  const code = body?.code ?? body?.error;
  const message = body?.detail ?? body?.error_description ?? body?.message;
  if (typeof code !== 'string' || typeof message !== 'string') return unexpectedAnswer(response, url);
  return new FleetcardError(code, message, {
    status: response.status,
    errors: body?.errors,
    requestId: body?.requestId,
  });
}
