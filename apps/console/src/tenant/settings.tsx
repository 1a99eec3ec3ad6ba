import { Fragment } from 'preact';
import type { Output } from '#client';
import { editsTo } from '../data/edits.js';
import { useAction } from '../data/use-action.js';
import { useLoad } from '../data/use-load.js';
import { useSession } from '../shell/session.js';
import { Check, Field, Form, linesOf, textOf } from '../ui/form.js';
import { Failure, Loaded } from '../ui/notices.js';
import { Page, Section } from '../ui/page.js';
import { announce } from '../ui/toasts.js';
import { AgentCount, Facts, Time } from '../ui/values.js';
import { PublisherKeys } from './publisher-keys.js';

function Rules({ tenant, reload }: { tenant: Output<'GET /v1/admin/tenant'>; reload: () => void }) {
  const { api } = useSession();
  const { run, busy, error } = useAction();
  async function save(form: FormData) {
    const body = editsTo(tenant, {
      requireApproval: form.has('requireApproval'),
      requireSignedCards: form.has('requireSignedCards'),
      publicExtensions: linesOf(textOf(form, 'publicExtensions')),
    });
    await api.call('PATCH /v1/admin/tenant', { body });
    announce('Saved the settings.');
    reload();
  }
  return (
    <Form class="panel" onSubmit={(form) => run(() => save(form))}>
      <h2>Publishing rules</h2>
      <Fragment key={JSON.stringify(tenant)}>
        <Check
          name="requireApproval"
          label="Require approval"
          hint="Publishers' changes and refreshed cards wait for an admin."
          checked={tenant.requireApproval}
        />
        <Check
          name="requireSignedCards"
          label="Require signed cards"
          hint="A card is refused unless a pinned publisher key signed it."
          checked={tenant.requireSignedCards}
        />
        <Field label="Public extensions" hint="URIs of extensions that redacted cards show to anyone, one a line.">
          <textarea
            name="publicExtensions"
            rows={3}
            spellcheck={false}
            defaultValue={tenant.publicExtensions.join('\n')}
          />
        </Field>
      </Fragment>
      <Failure error={error} />
      <div class="actions">
        <button class="primary" aria-busy={busy}>
          Save settings
        </button>
      </div>
    </Form>
  );
}

export function TenantSettings() {
  const { api } = useSession();
  const load = useLoad((signal) => api.call('GET /v1/admin/tenant', { signal }));
  return (
    <Page title="Settings">
      <Loaded load={load}>
        {(tenant) => (
          <div class="columns">
            <Rules tenant={tenant} reload={load.reload} />
            <div class="panel">
              <Section title="Tenant" lead="The operator sets the name and the limit.">
                <Facts
                  facts={{
                    Name: tenant.name,
                    Id: <code>{tenant.id}</code>,
                    Agents: <AgentCount {...tenant} />,
                    Created: <Time at={tenant.createdAt} />,
                  }}
                />
              </Section>
            </div>
          </div>
        )}
      </Loaded>
      <PublisherKeys />
    </Page>
  );
}
