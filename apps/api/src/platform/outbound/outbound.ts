import { isIP } from 'node:net';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Agent, fetch, type Headers, type Response } from 'undici';
import { Settings } from '../config/settings.js';
import { MAX_BODY_BYTES } from '../http/request-body.js';
import { VERSION } from '../package.js';
import { addressPolicy } from './address-policy.js';
import { guardedConnector, NOT_ALLOWED } from './guarded-connector.js';
import { isWebUrl } from './url-field.js';

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

/** Its message completes "GET URL: ...", and may be shown to the tenant. */
export class OutboundError extends Error {
  /** False when the host refused, failed or stalled, so that another path on it would fare no better. */
  get hostAnswered(): boolean {
    return this.cause === undefined;
  }
}

export interface Fetched {
  status: number;
  headers: Headers;
  /** Read only from a 200. */
  body: Buffer;
}

async function readCapped({ body }: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new OutboundError('its body is over 1 MiB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The only way that Fleetcard makes a request. It caps time and decompressed size, and judges every address. */
@Injectable()
export class Outbound implements OnApplicationShutdown {
  private readonly isAllowed;
  private readonly dispatcher;

  constructor(private readonly settings: Settings) {
    this.isAllowed = addressPolicy(settings.egressAllow);
    this.dispatcher = new Agent({ connect: guardedConnector(this.isAllowed) });
  }

  /** Why a URL can never be reached, where that shows without a connection. */
  objectionTo({ hostname }: URL): string | undefined {
    const host = hostname.replace(/^\[|\]$/g, '');
    return isIP(host) && !this.isAllowed(host) ? NOT_ALLOWED : undefined;
  }

  /** Follows redirects. `headersFor` is asked at each hop, so that a secret can stay with its own origin. */
  get(start: URL, headersFor: (url: URL) => Record<string, string>): Promise<Fetched> {
    let url = start;
    const follow = async (signal: AbortSignal): Promise<Fetched> => {
      for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
        const response = await this.send(url, signal, headersFor(url));
        const { status, headers } = response;
        if (status === 200) return { status, headers, body: await readCapped(response) };

        await response.body?.cancel();
        const location = headers.get('location');
        if (!REDIRECTS.includes(status) || location === null) return { status, headers, body: Buffer.alloc(0) };
        const next = URL.parse(location, url.href);
        if (!isWebUrl(next)) throw new OutboundError('it redirects to something other than a plain http(s) URL');
        url = next;
      }
      throw new OutboundError(`it redirects more than ${MAX_REDIRECTS} times`);
    };
    return this.withinTime(follow).catch((error: unknown) => {
      if (url.origin === start.origin) throw error;
      // The fault is another host's, so other paths on the first are still worth trying.
      throw new OutboundError(`it redirects to ${url.origin}, and ${(error as OutboundError).message}`);
    });
  }

  /** Gives the answer's status. It follows no redirect, and reads no body. */
  post(url: URL, headers: Record<string, string>, body: string): Promise<number> {
    return this.withinTime(async (signal) => {
      const response = await this.send(url, signal, headers, body);
      await response.body?.cancel();
      return response.status;
    });
  }

  onApplicationShutdown(): Promise<void> {
    return this.dispatcher.destroy();
  }

  private send(url: URL, signal: AbortSignal, headers: Record<string, string>, body?: string): Promise<Response> {
    const method = body === undefined ? 'GET' : 'POST';
    const all = { 'user-agent': `Fleetcard/${VERSION}`, ...headers };
    // In its default cache mode, fetch adds `Cache-Control: no-cache` to a conditional request, which Express answers in full.
    const modes = { redirect: 'manual', cache: 'no-cache' } as const;
    return fetch(url, { method, headers: all, body, signal, ...modes, dispatcher: this.dispatcher });
  }

  private async withinTime<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { outboundTimeoutMs } = this.settings;
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), outboundTimeoutMs);
    try {
      return await work(timeout.signal);
    } catch (error) {
      if (error instanceof OutboundError) throw error;
      if (timeout.signal.aborted)
        throw new OutboundError(`it gave no whole answer within ${outboundTimeoutMs / 1000} s`, { cause: error });
      // The code alone, since the message of a socket error names the address that a host resolved to.
      const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      throw new OutboundError(code ? `the connection failed (${code})` : message, { cause: error });
    } finally {
      clearTimeout(timer);
    }
  }
}
