// A lean keep-alive client, for timing one request at a time.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { median, timed } from './load.js';

const agent = new Agent({ keepAlive: true });

/** Resolves to the size of the answer, which is counted and dropped. */
export function send({ url }, { method = 'GET', path, headers, body }) {
  return new Promise((resolve, reject) => {
    const sent = request(url + path, { agent, method, headers }, (response) => {
      let bytes = 0;
      response.on('data', (chunk) => (bytes += chunk.length));
      response.on('end', () => {
        if (response.statusCode < 400) resolve(bytes);
        else reject(new assert.AssertionError({ message: `${method} ${path} answered ${response.statusCode}` }));
      });
    });
    sent.on('error', reject).end(body);
  });
}

/** The median milliseconds of each kind of request, sent in turn. Each maker gets the round's number. */
export async function latencies(server, rounds, ...makers) {
  const times = makers.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [place, make] of makers.entries()) {
      const next = await make(round);
      times[place].push(await timed(() => send(server, next)));
    }
  }
  return times.map(median);
}

/** Sends all the requests over a few connections. */
export async function sendAll(server, requests, connections = 8) {
  const queue = requests.values();
  await Promise.all(
    Array.from({ length: connections }, async () => {
      for (const next of queue) await send(server, next);
    }),
  );
}

/** Sends one request at a time, a millisecond apart, while `work` runs. It does so from a process of its own. */
export async function probeDuring({ url }, next, work) {
  const probe = fork(new URL('probe.js', import.meta.url), [JSON.stringify([{ url }, next])]);
  await once(probe, 'message');
  const ms = await timed(work).finally(() => probe.send('stop'));
  const [{ p99 }] = await once(probe, 'message');
  return { ms, p99 };
}
