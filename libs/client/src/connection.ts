import { LRUCache } from 'lru-cache';
import { type Credential, credentialOf, type CredentialOptions } from './credentials.js';
import { invalidOptions, jsonIn, unexpectedAnswer } from './errors.js';
import { type RequestInput, requestOf } from './request-of.js';
import type { AnyRoute, InputArgument, Item, ListRoute, Output, Route } from './routes.js';
import { Transport, type TransportOptions, untilAborted } from './transport.js';

export interface ConnectionOptions extends CredentialOptions, TransportOptions {
  /** The server's public URL. */
  url: string;
}

export interface Answer<T> {
  data: T;
  status: number;
  headers: Headers;
  /** The body, uncompressed. */
  text: string;
}

type Held = Omit<Answer<never>, 'data'>;

const HELD_CHARACTERS = 16 * 2 ** 20;
const TEXT_ROUTES: AnyRoute[] = ['GET /metrics', 'GET /docs'];

const dataOf = <T>({ data }: Answer<T>): T => data;

function baseOf(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash)
    throw invalidOptions('The URL must look like https://cards.example.com, with at most a path after it.');
  return url.origin + url.pathname.replace(/\/+$/, '');
}

/** A proxy may decode a path before it resolves dot segments, so an encoded separator could lead out of `base`. */
function isUnder(base: string, url: string): boolean {
  const { origin, pathname } = new URL(url);
  return `${origin}${pathname}/`.startsWith(`${base}/`) && !/(\.|%2e){2}(%2f|%5c|;)/i.test(pathname);
}

/** Typed calls to one server with one credential. It needs only `fetch` and Web Crypto. */
export class Connection {
  readonly url: string;
  /** The tenant that the credential belongs to. */
  readonly ownTenantId?: string;
  /** A `fetch` that adds the credential to requests under the server's URL, and to no others. It verifies nothing. */
  readonly fetch: typeof globalThis.fetch;

  readonly #credential?: Credential;
  readonly #transport: Transport;
  readonly #held = new LRUCache<string, Held>({
    maxSize: HELD_CHARACTERS,
    sizeCalculation: ({ text }, key) => text.length + key.length + 1000,
  });

  constructor({ url, retries, timeoutMs, fetch, ...credential }: ConnectionOptions) {
    this.url = baseOf(url);
    this.#transport = new Transport({ retries, timeoutMs, fetch });
    this.#credential = credentialOf(credential, this.url, this.#transport);
    this.ownTenantId = this.#credential?.tenantId;
    this.fetch = this.fetchFor(this.url);
  }

  get isAnonymous(): boolean {
    return !this.#credential;
  }

  /** Whether `fetch` would send the credential to this URL. */
  isOwnUrl(url: string): boolean {
    return URL.canParse(url) && isUnder(this.url, url);
  }

  /** Like `fetch`, for another address that you trust with the credential, such as an agent's gateway. */
  fetchFor(trustedUrl: string): typeof fetch {
    const base = baseOf(trustedUrl);
    return async (input, init) => {
      const request = new Request(input, init);
      const signal = init?.signal ?? (input instanceof Request ? input : request).signal;
      const credential = isUnder(base, request.url) ? this.#credential : undefined;
      // Firefox has no `request.body` to look at.
      const body = /^(GET|HEAD)$/.test(request.method) ? null : await request.arrayBuffer();
      let sent: Record<string, string> = {};
      const make = async () => {
        if (credential) sent = await untilAborted(credential.headersFor(request), signal);
        const attempt = new Request(request, { body });
        for (const [name, value] of Object.entries(sent)) attempt.headers.set(name, value);
        return attempt;
      };
      const send = () => this.#transport.send(make, request.method !== 'POST', signal);
      const response = await send();
      if (!credential?.recoversFrom(response, sent)) return response;
      await response.body?.cancel();
      return send();
    };
  }

  /** A route's answer. A refusal is thrown as a `FleetcardError`. */
  call<R extends Route>(route: R, ...input: InputArgument<R>): Promise<Output<R>> {
    return this.send(route, ...input).then(dataOf);
  }

  /** The same, with the status and headers. */
  send<R extends Route>(route: R, ...[input]: InputArgument<R>): Promise<Answer<Output<R>>> {
    return this.exchange(route, input);
  }

  /** Every item of a list, fetched a page at a time. `limit` is the size of a page. */
  async *each<R extends ListRoute>(route: R, ...[input]: InputArgument<R>): AsyncGenerator<Item<R>> {
    let { cursor } = (input ?? {}) as { cursor?: string };
    do {
      const answer = await this.exchange<{ nextCursor?: string; hasMore?: boolean } | undefined>(route, {
        ...input,
        cursor,
      });
      const { nextCursor, hasMore, ...page } = answer.data ?? {};
      const items = Object.values<unknown>(page).find(Array.isArray);
      // A proxy that drops the query would give the first page for ever.
      if (!items || (cursor && nextCursor === cursor)) throw unexpectedAnswer(answer, this.url);
      yield* items as Item<R>[];
      cursor = hasMore === false ? undefined : nextCursor;
    } while (cursor);
  }

  /** The same, as an array. */
  async all<R extends ListRoute>(route: R, ...input: InputArgument<R>): Promise<Item<R>[]> {
    const items = [];
    for await (const item of this.each(route, ...input)) items.push(item);
    return items;
  }

  protected async exchange<T>(route: AnyRoute, input: RequestInput & Record<string, unknown> = {}): Promise<Answer<T>> {
    const request = requestOf(this.url, route, input);
    const answer = await this.revalidated(request);
    if (answer.status === 204 || (answer.status === 202 && !answer.text)) return { ...answer, data: undefined as T };
    if (TEXT_ROUTES.includes(route)) return { ...answer, data: answer.text as T };
    const data = jsonIn(answer.text);
    if (typeof data !== 'object' || data === null) throw unexpectedAnswer(answer, request.url);
    return { ...answer, data: data as T };
  }

  /** A held answer is always revalidated, so a hidden agent is gone at once. */
  private async revalidated(request: Request): Promise<Held> {
    const key = JSON.stringify([request.method, request.url, ...request.headers]);
    const held = this.#held.get(key);
    if (held) request.headers.set('if-none-match', held.headers.get('etag') ?? '');
    const response = await this.fetch(request);
    const { status, headers } = response;
    if (held && status === 304) {
      // RFC 9111 section 4.3.4. The fleet secret can change while the body does not.
      const updated = new Headers(held.headers);
      headers.forEach((value, name) => updated.set(name, value));
      return { ...held, headers: updated };
    }

    const text = await this.#transport.textOf(response, request.url, request.signal);
    const answer = { status, headers, text };
    if (request.method === 'GET' && headers.has('etag') && !headers.get('cache-control')?.includes('no-store'))
      this.#held.set(key, answer);
    return answer;
  }
}
