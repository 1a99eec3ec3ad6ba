import type { Item } from '#client';
import { usePages } from '../data/use-pages.js';
import { useSession } from '../shell/session.js';
import { DialogButton } from '../ui/dialog.js';
import { Check, Field, instantOf, textOf } from '../ui/form.js';
import { Empty } from '../ui/notices.js';
import { Page, Section } from '../ui/page.js';
import { Table } from '../ui/table.js';
import { Badge, Chips, Muted, Named, Time } from '../ui/values.js';

type Scope = Item<'GET /v1/admin/api-keys'>['scopes'][number];

const SCOPES: Record<Scope, string> = {
  'agents:list': 'Find agents and read their cards.',
  'agents:invoke': 'Call agents through a gateway.',
  'agents:write': 'Publish, change and delete agents.',
  'tenant:admin': 'Everything in this tenant.',
};

const CredentialFields = () => (
  <>
    <Field label="Name" hint="Who or what will use it.">
      <input name="name" required maxLength={200} autocomplete="off" />
    </Field>
    <fieldset>
      <legend>Scopes</legend>
      {Object.entries(SCOPES).map(([scope, hint]) => (
        <Check key={scope} name="scopes" value={scope} label={scope} hint={hint} checked={scope === 'agents:list'} />
      ))}
    </fieldset>
  </>
);

function credentialOf(form: FormData) {
  if (!form.has('scopes')) throw new Error('Choose at least one scope.');
  return { name: textOf(form, 'name'), scopes: form.getAll('scopes') as Scope[] };
}

function Expiry({ at }: { at: string | null }) {
  if (!at) return <Muted>Never</Muted>;
  return Date.parse(at) < Date.now() ? <Badge tone="danger">Expired</Badge> : <Time at={at} />;
}

function ApiKeys() {
  const { api } = useSession();
  const keys = usePages('GET /v1/admin/api-keys', {}, { limit: 20 });
  async function create(form: FormData) {
    const body = { ...credentialOf(form), expiresAt: instantOf(textOf(form, 'expiresAt')) };
    return { 'API key': (await api.call('POST /v1/admin/api-keys', { body })).key };
  }
  return (
    <Section
      title="API keys"
      lead="Sent as a bearer token. Best for scripts, CI and this console."
      actions={
        <DialogButton
          label="Create API key"
          title="Create an API key"
          confirm="Create"
          primary
          act={create}
          onDone={keys.reload}
        >
          <CredentialFields />
          <Field label="Expires" hint="Leave it empty for a key that never does.">
            <input name="expiresAt" type="datetime-local" />
          </Field>
        </DialogButton>
      }
    >
      <Table
        label="API keys"
        rows={keys}
        keyOf={({ id }) => id}
        columns={{
          Name: ({ id, name }) => <Named id={id}>{name}</Named>,
          Scopes: ({ scopes }) => <Chips items={scopes} />,
          Created: ({ createdAt }) => <Time at={createdAt} />,
          Expires: ({ expiresAt }) => <Expiry at={expiresAt} />,
        }}
        actions={({ id, name, scopes }) => (
          <DialogButton
            label="Delete"
            name={`Delete ${name}`}
            title={`Delete ${name}?`}
            confirm="Delete key"
            danger
            act={() => api.call('DELETE /v1/admin/api-keys/{id}', { id }).then(() => 'Deleted the key.')}
            onDone={keys.reload}
          >
            <p>Whatever uses this key loses access at once.</p>
            {scopes.includes('tenant:admin') && (
              <p>If you signed in with it, you are signed out. Only the operator can replace the last admin key.</p>
            )}
          </DialogButton>
        )}
      />
    </Section>
  );
}

function Clients() {
  const { api } = useSession();
  const clients = usePages('GET /v1/admin/clients', {}, { limit: 20 });
  async function create(form: FormData) {
    const { clientId, clientSecret } = await api.call('POST /v1/admin/clients', { body: credentialOf(form) });
    return { 'Client id': clientId, 'Client secret': clientSecret };
  }
  return (
    <Section
      title="OAuth clients"
      lead="They get short-lived tokens that are bound to their own key by DPoP."
      actions={
        <DialogButton
          label="Create client"
          title="Create an OAuth client"
          confirm="Create"
          act={create}
          onDone={clients.reload}
        >
          <CredentialFields />
        </DialogButton>
      }
    >
      <Table
        label="OAuth clients"
        rows={clients}
        keyOf={({ clientId }) => clientId}
        columns={{
          Name: ({ clientId, name }) => <Named id={clientId}>{name}</Named>,
          Scopes: ({ scopes }) => <Chips items={scopes} />,
          Created: ({ createdAt }) => <Time at={createdAt} />,
        }}
        actions={({ clientId: id, name }) => (
          <DialogButton
            label="Delete"
            name={`Delete ${name}`}
            title={`Delete ${name}?`}
            confirm="Delete client"
            danger
            act={() => api.call('DELETE /v1/admin/clients/{id}', { id }).then(() => 'Deleted the client.')}
            onDone={clients.reload}
          >
            <p>It loses access at once, and so do the tokens that it already has.</p>
          </DialogButton>
        )}
        empty={
          <Empty title="No OAuth clients yet">
            Create one for a service that calls agents. A stolen token is useless without the client&apos;s key.
          </Empty>
        }
      />
    </Section>
  );
}

export const Credentials = () => (
  <Page title="Credentials">
    <ApiKeys />
    <Clients />
  </Page>
);
