// Runs before anything is installed, so it may import only Node's own modules.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { BUILD_STAMP, sourceDigest } from './source-digest.js';

const INSTALL_RECORD = 'node_modules/.package-lock.json';
// A global install from git runs this too, and would pass its own settings on. Standard output belongs to `npm pack`.
const npm = (command) => execSync(`npm ${command} --no-global --no-dry-run`, { stdio: ['inherit', 2, 2] });
const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified(INSTALL_RECORD) < modified('package-lock.json') || !existsSync('node_modules/typescript')) {
  npm('ci --include=dev --ignore-scripts --no-audit --no-fund');
}
if (!existsSync(BUILD_STAMP) || readFileSync(BUILD_STAMP, 'utf8') !== sourceDigest()) npm('run build');
