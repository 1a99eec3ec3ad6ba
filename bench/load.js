// Puts a server under load with wrk, and reads what that cost it from /proc.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launch, scratchDir } from '../test/support/processes.js';

const SCRIPT = fileURLToPath(new URL('requests.lua', import.meta.url));
const TICKS_A_SECOND = 100;
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 11);
/** Short rounds, so that all contenders meet the same spells of a shared machine's speed. */
const ROUND_SECONDS = 1;
const requestFile = join(scratchDir(), 'requests');

/** User and system time, of all threads. */
export function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / TICKS_A_SECOND;
}

const statusMegabytes = (pid, field) =>
  Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;

/** A server's rendering process. The pages of Node's own program are shared, and counted once. */
function childMegabytes(pid, field) {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return children.reduce(
    (total, child) => total + statusMegabytes(child, field) - statusMegabytes(child, 'RssFile'),
    0,
  );
}

export const megabytes = (pid) => statusMegabytes(pid, 'VmRSS') + childMegabytes(pid, 'VmRSS');

/** Gives a function that returns the server's peak plus its children's, though the two may not have coincided. */
export function watchPeakMegabytes(pid) {
  let children = 0;
  const look = () => (children = Math.max(children, childMegabytes(pid, 'VmHWM')));
  const timer = setInterval(look, 1000).unref();
  return () => (clearInterval(timer), { server: statusMegabytes(pid, 'VmHWM'), children: look() });
}

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
export const median = (values) => percentile(values, 0.5);

function onTheWire(url, { method = 'GET', path, headers, body = '' }) {
  const all = { host: new URL(url).host, ...headers, ...(body && { 'content-length': Buffer.byteLength(body) }) };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return `${method} ${path} HTTP/1.1\r\n${lines.join('')}\r\n${body}`;
}

/** `once` sends each request at most once. Every answer must be a success, or with `refused` every one a refusal. */
export async function load({ url, child }, requests, { seconds = ROUND_SECONDS, once = false, refused = false } = {}) {
  writeFileSync(requestFile, requests.map((request) => onTheWire(url, request)).join('\0'));
  const before = cpuSeconds(child.pid);
  const wrk = launch('wrk', [
    '-t1',
    '-c32',
    `-d${seconds}s`,
    '--timeout',
    '30s',
    '-s',
    SCRIPT,
    url,
    '--',
    requestFile,
    once ? 'once' : 'cycle',
  ]);
  assert.equal(await wrk.exited, 0, wrk.output);

  const result = JSON.parse(/^RESULT (.*)/m.exec(wrk.output)[1]);
  assert.deepEqual(
    [result.refused, result.broken],
    [refused ? result.requests : 0, 0],
    `Unexpected answers from ${url}${requests[0].path}`,
  );
  return {
    ...result,
    perCpuSecond: result.requests / (cpuSeconds(child.pid) - before),
    megabytes: megabytes(child.pid),
  };
}

/** Runs the contenders in turn, round after round, and gives each one's medians. The first round only warms up. */
export async function alternate(contenders, count = ROUNDS) {
  const rounds = contenders.map(() => []);
  for (let round = 0; round <= count; round++) {
    for (const [place, run] of contenders.entries()) {
      const result = await run();
      if (round > 0) rounds[place].push(result);
    }
  }
  return rounds.map((results) =>
    Object.fromEntries(Object.keys(results[0]).map((key) => [key, median(results.map((result) => result[key]))])),
  );
}

export async function timed(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}
