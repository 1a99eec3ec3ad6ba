import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { buildConsole } from './build-console.js';
import { BUILD_STAMP, sourceDigest } from './source-digest.js';

const digest = sourceDigest();

function run(script, args, env) {
  const { status } = spawnSync(process.execPath, [script, ...args], {
    stdio: 'inherit',
    env: { ...process.env, ...env },
  });
  if (status !== 0) process.exit(status ?? 1);
}

// `generate` never runs the schema engine, but tries to download it unless this names an existing file.
run('node_modules/prisma/build/index.js', ['generate', '--no-hints'], {
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  CHECKPOINT_DISABLE: '1',
});
rmSync('dist', { recursive: true, force: true });
run('node_modules/typescript/bin/tsc', []);
run('node_modules/typescript/bin/tsc', ['--project', 'libs/client']);
await buildConsole();
chmodSync(JSON.parse(readFileSync('package.json', 'utf8')).bin.fleetcard, 0o755);
writeFileSync(BUILD_STAMP, digest);
