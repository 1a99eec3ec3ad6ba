import { usePages } from '../data/use-pages.js';
import { useSession } from '../shell/session.js';
import { DialogButton } from '../ui/dialog.js';
import { Check } from '../ui/form.js';
import { Loaded } from '../ui/notices.js';
import { Page, Section } from '../ui/page.js';
import { Pager } from '../ui/table.js';
import { Badge, Facts, Time } from '../ui/values.js';
import { type SigningKey, TimelineLegend, timelineOf } from './key-timeline.js';

const TONES = { pending: 'info', active: 'good', retiring: 'warning', retired: 'neutral', revoked: 'danger' } as const;

function KeyDates({
  signingKey: { state, createdAt, activatedAt, replacedAt, withdrawnAt, dueAt },
}: {
  signingKey: SigningKey;
}) {
  const dates = {
    Published: createdAt,
    'Began signing': activatedAt,
    'Stopped signing': replacedAt,
    [state === 'pending' ? 'Begins signing' : 'Leaves the key set']: dueAt,
    'Left the key set': withdrawnAt,
  };
  return (
    <Facts facts={Object.fromEntries(Object.entries(dates).map(([label, at]) => [label, at && <Time at={at} />]))} />
  );
}

function FleetSecret() {
  const { api } = useSession();
  async function rotate(form: FormData) {
    const body = { immediate: form.has('immediate') };
    return { 'Fleet secret': (await api.call('POST /v1/admin/fleet-secret/rotate', { body })).fleetSecret };
  }
  return (
    <div class="panel">
      <Section
        title="Fleet secret"
        lead="The shared secret behind the fleet card's X-Fleet-Signature header."
        actions={
          <DialogButton label="Rotate secret" title="Rotate the fleet secret?" act={rotate}>
            <p>The old secret also signs for an overlap, which gives your clients time to switch.</p>
            <Check name="immediate" label="End the old secret now" hint="Clients that still use it fail at once." />
          </DialogButton>
        }
      />
    </div>
  );
}

export function SigningKeys() {
  const { api } = useSession();
  const keys = usePages('GET /v1/admin/keys', {}, { limit: 10 });
  async function rotate(form: FormData) {
    const { state } = await api.call('POST /v1/admin/keys/rotate', { body: { immediate: form.has('immediate') } });
    return state === 'active' ? 'The new key is signing.' : 'The next key is published, and takes over by itself.';
  }
  const revoke = (id: string) => api.call('POST /v1/admin/keys/{id}/revoke', { id }).then(() => 'Revoked the key.');

  function draw(page: SigningKey[]) {
    const trackOf = timelineOf(page);
    return (
      <div class="panel stack">
        <TimelineLegend />
        <ol class="timeline" aria-label="Signing keys">
          {page.map((key) => (
            <li key={key.id} class="part">
              <div class="heading">
                <div class="actions">
                  <Badge tone={TONES[key.state]}>{key.state}</Badge>
                  <code>{key.id}</code>
                </div>
                {!key.withdrawnAt && (
                  <DialogButton
                    label="Revoke"
                    name={`Revoke ${key.id}`}
                    title="Revoke this key?"
                    confirm="Revoke key"
                    danger
                    act={() => revoke(key.id)}
                    onDone={keys.reload}
                  >
                    <p>
                      <code>{key.id}</code> leaves the key set now, and cards that it signed no longer verify.
                      {key.state === 'active' && ' A new key takes over at once.'}
                    </p>
                  </DialogButton>
                )}
              </div>
              {trackOf(key)}
              <KeyDates signingKey={key} />
            </li>
          ))}
        </ol>
      </div>
    );
  }

  return (
    <Page
      title="Signing keys"
      lead="These Ed25519 keys sign your cards. They rotate by themselves."
      actions={
        <DialogButton label="Rotate key" title="Rotate the signing key?" primary act={rotate} onDone={keys.reload}>
          <p>The next key is published now, and begins to sign once verifiers have had time to fetch it.</p>
          <Check
            name="immediate"
            label="Sign with it at once"
            hint="Verifiers fail until they fetch the key set again."
          />
        </DialogButton>
      }
    >
      <Loaded load={keys}>{draw}</Loaded>
      <Pager label="Signing keys" pages={keys} />
      <FleetSecret />
    </Page>
  );
}
