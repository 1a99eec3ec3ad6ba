#!/usr/bin/env node
import { program } from 'commander';
import { StartupError } from '../../api/src/platform/errors/startup-error.js';
import { VERSION } from '../../api/src/platform/package.js';

// Each command loads its own code, so that the quick ones do not wait for the server's.
program.name('fleetcard').description('Publish, discover and verify signed A2A agent cards.').version(VERSION);

program
  .command('serve')
  .description('Run the server, with settings from the environment and from .env')
  .action(async () => (await import('./serve.js')).serve());

program
  .command('demo')
  .description('Run a throw-away server with sample agents, and print commands to try')
  .action(async () => (await import('./demo/demo.js')).demo());

program
  .command('backup')
  .argument('<file>', 'a new file, such as fleetcard.jsonl.gz')
  .description("Write all data to a file, with the server's settings. An embedded server must be stopped")
  .action(async (file: string) => (await import('./backup.js')).backup(file));

program
  .command('restore')
  .argument('<file>', 'a file that backup wrote')
  .description('Load a backup into a database without tenants, embedded or Postgres')
  .action(async (file: string) => (await import('./backup.js')).restore(file));

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof StartupError ? error.message : error);
  process.exit(1);
}
