// The definitions load nothing heavy. Each action loads what it needs, so that no command waits for another's code.
import { Command } from 'commander';
import { VERSION } from '../../api/src/platform/package.js';
import { historyCommands } from './commands/agent-history.js';
import { importCommands } from './commands/agent-imports.js';
import { previewCommand } from './commands/agent-preview.js';
import { agentCommands } from './commands/agents.js';
import { auditCommand } from './commands/audit.js';
import { credentialCommands } from './commands/credentials.js';
import { command } from './commands/define.js';
import { cardCommands, discoveryCommands } from './commands/discovery.js';
import { keyCommands } from './commands/keys.js';
import { serverCommands } from './commands/server.js';
import { tenantCommands } from './commands/tenants.js';
import { toolCommands } from './commands/tools.js';
import { webhookCommands } from './commands/webhooks.js';
import { usageError } from './failure.js';
import { useJson, wantsJson } from './terminal/output.js';

const AFTERWORD = `
Settings, from the environment or .env:
  FLEETCARD_URL            the server; http://127.0.0.1:3000 by default
  FLEETCARD_API_KEY        a key; or, for DPoP, these two:
  FLEETCARD_CLIENT_ID, FLEETCARD_CLIENT_SECRET
  FLEETCARD_TENANT_ID      whose cards to read; by default the credential's tenant
  FLEETCARD_FLEET_SECRET   lets "fleet" check the HMAC too
  FLEETCARD_OPERATOR_KEY   for "tenants"; not needed beside an embedded server

Exit codes:
  0 done, 1 refused or a check failed, 2 wrong usage or settings,
  3 the server is unreachable or failing, 4 the credential is missing or refused

Examples:
  eval "$(fleetcard tenants create Acme --env)"
  fleetcard agents put invoice-checker card.json --visibility external
  fleetcard agents put --help`;

export function createProgram(): Command {
  const program = new Command('fleetcard')
    .description('Publish, discover and verify signed A2A agent cards.')
    .option('--json', 'print only JSON on stdout, errors too')
    .on('option:json', useJson)
    .hook('preAction', (_, action) => {
      if (wantsJson() && action.opts().env) throw usageError('Give --env or --json, not both.');
    })
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (each) => `${each.name()} ${each.usage().replace(/^\[options\]( \[command\])? ?/, '')}`.trim(),
    })
    .configureOutput({ outputError: () => undefined })
    .exitOverride()
    .addHelpText('after', AFTERWORD);
  // Commander would take it after a command too, and `verify FILE --version 0.3` would exit with 0 unchecked.
  if (process.argv.slice(2).every((argument) => argument.startsWith('-'))) program.version(VERSION);

  program.commandsGroup('Cards:');
  const agents = command(
    program,
    'agents',
    "Publish and manage your tenant's agents",
    'fleetcard agents put invoice-checker card.json --visibility external',
  );
  agentCommands(agents);
  cardCommands(agents);
  previewCommand(agents);
  historyCommands(agents);
  importCommands(agents);
  discoveryCommands(program);
  toolCommands(program);

  program.commandsGroup('Administration:');
  tenantCommands(program);
  credentialCommands(program);
  keyCommands(program);
  webhookCommands(program);
  auditCommand(program);

  program.commandsGroup('Server:');
  serverCommands(program);
  return program.commandsGroup('Help:').helpCommand(true);
}
