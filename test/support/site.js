import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onCleanUp } from './processes.js';

/** Lets a server reach the sites of this file, and nothing else that is not public. */
export const EGRESS_TO_SITES = { FLEETCARD_EGRESS_ALLOW: '127.0.0.1/32' };

/**
 * A loopback web site. `pages` maps a path to a value that is served as JSON, or to a `(request, response)` handler.
 * `requests` holds the `method`, `url`, `headers` and `body` of all that arrived, and `connections` counts sockets.
 */
export async function startSite(pages = {}, host = '127.0.0.1') {
  const site = { pages, requests: [], connections: 0 };
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const seen = { method, url, headers, body: await text(request).catch(() => '') };
    site.requests.push(seen);
    const page = site.pages[url.split('?')[0]];
    if (typeof page === 'function') page(seen, response);
    else if (page === undefined) response.writeHead(404).end();
    else response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(page));
  });
  server.on('connection', () => site.connections++);
  await once(server.listen(0, host), 'listening');
  site.url = `http://${host}:${server.address().port}`;
  site.stop = () => server.close().closeAllConnections();
  onCleanUp(site.stop);
  return site;
}
