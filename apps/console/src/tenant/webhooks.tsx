import { useLoad } from '../data/use-load.js';
import { useSession } from '../shell/session.js';
import { DialogButton } from '../ui/dialog.js';
import { Check, Field, textOf } from '../ui/form.js';
import { Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { Table } from '../ui/table.js';
import { Chips, Named, Time } from '../ui/values.js';

const FAMILIES = {
  'agent.*': 'An agent is created, changed or deleted, or its health changes.',
  'approval.*': 'A change waits for approval, or is decided.',
  'key.*': 'A signing key is published, activated, retired or revoked.',
};

export function Webhooks() {
  const { api } = useSession();
  const webhooks = useLoad(async (signal) => (await api.call('GET /v1/admin/webhooks', { signal })).webhooks);
  async function create(form: FormData) {
    if (!form.has('events')) throw new Error('Choose at least one kind of event.');
    const body = { url: textOf(form, 'url'), events: form.getAll('events') as (keyof typeof FAMILIES)[] };
    return { 'Signing secret': (await api.call('POST /v1/admin/webhooks', { body })).secret };
  }

  return (
    <Page
      title="Webhooks"
      lead="Signed messages to your own services when something changes."
      actions={
        <DialogButton
          label="Add webhook"
          title="Add a webhook"
          confirm="Add"
          primary
          act={create}
          onDone={webhooks.reload}
        >
          <Field label="URL">
            <input name="url" type="url" required placeholder="https://example.com/hooks/fleetcard" />
          </Field>
          <fieldset>
            <legend>Events</legend>
            {Object.entries(FAMILIES).map(([family, hint]) => (
              <Check key={family} name="events" value={family} label={family} hint={hint} checked />
            ))}
          </fieldset>
        </DialogButton>
      }
    >
      <Table
        label="Webhooks"
        rows={webhooks}
        keyOf={({ id }) => id}
        columns={{
          Endpoint: ({ id, url }) => (
            <Named id={id}>
              <a href={`#/webhooks/${id}`}>{url}</a>
            </Named>
          ),
          Events: ({ events }) => <Chips items={events} />,
          Created: ({ createdAt }) => <Time at={createdAt} />,
        }}
        actions={({ id, url }) => (
          <DialogButton
            label="Delete"
            name={`Delete ${url}`}
            title="Delete this webhook?"
            confirm="Delete webhook"
            danger
            act={() => api.call('DELETE /v1/admin/webhooks/{id}', { id }).then(() => 'Deleted the webhook.')}
            onDone={webhooks.reload}
          >
            <p>
              <code>{url}</code> gets no more messages, and its delivery log goes too.
            </p>
          </DialogButton>
        )}
        empty={
          <Empty title="No webhooks yet">
            Add one to hear at once when an agent changes, a change needs approval or a key rotates.
          </Empty>
        }
      />
    </Page>
  );
}
