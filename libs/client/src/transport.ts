import { FleetcardError } from './errors.js';

export interface TransportOptions {
  /** How often to try again after a 429, or after a 503 to a request that is safe to repeat. The default is 3. */
  retries?: number;
  /** How long one attempt may take. The default is 60 seconds. */
  timeoutMs?: number;
  fetch?: typeof fetch;
}

/** Fleetcard's limits are by the minute, so it never asks for longer. */
const LONGEST_WAIT_MS = 61_000;

/** RFC 9110 section 10.2.3: seconds, or a date. */
function waitAskedBy({ headers }: Response): number {
  const asked = headers.get('retry-after') ?? '';
  return /^\d+$/.test(asked) ? 1000 * Number(asked) : Math.max(0, Date.parse(asked) - Date.now());
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resume) => {
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resume();
    };
    const timer = setTimeout(end, ms);
    signal.addEventListener('abort', end);
  });
}

/** Names the cause, which Node's fetch hides under "fetch failed". */
export function unreachable(url: string, cause: unknown): FleetcardError {
  const { message, cause: inner } = cause as Error & { cause?: { message?: string; code?: string } };
  const reason = [inner?.message, inner?.code, message].find(Boolean) ?? '';
  return new FleetcardError('unreachable', `No answer from ${new URL(url).origin}: ${reason}`, { cause });
}

/** Sends requests, and waits as long as `Retry-After` says. */
export class Transport {
  constructor(private readonly options: TransportOptions) {}

  /** `make` runs for each attempt, since a proof works only once. */
  async send(make: () => Promise<Request>, repeatable: boolean): Promise<Response> {
    for (let retriesLeft = this.options.retries ?? 3; ; retriesLeft--) {
      const request = await make();
      const response = await this.attempt(request);
      const wait = waitAskedBy(response);
      const worthRetrying = response.status === 429 || (response.status === 503 && repeatable);
      if (!(retriesLeft > 0 && worthRetrying && wait <= LONGEST_WAIT_MS)) return response;
      await response.body?.cancel();
      await pause(wait, request.signal);
    }
  }

  private async attempt(request: Request): Promise<Response> {
    const { fetch = globalThis.fetch, timeoutMs = 60_000 } = this.options;
    // The limit ends with the headers, because an agent may stream its answer for hours.
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(new Error(`it took over ${timeoutMs} ms`)), timeoutMs);
    try {
      // A redirect could carry the credential somewhere else.
      return await fetch(request, { redirect: 'manual', signal: AbortSignal.any([request.signal, deadline.signal]) });
    } catch (error) {
      throw request.signal.aborted ? error : unreachable(request.url, error);
    } finally {
      clearTimeout(timer);
    }
  }
}
