import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { freePort, onCleanUp } from './processes.js';

/** A loopback TCP proxy to a test's own Postgres or Redis. It fails in the ways that a network does. */
export async function faultProxy(serviceUrl) {
  const links = new Set();
  let targetPort = Number(new URL(serviceUrl).port);
  let silent = false;
  let fatalRequest, unwantedAnswer;

  function relay(client) {
    const service = connect(targetPort, '127.0.0.1');
    const link = { client, service, dead: silent, sent: '', doomed: false };
    links.add(link);
    for (const socket of [client, service]) {
      socket.setNoDelay();
      for (const event of ['error', 'end', 'close']) socket.on(event, () => link.dead || cut(link));
    }
    client.on('data', (bytes) => {
      if (link.dead) return;
      if (fatalRequest?.test((link.sent += bytes))) [link.doomed, fatalRequest] = [true, undefined];
      service.write(bytes);
    });
    service.on('data', (bytes) => {
      if (link.doomed) cut(link);
      else if (unwantedAnswer?.test(bytes)) proxy.dropped++;
      else if (!link.dead) client.write(bytes);
    });
  }

  function cut(link) {
    links.delete(link);
    for (const socket of [link.client, link.service]) socket.destroySoon();
  }

  const port = await freePort();
  const server = createServer({ allowHalfOpen: true }, relay).listen(port, '127.0.0.1');
  await once(server, 'listening');
  onCleanUp(() => {
    server.close();
    for (const { client, service } of links) for (const socket of [client, service]) socket.destroy();
  });

  const proxy = {
    url: Object.assign(new URL(serviceUrl), { port }).href,
    dropped: 0,
    /** Every connection, open or new, swallows what it is sent. Neither end is told. */
    hang() {
      silent = true;
      for (const link of links) link.dead = true;
    },
    /** New connections work again. Those that hung stay silent for good, as after a failover. */
    heal() {
      silent = false;
      unwantedAnswer = undefined;
    },
    /** New connections go to another server, as when a name is pointed elsewhere. */
    pointAt(otherUrl) {
      targetPort = Number(new URL(otherUrl).port);
    },
    /** The first connection to send this has it delivered, and is cut before the answer. */
    loseAnswerTo(pattern) {
      for (const link of links) link.sent = '';
      fatalRequest = pattern;
    },
    /** Counts in `dropped`, and does not pass on, whatever the service sends that matches. */
    dropAnswers(pattern) {
      unwantedAnswer = pattern;
    },
  };
  return proxy;
}
