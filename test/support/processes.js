import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const cleanups = [];

export const onCleanUp = (cleanup) => void cleanups.push(cleanup);

/** Undoes, newest first, whatever was started or made. */
export async function cleanUp() {
  while (cleanups.length) await cleanups.pop()();
}

export function scratchDir() {
  const dir = mkdtempSync(join(tmpdir(), 'fleetcard-test-'));
  onCleanUp(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

/** Below the range that outgoing connections use, so that none takes the port while its server restarts. */
export async function freePort() {
  for (;;) {
    const port = 10_000 + Math.floor(Math.random() * 22_000);
    const probe = createServer().listen(port, '127.0.0.1');
    const free = await once(probe, 'listening').then(Boolean, () => false);
    if (free) return new Promise((resolve) => probe.close(() => resolve(port)));
  }
}

/** Retries an assertion until it holds or the time is up. */
export async function within(ms, assertion) {
  for (const deadline = Date.now() + ms; ; await sleep(40)) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A child process with its recent `output`, an `exited` promise of its exit code, and `stop`. */
export function launch(command, args, options = {}) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  child.output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (text) => {
      child.output += text;
      if (child.output.length > 2_000_000) child.output = child.output.slice(-1_000_000);
    });
  }
  child.exited = once(child, 'close').then(([code]) => code);
  child.stop = (signal = 'SIGTERM') => {
    child.kill(signal);
    return child.exited;
  };
  onCleanUp(() => child.stop('SIGKILL'));
  return child;
}
