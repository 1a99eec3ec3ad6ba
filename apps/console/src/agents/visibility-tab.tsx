import { useLayoutEffect, useState } from 'preact/hooks';
import { editsTo } from '../data/edits.js';
import { useAction } from '../data/use-action.js';
import { useSession } from '../shell/session.js';
import { Form } from '../ui/form.js';
import { Failure, isRefusal } from '../ui/notices.js';
import { announce } from '../ui/toasts.js';
import { ConfirmWidening, ProposedAudiences } from './audiences.js';
import { ExposureFields, exposureOf, formOf, widens } from './exposure.js';
import { type LoadedAgent, outcomeOf, versionOf } from './loaded-agent.js';

export function VisibilityTab({ agent, reload }: { agent: LoadedAgent; reload: () => void }) {
  const { api } = useSession();
  const { slug, unchanged } = agent;
  const [form, setForm] = useState(formOf(agent));
  const [confirming, setConfirming] = useState(false);
  const { run, busy, error, forget } = useAction();
  const version = versionOf(agent);
  useLayoutEffect(() => {
    setForm(formOf(agent));
    forget();
  }, [version]);

  const wanted = exposureOf(form, agent);
  const edits = editsTo(agent, wanted);
  const edited = Object.keys(edits).length > 0;

  const save = async () =>
    outcomeOf(
      await api.send('PATCH /v1/admin/agents/{slug}', { slug, body: edits, headers: unchanged }),
      'Saved who can see this agent.',
    );
  function submit() {
    if (widens(agent, wanted)) setConfirming(true);
    else if (edited) run(() => save().then(announce).then(reload));
  }

  return (
    <>
      <Form class="panel" onSubmit={submit}>
        <ExposureFields form={form} onChange={setForm} />
        <Failure error={error}>
          {isRefusal(error, 'precondition_failed') && (
            <button type="button" onClick={reload}>
              Reload
            </button>
          )}
        </Failure>
        <div class="actions">
          <button class="primary" aria-disabled={!edited} aria-busy={busy}>
            Save visibility
          </button>
          {edited && (
            <button type="button" onClick={() => setForm(formOf(agent))}>
              Undo
            </button>
          )}
        </div>
      </Form>
      <ProposedAudiences key={version} slug={slug} proposed={edits} />
      {confirming && (
        <ConfirmWidening
          slug={slug}
          proposed={wanted}
          confirm="Widen visibility"
          act={save}
          onDone={reload}
          onFailed={reload}
          onClose={() => setConfirming(false)}
        />
      )}
    </>
  );
}
