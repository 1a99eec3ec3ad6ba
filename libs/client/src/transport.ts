import { FleetcardError, invalidOptions, refusalIn } from './errors.js';

export interface TransportOptions {
  /** How often to try again after a 429, or after a 503 to a request that is safe to repeat. The default is 3. */
  retries?: number;
  /** How long to wait for an answer to begin, and then for its end. The default is 60 seconds. */
  timeoutMs?: number;
  fetch?: typeof fetch;
}

/** Fleetcard's limits are by the minute, so it never asks for longer. */
const LONGEST_WAIT_MS = 61_000;
/** A timer for any longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** RFC 9110 section 10.2.3: seconds, or a date. A proxy's own refusal may name neither, and gets a second. */
function waitAskedBy({ headers }: Response): number {
  const asked = headers.get('retry-after') ?? '1';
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

/** Stops waiting for work that other callers share, and which therefore goes on. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Names the cause, which Node's fetch hides under "fetch failed". */
function unreachable(url: string, cause: unknown): FleetcardError {
  const { message, cause: inner } = cause as Error & { cause?: { message?: string; code?: string } };
  const reason = [inner?.message, inner?.code, message].find(Boolean) ?? '';
  return new FleetcardError('unreachable', `No answer from ${new URL(url).origin}: ${reason}`, { cause });
}

/** Sends requests, and waits as long as `Retry-After` says. */
export class Transport {
  private readonly timeoutMs: number;

  constructor(private readonly options: TransportOptions) {
    this.timeoutMs = Math.min(options.timeoutMs ?? 60_000, LONGEST_TIMER_MS);
    if (!(this.timeoutMs > 0)) throw invalidOptions('timeoutMs must be a number above 0.');
  }

  /** The whole body, which has a time limit of its own. A refusal is thrown. */
  async textOf(response: Response, url: string, callers: AbortSignal = new AbortController().signal): Promise<string> {
    const text = await this.inTime(url, callers, (signal) =>
      new Response(response.body?.pipeThrough(new TransformStream(), { signal })).text(),
    );
    if (!response.ok) throw refusalIn(text, response, url);
    return text;
  }

  /**
   * `make` runs for each attempt, since a proof works only once. `signal` must be the caller's own: in Node, a copy of
   * a request stops following it once that copy has been collected.
   */
  async send(make: () => Promise<Request>, repeatable: boolean, signal?: AbortSignal): Promise<Response> {
    for (let retriesLeft = this.options.retries ?? 3; ; retriesLeft--) {
      const request = await make();
      const response = await this.attempt(request, signal ?? request.signal);
      const wait = waitAskedBy(response);
      const worthRetrying = response.status === 429 || (response.status === 503 && repeatable);
      if (!(retriesLeft > 0 && worthRetrying && wait <= LONGEST_WAIT_MS)) return response;
      await response.body?.cancel();
      await pause(wait, signal ?? request.signal);
    }
  }

  /** The limit ends with the headers, because an agent may stream its answer for hours. */
  private attempt(request: Request, callers: AbortSignal): Promise<Response> {
    const { fetch = globalThis.fetch } = this.options;
    // A redirect could carry the credential somewhere else.
    return this.inTime(request.url, callers, (signal) => fetch(request, { redirect: 'manual', signal }));
  }

  private async inTime<T>(url: string, callers: AbortSignal, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(new Error(`it took over ${this.timeoutMs} ms`)), this.timeoutMs);
    try {
      return await work(AbortSignal.any([callers, deadline.signal]));
    } catch (error) {
      throw callers.aborted ? error : unreachable(url, error);
    } finally {
      clearTimeout(timer);
    }
  }
}
