import pino from 'pino';

const destination = pino.destination({ fd: 1, sync: true, maxLength: 2 ** 20 });
// A log that cannot be written, as on a full disk, must not stop the server.
destination.on('error', () => undefined);

/** Drivers hang connection settings and query values on their errors, so only these fields are logged. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, code, cause } = error as NodeJS.ErrnoException;
  return { name, message, code, stack, cause: cause instanceof Error ? describeError(cause) : undefined };
}

export const log = pino(
  {
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: describeError },
  },
  destination,
);
