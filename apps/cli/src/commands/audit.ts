import { type Command, Option } from 'commander';
import type { Input, Item } from '#client';
import { signIn, signInAsOperator } from '../connect.js';
import type { Columns } from '../terminal/table.js';
import { command, limitOption, time } from './define.js';
import { showPaged } from './paged.js';

type Options = Input<'GET /v1/admin/audit'> & { operator?: boolean };

const EVENT: Columns<Item<'GET /v1/audit'>> = { TIME: (e) => e.at, TYPE: (e) => e.type, SUBJECT: (e) => e.subject };
const NONE = 'There are no such events.';

function nameIn({ details }: Item<'GET /v1/admin/audit'>): string | undefined {
  const { slug, name, url } = (details ?? {}) as Record<string, string | undefined>;
  return slug ?? name ?? url;
}

async function audit({ operator, ...options }: Options): Promise<void> {
  const client = await (operator ? signInAsOperator() : signIn());
  if (operator) return showPaged((limit) => client.each('GET /v1/audit', { limit }), options, EVENT, NONE);
  await showPaged(
    (limit) => client.each('GET /v1/admin/audit', { ...options, limit }),
    options,
    { ...EVENT, ACTOR: (e) => e.actor, NAME: nameIn },
    NONE,
  );
}

export function auditCommand(program: Command): void {
  command(
    program,
    'audit',
    "List the tenant's changes, newest first",
    'fleetcard audit --type agent.updated --since 7d',
  )
    .option('--type <type>', 'such as agent.updated or key.revoked')
    .option('--actor <id>', "a credential's id, operator or schedule")
    .option('--subject <id>', 'the id of what was changed')
    .option('--since <when>', 'a span such as 7d, a date or a time', time(-1))
    .option('--until <when>', 'the same', time(-1))
    .addOption(
      new Option('--operator', "the operator's log: tenant deletions and master keys").conflicts([
        'type',
        'actor',
        'subject',
        'since',
        'until',
      ]),
    )
    .addOption(limitOption(50))
    .action(audit);
}
