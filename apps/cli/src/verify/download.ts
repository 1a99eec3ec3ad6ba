import { type Connection, FleetcardError, refusalOf } from '#client';
import { Failure, usageError } from '../failure.js';
import { parseJson } from '../files/json.js';
import { isUrl, MIB, nameOf, readStream, readText } from '../files/text.js';

/** A fleet card lists every agent of its tenant. */
const LARGEST = 64 * MIB;
const MAX_REDIRECTS = 5;
const TIMEOUT_MS = 120_000;

export function urlOf(text: string, base?: string): URL {
  const url = URL.canParse(text, base) ? new URL(text, base) : undefined;
  if (!url || !isUrl(url.href) || url.username || url.password)
    throw usageError('An address must be an http or https URL, without a user name or password.');
  return url;
}

/** Redirects are followed here, so that the connection judges each address before it adds the credential. */
async function download(connection: Connection, address: string, headers: Record<string, string>): Promise<string> {
  let url = urlOf(address);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await connection.fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const { ok, status, body } = response;
    if (ok) return body ? readStream(body, url.href, LARGEST) : '';
    const location = status < 400 && response.headers.get('location');
    if (!location && connection.isOwnUrl(url.href)) throw await refusalOf(response, url.href);
    await body?.cancel();
    if (!location) {
      const hint = status === 401 ? ` A credential is sent only to addresses under ${connection.url}.` : '';
      throw new FleetcardError('download_failed', `${url.href} answered ${status}.${hint}`, { status });
    }
    const next = urlOf(location, url.href);
    if (url.protocol === 'https:' && next.protocol !== 'https:')
      throw new Failure('download_failed', `${url.href} redirects to ${next.href}, which is not https.`);
    url = next;
  }
  throw new Failure('download_failed', `${address} redirects more than ${MAX_REDIRECTS} times.`);
}

/** The JSON at a URL, in a file or on stdin. */
export async function loadJson(
  connection: Connection,
  source: string,
  headers: Record<string, string> = {},
): Promise<unknown> {
  const text = await (isUrl(source) ? download(connection, source, headers) : readText(source, LARGEST));
  return parseJson(text, nameOf(source)).value;
}
