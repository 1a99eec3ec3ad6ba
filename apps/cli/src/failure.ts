import type { FieldError } from '#client';

export const EXIT = { failed: 1, usage: 2, unreachable: 3, credential: 4 } as const;

/** A fault whose message is all that the user needs. It has the shape of the client library's errors. */
export class Failure extends Error {
  override readonly name = 'Failure';

  constructor(
    readonly code: string,
    message: string,
    readonly errors: FieldError[] = [],
  ) {
    super(message);
  }
}

export const usageError = (message: string): Failure => new Failure('usage', message);

export interface Fault {
  code: string;
  message: string;
  status?: number;
  errors?: FieldError[];
  requestId?: string;
}

// By name, since `instanceof` would load the client library and the server for every command.
const EXPECTED = ['Failure', 'FleetcardError', 'VerificationError'];

/** What to tell the user of an expected error. Any other is thrown on. */
export function faultOf(error: unknown): Fault {
  if (!(error instanceof Error && EXPECTED.includes(error.name))) throw error;
  const { code, message, status, errors, requestId } = error as Error & Fault;
  return { code, message, status, errors: errors?.length ? errors : undefined, requestId };
}

export function exitCodeOf({ code, status = 0 }: Fault): number {
  if (code === 'usage' || code === 'invalid_options') return EXIT.usage;
  // The token endpoint refuses a proof with 400.
  if (code === 'invalid_dpop_proof') return EXIT.credential;
  if (code === 'unreachable' || code === 'unexpected_answer' || status >= 500) return EXIT.unreachable;
  return code === 'credential_required' || status === 401 || status === 403 ? EXIT.credential : EXIT.failed;
}

/** What to try, where the server's words are meant for a program's author. */
export function hintsFor({ code, message, status }: Fault): string[] {
  if (code === 'unreachable') return ['Is the server running, and is FLEETCARD_URL right?'];
  if (code === 'invalid_dpop_proof' && message.includes('htu'))
    return ["Set FLEETCARD_URL to the server's public URL."];
  if (code === 'credential_required' && status === 401)
    return [
      'No credential was sent. A card needs none only if it is external with a --public-card,',
      'and the server has FLEETCARD_KEYLESS_ENABLED.',
    ];
  return [];
}

export const findingLines = (findings: FieldError[] = []): string[] =>
  findings.map(({ path, message }) => `  ${path ? `${path}: ` : ''}${message}`);

/** The server's message repeats the first of its findings. */
export function faultLines({ message, errors = [] }: Fault): string[] {
  const [first] = errors;
  if (!first || !message.includes(first.message)) return [message, ...findingLines(errors)];
  return errors.length === 1 ? [message] : [`${errors.length} problems:`, ...findingLines(errors)];
}

/** A fault among others, under the name of its file. */
export function linesAbout(file: string, { message, errors }: Fault): string[] {
  if (errors) return [`${file}: refused`, ...findingLines(errors)];
  return [message.includes(file) ? message : `${file}: ${message}`];
}
