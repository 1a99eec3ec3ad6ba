import { parseJson } from '../data/json-text.js';
import { useLoad } from '../data/use-load.js';
import { useSession } from '../shell/session.js';
import { ActionButton } from '../ui/action-button.js';
import { DialogButton } from '../ui/dialog.js';
import { Field, textOf } from '../ui/form.js';
import { Empty } from '../ui/notices.js';
import { Section } from '../ui/page.js';
import { Table } from '../ui/table.js';
import { Badge, counted, JsonDetails, Named, Time } from '../ui/values.js';

export function PublisherKeys() {
  const { api } = useSession();
  const pinned = useLoad(async (signal) => (await api.call('GET /v1/admin/publisher-keys', { signal })).publisherKeys);
  async function pin(form: FormData) {
    const key = textOf(form, 'key');
    const given = /^https?:/i.test(key) ? { jwksUrl: key } : { jwk: parseJson(key) as Record<string, unknown> };
    await api.call('POST /v1/admin/publisher-keys', { body: { name: textOf(form, 'name'), ...given } });
    return 'Pinned the key.';
  }
  async function refresh(id: string) {
    const { error } = await api.call('POST /v1/admin/publisher-keys/{id}/refresh', { id });
    if (error) throw new Error(error);
    return 'Fetched the key set.';
  }

  return (
    <Section
      title="Publisher keys"
      lead="The only keys that a signature on an incoming card is checked against."
      actions={
        <DialogButton label="Pin a key" title="Pin a publisher's key" confirm="Pin" act={pin} onDone={pinned.reload}>
          <Field label="Name">
            <input name="name" required maxLength={200} autocomplete="off" />
          </Field>
          <Field label="Public key" hint="A public JWK for ES256, RS256 or EdDSA, or the URL of a key set.">
            <textarea name="key" rows={5} required spellcheck={false} />
          </Field>
        </DialogButton>
      }
    >
      <Table
        label="Publisher keys"
        rows={pinned}
        keyOf={({ id }) => id}
        columns={{
          Name: ({ id, name }) => <Named id={id}>{name}</Named>,
          Key: ({ jwk, jwksUrl, keys, error }) => (
            <>
              {jwksUrl && <code>{jwksUrl}</code>}
              {error && (
                <p>
                  <Badge tone="danger">Unreachable</Badge> {error}
                </p>
              )}
              <JsonDetails label={counted(keys?.length ?? 1, 'key')} value={jwk ?? keys} />
            </>
          ),
          Pinned: ({ createdAt }) => <Time at={createdAt} />,
        }}
        actions={({ id, name, jwksUrl }) => (
          <>
            {jwksUrl && (
              <ActionButton name={`Refresh ${name}`} act={() => refresh(id)} onDone={pinned.reload}>
                Refresh
              </ActionButton>
            )}
            <DialogButton
              label="Unpin"
              name={`Unpin ${name}`}
              title={`Unpin ${name}?`}
              danger
              act={() => api.call('DELETE /v1/admin/publisher-keys/{id}', { id }).then(() => 'Unpinned the key.')}
              onDone={pinned.reload}
            >
              <p>New cards that it signs no longer verify. Earlier revisions keep their verdict.</p>
            </DialogButton>
          </>
        )}
        empty={
          <Empty title="No keys are pinned">
            Pin your build server&apos;s key to tell which cards really came from it.
          </Empty>
        }
      />
    </Section>
  );
}
