import type { Input, Item } from '#client';
import { editsTo } from '../data/edits.js';
import { TYPING_PAUSE_MS } from '../data/use-load.js';
import { usePages } from '../data/use-pages.js';
import { useFilters } from '../shell/address.js';
import { useSession } from '../shell/session.js';
import { ActionButton } from '../ui/action-button.js';
import { DialogButton } from '../ui/dialog.js';
import { Field, SearchField, textOf } from '../ui/form.js';
import { Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { NothingMatches, Table } from '../ui/table.js';
import { AgentCount, Badge, counted, Named } from '../ui/values.js';

type Tenant = Item<'GET /v1/tenants'>;

const TenantFields = ({ tenant }: { tenant?: Tenant }) => (
  <>
    <Field label="Name">
      <input name="name" required maxLength={200} autocomplete="off" defaultValue={tenant?.name} />
    </Field>
    <Field
      label="Agent limit"
      hint={tenant ? 'Agents above a lower limit stay, but no more can be added.' : 'Leave it empty for the default.'}
    >
      <input name="maxAgents" type="number" min={0} required={Boolean(tenant)} defaultValue={tenant?.maxAgents} />
    </Field>
  </>
);

function fieldsOf(form: FormData): { name: string; maxAgents?: number } {
  const limit = textOf(form, 'maxAgents');
  return { name: textOf(form, 'name'), maxAgents: limit ? Number(limit) : undefined };
}

/** A page shows any run of white space as one space. */
const asShown = (text: string): string => text.trim().replace(/\s+/g, ' ');

function TenantActions({ tenant, onDone }: { tenant: Tenant; onDone: () => void }) {
  const { api } = useSession();
  const { id: tenantId, name } = tenant;
  const edit = (body: Input<'PATCH /v1/tenants/{tenantId}'>['body'], outcome: string) =>
    api.call('PATCH /v1/tenants/{tenantId}', { tenantId, body }).then(() => outcome);
  const issueKey = async () => ({
    'Admin key': (await api.call('POST /v1/tenants/{tenantId}/admin-keys', { tenantId })).adminKey,
  });
  async function remove(form: FormData) {
    if (asShown(textOf(form, 'name')) !== asShown(name)) throw new Error("That is not this tenant's name.");
    await api.call('DELETE /v1/tenants/{tenantId}', { tenantId });
    return `Deleted ${name}.`;
  }

  return (
    <>
      <DialogButton
        label="Edit"
        name={`Edit ${name}`}
        title={`Edit ${name}`}
        confirm="Save"
        act={(form) => edit(editsTo(tenant, fieldsOf(form)), 'Saved the tenant.')}
        onDone={onDone}
      >
        <TenantFields tenant={tenant} />
      </DialogButton>
      <DialogButton
        label="New admin key"
        name={`New admin key for ${name}`}
        title={`Issue an admin key for ${name}?`}
        confirm="Issue key"
        act={issueKey}
      >
        <p>It opens everything in this tenant. Older keys work until an admin deletes them.</p>
      </DialogButton>
      {tenant.status === 'active' ? (
        <DialogButton
          label="Suspend"
          name={`Suspend ${name}`}
          title={`Suspend ${name}?`}
          danger
          act={() => edit({ status: 'suspended' }, `Suspended ${name}.`)}
          onDone={onDone}
        >
          <p>Its credentials are refused and its agents are hidden until you resume it. No data is lost.</p>
        </DialogButton>
      ) : (
        <ActionButton
          name={`Resume ${name}`}
          act={() => edit({ status: 'active' }, `Resumed ${name}.`)}
          onDone={onDone}
        >
          Resume
        </ActionButton>
      )}
      <DialogButton
        label="Delete"
        name={`Delete ${name}`}
        title={`Delete ${name}?`}
        confirm="Delete tenant"
        danger
        act={remove}
        onDone={onDone}
      >
        <p>This erases its {counted(tenant.agentCount, 'agent')}, keys, credentials and audit log for good.</p>
        <Field label="Type the tenant's name to confirm">
          <input name="name" required autocomplete="off" />
        </Field>
      </DialogButton>
    </>
  );
}

export function Tenants() {
  const { api } = useSession();
  const [{ q = '' }, setFilters] = useFilters<{ q?: string }>();
  const tenants = usePages('GET /v1/tenants', { q: q.trim() || undefined }, { delayMs: TYPING_PAUSE_MS });
  async function create(form: FormData) {
    const { id, adminKey, fleetSecret } = await api.call('POST /v1/tenants', { body: fieldsOf(form) });
    return { 'Tenant id': id, 'Admin key': adminKey, 'Fleet secret': fleetSecret };
  }
  return (
    <Page
      title="Tenants"
      lead="Each has its own agents, signing keys and credentials."
      actions={
        <DialogButton
          label="Create tenant"
          title="Create a tenant"
          confirm="Create"
          primary
          act={create}
          onDone={tenants.reload}
        >
          <TenantFields />
        </DialogButton>
      }
    >
      <div class="filters" role="search">
        <SearchField placeholder="Name or id" value={q} onInput={(text) => setFilters({ q: text })} />
      </div>
      <Table
        label="Tenants"
        rows={tenants}
        keyOf={({ id }) => id}
        columns={{
          Tenant: ({ id, name }) => <Named id={id}>{name}</Named>,
          Status: ({ status }) => <Badge tone={status === 'active' ? 'good' : 'danger'}>{status}</Badge>,
          Agents: (tenant) => <AgentCount {...tenant} />,
        }}
        actions={(tenant) => <TenantActions tenant={tenant} onDone={tenants.reload} />}
        empty={
          q.trim() ? (
            <NothingMatches noun="tenants" clear={() => setFilters(null)} />
          ) : (
            <Empty title="No tenants yet">Create one, then sign in with its admin key to publish its agents.</Empty>
          )
        }
      />
    </Page>
  );
}
