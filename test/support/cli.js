// Runs the command line as a user would.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { launch, scratchDir } from './processes.js';
import { fleetcard, ROOT } from './product.js';

const BIN = join(ROOT, JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).bin.fleetcard);

/** A new folder with these files. An object is written as JSON. */
export function folderOf(files) {
  const dir = scratchDir();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    const isText = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(dir, name), isText ? content : JSON.stringify(content, null, 2));
  }
  return dir;
}

async function outcomeOf(child, input) {
  const printed = { stdout: '', stderr: '' };
  for (const name of Object.keys(printed)) child[name].on('data', (text) => (printed[name] += text));
  child.stdin.on('error', () => {}).end(input);
  return { code: await child.exited, ...printed };
}

/** `fleetcard` with these settings. A command is a list of arguments, or a text of them split at spaces. */
export function cliWith(settings) {
  const run = (command, { env, input, files = {}, cwd = folderOf(files) } = {}) => {
    const args = Array.isArray(command) ? command : command.split(' ');
    return outcomeOf(fleetcard(args, { ...settings, ...env }, { cwd, stdio: 'pipe' }), input);
  };
  /** The parsed stdout of the command with --json, which must exit with `code`. */
  run.json = async (command, { code = 0, ...options } = {}) => {
    const outcome = await run(Array.isArray(command) ? [...command, '--json'] : `${command} --json`, options);
    assert.equal(outcome.code, code, outcome.stdout + outcome.stderr);
    return JSON.parse(outcome.stdout);
  };
  /** A bash script in which `fleetcard` is a command. With `tty`, it runs on a terminal. */
  run.shell = (script, { env, input, files = {}, tty = false } = {}) => {
    const cwd = folderOf({ ...files, '.script': `fleetcard() { "${process.execPath}" "${BIN}" "$@"; }\n${script}` });
    const bash = ['bash', '-euo', 'pipefail', '.script'];
    const [command, ...args] = tty ? ['script', '-qec', bash.join(' '), '/dev/null'] : bash;
    const options = { cwd, env: { PATH: process.env.PATH, ...settings, ...env }, stdio: 'pipe' };
    return outcomeOf(launch(command, args, options), input);
  };
  return run;
}

export const cliOf = (server, tenant) => cliWith({ FLEETCARD_URL: server.url, FLEETCARD_API_KEY: tenant.adminKey });
