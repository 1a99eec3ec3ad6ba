import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch, onCleanUp, scratchDir } from './processes.js';

/** Debian puts it outside an ordinary user's PATH. */
const PROGRAM = existsSync('/usr/sbin/nginx') ? '/usr/sbin/nginx' : 'nginx';
const TEMPORARY_PATHS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
  (name) => `${name}_temp_path ${name};`,
);

/** Runs nginx on this `http` block, with every file in a scratch folder so that it needs no root. */
export function nginx(http, ...args) {
  const prefix = scratchDir();
  // Started by root, its workers run as another user.
  chmodSync(prefix, 0o755);
  writeFileSync(
    join(prefix, 'nginx.conf'),
    `daemon off; pid nginx.pid; events {} http { access_log off; ${TEMPORARY_PATHS.join(' ')}\n${http}\n}`,
  );
  const child = launch(PROGRAM, ['-p', prefix, '-c', 'nginx.conf', '-e', 'stderr', ...args]);
  // SIGKILL would leave the workers running.
  onCleanUp(() => child.stop());
  return child;
}
