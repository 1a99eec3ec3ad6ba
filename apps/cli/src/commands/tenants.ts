import { type Command, Option } from 'commander';
import type { Output } from '#client';
import { signIn, signInAsOperator } from '../connect.js';
import { usageError } from '../failure.js';
import { confirm } from '../terminal/confirm.js';
import { counted, show } from '../terminal/output.js';
import { keyVariables, showSecret } from '../terminal/secrets.js';
import { details, showList } from '../terminal/table.js';
import { command, envOption, listed, wholeNumber, withoutNone, yesOption } from './define.js';

type Tenant = Output<'GET /v1/admin/tenant'>;
type OwnSettings = Partial<Pick<Tenant, 'requireApproval' | 'requireSignedCards'>> & { publicExtension?: string[] };

const maxAgentsOption = () => new Option('--max-agents <count>', 'how many agents it may have').argParser(wholeNumber);

const showTenant = (tenant: Tenant) =>
  show(tenant, () =>
    details({
      Id: tenant.id,
      Name: tenant.name,
      Status: tenant.status,
      Agents: `${tenant.agentCount} of ${tenant.maxAgents}`,
      'Requires approval': tenant.requireApproval,
      'Requires signed cards': tenant.requireSignedCards,
      'Public extensions': tenant.publicExtensions,
      Created: tenant.createdAt,
    }),
  );

export function tenantCommands(program: Command): void {
  const tenants = command(
    program,
    'tenants',
    'Manage tenants, as the operator',
    'eval "$(fleetcard tenants create Acme --env)"',
  );

  command(
    tenants,
    'create <name>',
    'Create a tenant, with an admin key and a fleet secret',
    'eval "$(fleetcard tenants create Acme --env)"',
  )
    .addOption(maxAgentsOption())
    .addOption(envOption())
    .action(async (name: string, options: { maxAgents?: number; env?: boolean }) => {
      const operator = await signInAsOperator();
      const data = await operator.call('POST /v1/tenants', { body: { name, maxAgents: options.maxAgents } });
      const { id, adminKey, fleetSecret } = data;
      await showSecret(
        {
          data,
          summary: `Created the tenant ${data.name} (${id}).`,
          values: { 'Admin key': adminKey, 'Fleet secret': fleetSecret },
          variables: {
            ...keyVariables(operator.url, adminKey),
            FLEETCARD_TENANT_ID: id,
            FLEETCARD_FLEET_SECRET: fleetSecret,
          },
        },
        options,
      );
    });

  command(tenants, 'list', 'List the tenants', 'fleetcard tenants list --search acme')
    .option('--search <text>', 'only those whose name or id contains this')
    .action(async ({ search: q }: { search?: string }) =>
      showList(
        await (await signInAsOperator()).all('GET /v1/tenants', { q }),
        { ID: (t) => t.id, STATUS: (t) => t.status, AGENTS: (t) => t.agentCount, NAME: (t) => t.name },
        q ? 'No tenants match.' : 'There are no tenants. Create one: fleetcard tenants create NAME',
      ),
    );

  command(tenants, 'show <id>', 'Show a tenant', 'fleetcard tenants show ten_01…').action(async (tenantId: string) =>
    showTenant(await (await signInAsOperator()).call('GET /v1/tenants/{tenantId}', { tenantId })),
  );

  command(
    tenants,
    'edit <id>',
    'Rename, suspend or resume a tenant, or change its limit',
    'fleetcard tenants edit ten_01… --status suspended',
  )
    .option('--name <name>', 'its new name')
    .addOption(
      new Option('--status <status>', 'a suspended tenant is hidden and locked out').choices(['active', 'suspended']),
    )
    .addOption(maxAgentsOption())
    .action(async (tenantId: string, body: Partial<Pick<Tenant, 'name' | 'status' | 'maxAgents'>>) => {
      if (JSON.stringify(body) === '{}') throw usageError('Give --name, --status or --max-agents.');
      await showTenant(await (await signInAsOperator()).call('PATCH /v1/tenants/{tenantId}', { tenantId, body }));
    });

  command(tenants, 'delete <id>', 'Delete a tenant and all its data', 'fleetcard tenants delete ten_01… --yes')
    .addOption(yesOption())
    .action(async (tenantId: string, options: { yes?: boolean }) => {
      const operator = await signInAsOperator();
      const { name, agentCount } = await operator.call('GET /v1/tenants/{tenantId}', { tenantId });
      await confirm(
        `This deletes ${name} for good, with its ${counted(agentCount, 'agent')}, keys and audit log.`,
        options,
      );
      await operator.call('DELETE /v1/tenants/{tenantId}', { tenantId });
      await show({ id: tenantId, status: 'deleted' }, () => [`Deleted the tenant ${name}.`]);
    });

  command(
    tenants,
    'admin-key <id>',
    'Issue another admin key for a tenant',
    'eval "$(fleetcard tenants admin-key ten_01… --env)"',
  )
    .addOption(envOption())
    .action(async (tenantId: string, options: { env?: boolean }) => {
      const operator = await signInAsOperator();
      const data = await operator.call('POST /v1/tenants/{tenantId}/admin-keys', { tenantId });
      await showSecret(
        {
          data,
          summary: `Issued the admin key ${data.id}.`,
          values: { 'Admin key': data.adminKey },
          variables: { ...keyVariables(operator.url, data.adminKey), FLEETCARD_TENANT_ID: tenantId },
        },
        options,
      );
    });

  command(
    program,
    'settings',
    "Show or change your own tenant's settings",
    'fleetcard settings',
    'fleetcard settings --require-approval',
  )
    .option('--require-approval', "hold publishers' changes for an admin")
    .option('--no-require-approval', 'let them act at once')
    .option('--require-signed-cards', 'take only cards that a pinned key signed')
    .option('--no-require-signed-cards', 'take any card')
    .option('--public-extension <uri>', 'an extension that redacted cards keep; repeat it, or give none', listed)
    .action(async ({ publicExtension, ...flags }: OwnSettings) => {
      const body = { ...flags, publicExtensions: withoutNone(publicExtension) };
      const client = await signIn();
      const reads = JSON.stringify(body) === '{}';
      await showTenant(
        await (reads ? client.call('GET /v1/admin/tenant') : client.call('PATCH /v1/admin/tenant', { body })),
      );
    });
}
