import { type Command, Option } from 'commander';
import type { ApplyOptions } from '../apply/apply.js';
import type { RequestOptions } from '../request.js';
import type { VerifyOptions } from '../verify/verify.js';
import { anonymousOption, command, dryRunOption, repeated, versionOption } from './define.js';

export function toolCommands(program: Command): void {
  command(
    program,
    'apply <dir>',
    'Publish a folder of JSON or YAML cards, each named for its slug',
    'fleetcard apply agents --dry-run',
    'fleetcard apply agents --prune',
  )
    .addOption(dryRunOption())
    .option('--prune', 'delete the agents that have no file, if nothing failed')
    .option('-r, --recursive', 'read subfolders too')
    .action(async (dir: string, options: ApplyOptions) => (await import('../apply/apply.js')).apply(dir, options));

  command(
    program,
    'lint <files...>',
    'Check cards or folders offline, and list what publishing would adjust',
    'fleetcard lint card.json',
    'fleetcard lint --strict agents',
  )
    .option('--strict', 'fail on an adjustment too')
    .action(async (files: string[], options: { strict?: boolean }) =>
      (await import('../lint.js')).lint(files, options),
    );

  command(
    program,
    'verify <url|file|->',
    'Say whose key signed a card, an envelope or a fleet card',
    'fleetcard verify "$FLEETCARD_URL/t/$FLEETCARD_TENANT_ID/.well-known/agent-card.json"',
    'fleetcard verify card.json --jwks publisher-keys.json',
  )
    .option('--tenant <id>', "who must have signed; by default the URL's tenant, or your own")
    .option('--jwks <file|url>', "keys to trust, instead of the tenant's on FLEETCARD_URL")
    .addOption(anonymousOption())
    .addOption(versionOption())
    .action(async (source: string, options: VerifyOptions) =>
      (await import('../verify/verify.js')).verify(source, options),
    );

  command(
    program,
    'request <path>',
    'Call any route: with DPoP if a client is set, else with the key',
    'fleetcard request /v1/a2a/agents',
    `fleetcard request /v1/admin/agents/planner -X PATCH -d '{"a2aVisibility":"tenant"}'`,
  )
    .option('-X, --method <method>', 'GET by default, or POST with --data')
    .option('-d, --data <text|@file|@->', 'the body, sent as JSON unless a header says otherwise')
    .option('-H, --header <"name: value">', 'a header; repeat it for more', repeated)
    .option('-i, --include', "print the answer's status and headers to stderr")
    .option('--tenant <id>', 'send X-Tenant-Id')
    .addOption(new Option('--operator', 'use the operator key').conflicts('anonymous'))
    .addOption(anonymousOption())
    .action(async (path: string, options: RequestOptions) => (await import('../request.js')).request(path, options));
}
