#!/usr/bin/env node
import { CommanderError } from 'commander';
import { StartupError } from '../../api/src/platform/errors/startup-error.js';
import { EXIT, exitCodeOf, type Fault, faultLines, faultOf, hintsFor } from './failure.js';
import { createProgram } from './program.js';
import { jsonLines, note, print, wantsJson } from './terminal/output.js';

/** The fault, and its lines for people. Only text that the product itself wrote is split into lines. */
function explain(error: unknown): [Fault, string[]] {
  if (error instanceof StartupError)
    return [{ code: 'cannot_start', message: error.message }, error.message.split('\n')];
  if (error instanceof CommanderError) {
    // Commander has printed the help of a group that was given no command.
    if (error.code === 'commander.help') return [{ code: 'usage', message: 'Name a command.' }, []];
    const message = error.message.replace(/^error: /, '');
    return [
      { code: 'usage', message },
      [...`Error: ${message}`.split('\n'), 'Add --help for the options and an example.'],
    ];
  }
  try {
    const fault = faultOf(error);
    const [first = '', ...rest] = faultLines(fault);
    return [fault, [`Error: ${first}`, ...rest, ...hintsFor(fault)]];
  } catch {
    return [{ code: 'internal_error', message: String(error) }, ((error as Error).stack ?? String(error)).split('\n')];
  }
}

const streams = [process.stdout, process.stderr];

// A reader such as `head` may leave early. The command still finishes what it began.
for (const stream of streams)
  stream.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    if (code === 'EPIPE') return;
    process.exitCode = EXIT.failed;
    if (stream === process.stdout) note(`Error: the output was not written: ${message}`);
  });

try {
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError && error.exitCode === 0)) {
    const [fault, lines] = explain(error);
    if (wantsJson()) print(jsonLines({ error: fault }));
    else note(...lines);
    process.exitCode = exitCodeOf(fault);
  }
}

// Exiting drops what a slow pipe has not taken yet. Not exiting could wait for a client of a Redis that is down.
for (const stream of streams) await new Promise((flushed) => stream.write('', () => setImmediate(flushed)));
process.exit();
