import type { Command } from 'commander';
import { command } from './define.js';

export function serverCommands(program: Command): void {
  command(
    program,
    'serve',
    'Run the server, with settings from the environment and .env',
    'PORT=8080 fleetcard serve',
  ).action(async () => (await import('../serve.js')).serve());

  command(program, 'demo', 'Run a throw-away server with sample agents and commands to try', 'fleetcard demo').action(
    async () => (await import('../demo/demo.js')).demo(),
  );

  command(
    program,
    'backup <file>',
    'Write all data to a new file. Stop an embedded server first',
    'fleetcard backup fleetcard.jsonl.gz',
  ).action(async (file: string) => (await import('../backup.js')).backup(file));

  command(
    program,
    'restore <file>',
    'Load a backup into a database without tenants',
    'fleetcard restore fleetcard.jsonl.gz',
  ).action(async (file: string) => (await import('../backup.js')).restore(file));
}
