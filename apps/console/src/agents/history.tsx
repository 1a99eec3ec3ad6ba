import { useLayoutEffect, useState } from 'preact/hooks';
import { useActorNames } from '../data/use-actor-names.js';
import { TYPING_PAUSE_MS, useLoad } from '../data/use-load.js';
import { usePages } from '../data/use-pages.js';
import { useSession } from '../shell/session.js';
import { DialogButton } from '../ui/dialog.js';
import { Field } from '../ui/form.js';
import { Empty, Loaded } from '../ui/notices.js';
import { Section } from '../ui/page.js';
import { Table } from '../ui/table.js';
import { Badge, Time } from '../ui/values.js';
import { Differences } from './differences.js';
import { type LoadedAgent, outcomeOf } from './loaded-agent.js';
import { PublisherSignature } from './overview.js';

function Comparison({ slug, from, to }: { slug: string; from: number; to: number }) {
  const { api } = useSession();
  const diff = useLoad(
    (signal) => api.call('GET /v1/admin/agents/{slug}/diff', { slug, from, to, signal }),
    [from, to],
    TYPING_PAUSE_MS,
  );
  return (
    <div aria-busy={diff.loading}>
      <Loaded load={diff}>{({ changes }) => <Differences changes={changes} />}</Loaded>
    </div>
  );
}

export function History({ agent, reload }: { agent: LoadedAgent; reload: () => void }) {
  const { api } = useSession();
  const { slug, revision: live, unchanged } = agent;
  const revisions = usePages('GET /v1/admin/agents/{slug}/revisions', { slug }, { limit: 10 });
  const nameOf = useActorNames();
  const latest = { from: String(live - 1), to: String(live) };
  const [compared, setCompared] = useState(latest);
  useLayoutEffect(() => {
    if (revisions.data) revisions.reload();
    setCompared(latest);
  }, [live]);
  const within = (typed: string) => Math.min(live, Math.max(1, Math.trunc(Number(typed))));

  const rollBack = async (revision: number) =>
    outcomeOf(
      await api.send('POST /v1/admin/agents/{slug}/rollback', { slug, body: { revision }, headers: unchanged }),
      `The card of revision ${revision} is live again.`,
    );

  return (
    <>
      <Table
        label="Revisions"
        rows={revisions}
        keyOf={({ revision }) => revision}
        columns={{
          Revision: ({ revision }) => (
            <>
              <strong>Revision {revision}</strong> {revision === live && <Badge tone="good">Live</Badge>}
            </>
          ),
          Published: ({ createdAt }) => <Time at={createdAt} />,
          By: ({ actor }) => nameOf(actor),
          Signature: ({ publisherSignature }) => <PublisherSignature verdict={publisherSignature} />,
        }}
        actions={({ revision }) =>
          revision !== live && (
            <DialogButton
              label="Roll back"
              name={`Roll back to revision ${revision}`}
              title={`Roll back to revision ${revision}?`}
              wide
              act={() => rollBack(revision)}
              onDone={reload}
              onFailed={reload}
            >
              <p>
                Its card is published as a new revision, with these changes to the live one. Visibility stays as it is.
              </p>
              <Comparison slug={slug} from={live} to={revision} />
            </DialogButton>
          )
        }
      />
      <Section title="Differences">
        {live > 1 ? (
          <div class="panel stack">
            <div class="actions">
              {(['from', 'to'] as const).map((end) => (
                <Field key={end} label={end === 'from' ? 'From revision' : 'To revision'}>
                  <input
                    type="number"
                    min={1}
                    max={live}
                    value={compared[end]}
                    onInput={(event) => setCompared({ ...compared, [end]: event.currentTarget.value })}
                  />
                </Field>
              ))}
            </div>
            <Comparison slug={slug} from={within(compared.from)} to={within(compared.to)} />
          </div>
        ) : (
          <Empty title="Nothing to compare yet">
            Each change to the card makes a revision that you can compare and roll back to.
          </Empty>
        )}
      </Section>
    </>
  );
}
