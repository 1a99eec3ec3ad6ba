/** The ceiling: Fleetcard's own headers and body, with no routing or checks at all. */
export function listener({ headers, body }) {
  const bytes = Buffer.from(body);
  return (_request, response) => response.writeHead(200, headers).end(bytes);
}
