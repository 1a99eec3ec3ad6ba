import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Item } from '#client';
import { signIn } from '../connect.js';
import { Failure } from '../failure.js';
import { confirm } from '../terminal/confirm.js';
import { show } from '../terminal/output.js';
import { clientVariables, keyVariables, showSecret } from '../terminal/secrets.js';
import { showList } from '../terminal/table.js';
import { command, envOption, listed, time, yesOption } from './define.js';

interface Creation {
  scope: Item<'GET /v1/admin/api-keys'>['scopes'];
  expires?: string;
  env?: boolean;
}

const SCOPES = ['agents:list', 'agents:invoke', 'agents:write', 'tenant:admin'] satisfies Creation['scope'];

const scopeOption = () =>
  new Option('--scope <scopes...>', `one or more of ${SCOPES.join(', ')}`)
    .argParser((text, earlier?: string[]) => {
      const scopes = listed(text, earlier);
      if (scopes.every((scope) => SCOPES.some((known) => known === scope))) return scopes;
      throw new InvalidArgumentError(`The scopes are ${SCOPES.join(', ')}. The name comes before them.`);
    })
    .makeOptionMandatory();

async function allCredentials() {
  const client = await signIn();
  const [keys, clients] = await Promise.all([
    client.all('GET /v1/admin/api-keys'),
    client.all('GET /v1/admin/clients'),
  ]);
  const credentials = [
    ...keys.map((key) => ({ kind: 'key', ...key })),
    ...clients.map(({ clientId, ...rest }) => ({ kind: 'client', id: clientId, ...rest, expiresAt: null })),
  ];
  return { client, credentials };
}

export function credentialCommands(program: Command): void {
  const group = command(
    program,
    'credentials',
    'Manage API keys and OAuth clients',
    'fleetcard credentials create-key CI --scope agents:write',
  );

  command(
    group,
    'create-key <name>',
    'Create an API key',
    'fleetcard credentials create-key CI --scope agents:write --expires 90d',
  )
    .addOption(scopeOption())
    .option('--expires <when>', 'a span such as 90d, a date or a time', time(1))
    .addOption(envOption())
    .action(async (name: string, options: Creation) => {
      const client = await signIn();
      const body = { name, scopes: options.scope, expiresAt: options.expires };
      const data = await client.call('POST /v1/admin/api-keys', { body });
      await showSecret(
        {
          data,
          summary: `Created the API key ${data.name} (${data.id}) with ${data.scopes.join(', ')}.`,
          values: { 'API key': data.key, Expires: data.expiresAt ?? undefined },
          variables: keyVariables(client.url, data.key),
        },
        options,
      );
    });

  command(
    group,
    'create-client <name>',
    'Create an OAuth client, whose tokens are bound by DPoP',
    'eval "$(fleetcard credentials create-client Planner --scope agents:list --env)"',
  )
    .addOption(scopeOption())
    .addOption(envOption())
    .action(async (name: string, options: Creation) => {
      const client = await signIn();
      const data = await client.call('POST /v1/admin/clients', { body: { name, scopes: options.scope } });
      await showSecret(
        {
          data,
          summary: `Created the OAuth client ${data.name} with ${data.scopes.join(', ')}.`,
          values: { 'Client id': data.clientId, 'Client secret': data.clientSecret },
          variables: clientVariables(client.url, data.clientId, data.clientSecret),
        },
        options,
      );
    });

  command(group, 'list', 'List API keys and OAuth clients', 'fleetcard credentials list').action(async () =>
    showList(
      (await allCredentials()).credentials,
      {
        ID: (c) => c.id,
        KIND: (c) => c.kind,
        SCOPES: (c) => c.scopes,
        EXPIRES: (c) => c.expiresAt,
        NAME: (c) => c.name,
      },
      'There are no credentials.',
    ),
  );

  command(
    group,
    'delete <id>',
    'End the access of a key or a client, and of its tokens',
    'fleetcard credentials delete cli_01… --yes',
  )
    .addOption(yesOption())
    .action(async (id: string, options: { yes?: boolean }) => {
      const { client, credentials } = await allCredentials();
      const found = credentials.find((credential) => credential.id === id);
      if (!found) throw new Failure('not_found', 'No key or client has this id. See: fleetcard credentials list');
      await confirm(`Whatever uses the ${found.kind} ${found.name} loses its access at once.`, options);
      await client.call(found.kind === 'key' ? 'DELETE /v1/admin/api-keys/{id}' : 'DELETE /v1/admin/clients/{id}', {
        id,
      });
      await show({ id, status: 'deleted' }, () => [`Deleted the ${found.kind} ${found.name}.`]);
    });
}
