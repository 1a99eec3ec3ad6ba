import { refusalOf } from '#client';
import { type Asking, connect, signInAsOperator } from './connect.js';
import { usageError } from './failure.js';
import { isUrl, MIB, readStream, readText } from './files/text.js';
import { jsonLines, note, print, wantsJson } from './terminal/output.js';
import { urlOf } from './verify/download.js';

export interface RequestOptions extends Asking {
  method?: string;
  data?: string;
  header?: string[];
  include?: boolean;
  operator?: boolean;
}

const LARGEST_ANSWER = 128 * MIB;

function headersOf({ header = [], tenant, data }: RequestOptions): Headers {
  const headers = new Headers();
  for (const line of header) {
    const [, name, value = ''] = /^([\w-]+):([\t -~]*)$/.exec(line) ?? [];
    if (!name) throw usageError('Write a header as "Name: value", in ASCII.');
    if (/^(authorization|dpop)$/i.test(name))
      throw usageError(`The ${name} header is made from the credential in the environment.`);
    headers.append(name, value);
  }
  if (tenant) headers.set('x-tenant-id', tenant);
  if (data !== undefined && !headers.has('content-type')) headers.set('content-type', 'application/json');
  return headers;
}

/** A pipe gets the body as it came, and a terminal gets JSON indented. */
function bodyLines(text: string): string[] {
  const lines = text ? text.replace(/\r?\n$/, '').split(/\r?\n/) : [];
  try {
    const value: unknown = JSON.parse(text);
    return process.stdout.isTTY ? jsonLines(value) : lines;
  } catch {
    return wantsJson() ? jsonLines(text || null) : lines;
  }
}

export async function request(path: string, options: RequestOptions): Promise<void> {
  const { data } = options;
  const method = options.method?.toUpperCase() ?? (data === undefined ? 'GET' : 'POST');
  if (!/^(GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE)$/.test(method))
    throw usageError(`${method} is not a method that the server takes.`);
  if (data !== undefined && /^(GET|HEAD)$/.test(method)) throw usageError(`A ${method} request cannot have --data.`);
  const headers = headersOf(options);

  const client = await (options.operator ? signInAsOperator() : connect(options));
  const url = urlOf(isUrl(path) ? path : `${client.url}/${path.replace(/^\//, '')}`).href;
  if (!client.isOwnUrl(url)) throw usageError(`${url} is not under FLEETCARD_URL, which is ${client.url}.`);
  const body = data?.startsWith('@') ? await readText(data.slice(1)) : data;

  const response = await client.fetch(url, { method, headers, body });
  if (options.include)
    note(`${response.status} ${response.statusText}`, ...[...response.headers].map((pair) => pair.join(': ')));
  const text = response.body ? await readStream(response.body, url, LARGEST_ANSWER) : '';
  const succeeded = response.ok || response.status === 304;
  if (succeeded || !wantsJson()) print(bodyLines(text));
  if (!succeeded) throw await refusalOf(new Response(text || null, { status: response.status }), url);
}
