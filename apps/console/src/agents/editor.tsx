import { useRef, useState } from 'preact/hooks';
import { indented } from '../data/json-text.js';
import { useAction } from '../data/use-action.js';
import { useLoad } from '../data/use-load.js';
import { goTo } from '../shell/address.js';
import { useSession } from '../shell/session.js';
import { Dialog } from '../ui/dialog.js';
import { Form } from '../ui/form.js';
import { Loaded, Notice } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { announce } from '../ui/toasts.js';
import { ConfirmWidening, ProposedAudiences } from './audiences.js';
import { CardFields } from './card-fields.js';
import { type Draft, useDraft } from './drafts.js';
import { CLOSED, type Exposure, ExposureFields, exposureOf, formOf, widens } from './exposure.js';
import { isHeld, loadAgent, loadAgentIfAny, type LoadedAgent, outcomeOf, preconditionOf } from './loaded-agent.js';
import { publish } from './publish.js';
import { Refusal, useDryRun, Validation } from './validation.js';

/** The part of a draft that depends on the agent that it would replace, if there is one. */
const basisOn = (live?: LoadedAgent): Pick<Draft, 'liveSource' | 'exposure' | 'precondition'> => ({
  liveSource: live?.source,
  exposure: live ? undefined : formOf(CLOSED),
  precondition: preconditionOf(live),
});

const BLANK: Draft = { slug: '', from: 'json', text: '', sourceUrl: '', headerName: '', headerValue: '', ...basisOn() };

function Editor({ address, start, back }: { address: string; start: Draft; back: string }) {
  const { api } = useSession();
  const [held, setDraft] = useDraft(address);
  const draft = held ?? start;
  const { run, busy, error, forget } = useAction();
  function edit(edits: Partial<Draft>) {
    forget();
    setDraft({ ...draft, ...edits });
  }
  const [question, setQuestion] = useState<{ widen: Exposure & { card?: object } } | 'discard'>();
  // A check that ran after publishing would find the slug taken, by this very agent.
  const dryRun = useDryRun(draft, busy || question !== undefined);
  const destination = useRef(back);
  const publishButton = useRef<HTMLButtonElement>(null);

  const slug = draft.slug.trim();
  const settings = draft.exposure && exposureOf(draft.exposure);
  async function catchUp() {
    const live = await loadAgentIfAny(api, slug);
    edit(basisOn(live));
    if (!live) announce('This agent has been deleted. Publishing your draft adds it again, as a new agent.');
  }
  const rebase = settings ? undefined : () => run(catchUp);

  async function save() {
    const answer = await publish(api, draft);
    if (!isHeld(answer)) destination.current = `/agents/${slug}`;
    return outcomeOf(answer, `Revision ${answer.data.revision} of ${slug} is live.`);
  }
  function leave() {
    setDraft(undefined);
    goTo(destination.current);
  }
  async function submit() {
    // A field would drop the focus once it is disabled.
    publishButton.current?.focus();
    if (!settings || !widens(CLOSED, settings)) return save().then(announce).then(leave);
    const { card } = (await publish(api, draft, { dryRun: 'true' })).data;
    setQuestion({ widen: { ...settings, card } });
  }

  const dismiss = () => setQuestion(undefined);
  return (
    <>
      <Form onSubmit={() => run(submit)}>
        {draft.liveSource && draft.from === 'json' && (
          <Notice tone="warning">Publishing JSON ends the import, so the card will no longer follow its source.</Notice>
        )}
        {/* An edit during a request would be lost, or published without its audiences being shown. */}
        <fieldset class="stack" disabled={busy}>
          <div class="columns">
            <CardFields draft={draft} edit={edit} />
            <Validation draft={draft} dryRun={dryRun} rebase={rebase} />
          </div>
          {draft.exposure && (
            <div class="panel stack">
              <ExposureFields form={draft.exposure} onChange={(exposure) => edit({ exposure })} />
            </div>
          )}
        </fieldset>
        <Refusal error={error} rebase={rebase} />
        <div class="actions">
          <button ref={publishButton} class="primary" aria-busy={busy}>
            Publish
          </button>
          <button type="button" onClick={held ? () => setQuestion('discard') : leave}>
            Cancel
          </button>
        </div>
      </Form>
      {dryRun.data && (
        <ProposedAudiences
          key={draft.precondition['if-match']}
          slug={dryRun.data.slug}
          proposed={{ ...settings, card: dryRun.data.card }}
        />
      )}
      {question === 'discard' && (
        <Dialog
          title="Discard your draft?"
          confirm="Discard draft"
          danger

          onDone={leave}
          onClose={dismiss}
        >
          <p>What you typed has not been published.</p>
        </Dialog>
      )}
      {typeof question === 'object' && (
        <ConfirmWidening
          slug={slug}
          proposed={question.widen}
          confirm="Publish"
          act={save}
          onDone={leave}
          onClose={dismiss}
        />
      )}
    </>
  );
}

export const NewAgent = () => (
  <Page parent={['Agents', '#/agents']} title="Add an agent">
    <Editor address="#/agents/_new" start={BLANK} back="/agents" />
  </Page>
);

export function EditAgent({ slug }: { slug: string }) {
  const { api } = useSession();
  const start = useLoad(async (signal): Promise<Draft> => {
    // In this order, a change between the two fails the precondition and is not overwritten.
    const live = await loadAgent(api, slug, signal);
    const { source } = live;
    const { text } = await api.send('GET /v1/admin/agents/{slug}/source', { slug, signal });
    return {
      slug,
      from: source ? 'url' : 'json',
      text: text.trim().includes('\n') ? text : indented(text),
      sourceUrl: source?.url ?? '',
      headerName: source?.headerName ?? '',
      headerValue: '',
      ...basisOn(live),
    };
  });
  const address = `#/agents/${slug}/edit`;
  // A draft stays within reach even if its agent has been deleted meanwhile.
  const [held] = useDraft(address);
  return (
    <Page parent={[slug, `#/agents/${slug}`]} title="Edit card">
      <Loaded load={{ ...start, data: start.data ?? held }}>
        {(draft) => <Editor address={address} start={draft} back={`/agents/${slug}`} />}
      </Loaded>
    </Page>
  );
}
