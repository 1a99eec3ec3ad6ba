import { invalidOptions } from './errors.js';

type Scalar = string | number | boolean;
type Parameter = Scalar | Scalar[] | null | undefined;

export interface RequestInput {
  body?: unknown;
  headers?: Record<string, string | undefined>;
  signal?: AbortSignal;
}

/** A URL resolves dot segments, and a proxy may decode a slash. Either would name another route. */
function segmentOf(name: string, value: Parameter): string {
  const text = String(value ?? '');
  if (/^\.{0,2}$|[/\\]/.test(text)) throw invalidOptions(`${JSON.stringify(text)} is not a valid ${name}.`);
  return encodeURIComponent(text);
}

/** Parameters that the path does not name go in the query. */
export function requestOf(serverUrl: string, route: string, { body, headers, signal, ...rest }: RequestInput): Request {
  const [method, template = ''] = route.split(' ');
  if (!template.startsWith('/'))
    throw invalidOptions(`A route looks like "GET /v1/admin/agents", and not like ${JSON.stringify(route)}.`);
  const parameters = new Map(Object.entries(rest as Record<string, Parameter>));
  const path = template.replace(/\{(\w+)\}/g, (_, name: string) => {
    const segment = segmentOf(name, parameters.get(name));
    parameters.delete(name);
    return segment;
  });
  const url = new URL(serverUrl + path);
  for (const [name, values] of parameters)
    for (const value of [values ?? []].flat()) url.searchParams.append(name, String(value));

  const request = new Request(url, { method, signal, body: typeof body === 'string' ? body : JSON.stringify(body) });
  if (body !== undefined) request.headers.set('content-type', 'application/json');
  for (const [name, value] of Object.entries(headers ?? {})) if (value !== undefined) request.headers.set(name, value);
  return request;
}
