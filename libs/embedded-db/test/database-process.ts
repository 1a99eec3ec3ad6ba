import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const childFile = (name) => fileURLToPath(new URL(`child/${name}`, import.meta.url));

/** The database in a process of its own. With `diskControl`, its disk can be made to fail: see faulty-disk.cjs. */
export function spawnDatabase(dataDir, diskControl?) {
  const preload = diskControl ? ['--require', JSON.stringify(childFile('faulty-disk.cjs'))] : [];
  const child = spawn(process.execPath, [childFile('database.js'), dataDir], {
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { ...process.env, DISK_CONTROL: diskControl, NODE_OPTIONS: preload.join(' ') },
  });
  const exited = once(child, 'exit');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const ready = lines.next();

  return {
    ready,
    async query(sql) {
      await ready;
      child.stdin.write(`${sql}\n`);
      const { rows, error } = JSON.parse((await lines.next()).value);
      if (error) throw Object.assign(new Error(error.message), error);
      return rows;
    },
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
    async close() {
      child.stdin.end();
      return (await exited)[0];
    },
  };
}

export async function eventually(attempt) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(20);
    }
  }
}
