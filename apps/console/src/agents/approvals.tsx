import type { Output } from '#client';
import { editsTo } from '../data/edits.js';
import { useActorNames } from '../data/use-actor-names.js';
import { useLoad } from '../data/use-load.js';
import { usePages } from '../data/use-pages.js';
import { goTo } from '../shell/address.js';
import { useSession } from '../shell/session.js';
import { DialogButton } from '../ui/dialog.js';
import { Empty, Loaded, Notice } from '../ui/notices.js';
import { Page, Section } from '../ui/page.js';
import { Table } from '../ui/table.js';
import { Facts, Time } from '../ui/values.js';
import { ProposedAudiences } from './audiences.js';
import { Differences } from './differences.js';
import { type Agent, CLOSED } from './exposure.js';
import { loadAgentIfAny, versionOf, preconditionOf } from './loaded-agent.js';

type Approval = Output<'GET /v1/admin/approvals/{id}'>;

export function ApprovalList() {
  const approvals = usePages('GET /v1/admin/approvals', {});
  const nameOf = useActorNames();
  return (
    <Page
      title="Approvals"
      lead="Changes that wait for an admin, oldest first. The approved card stays live meanwhile."
    >
      <Table
        label="Approvals"
        rows={approvals}
        keyOf={({ id }) => id}
        columns={{
          Agent: ({ id, slug }) => (
            <a class="name" href={`#/approvals/${id}`}>
              {slug}
            </a>
          ),
          'Why it waits': ({ reasons }) => reasons.join(' '),
          By: ({ actor }) => nameOf(actor),
          Since: ({ createdAt }) => <Time at={createdAt} />,
        }}
        actions={({ id }) => (
          <a href={`#/approvals/${id}`} class="unbroken">
            Review
          </a>
        )}
        empty={
          <Empty title="Nothing is waiting" action={<a href="#/settings">Open settings</a>}>
            A risky change to an imported card always waits here. To review publishers&apos; changes too, turn on
            approval in the settings.
          </Empty>
        }
      />
    </Page>
  );
}

function settingChanges({ settings, sourceUrl }: Approval, live: Agent | undefined) {
  const now: Record<string, unknown> = { ...(live ?? CLOSED), sourceUrl: live?.source?.url ?? null };
  return Object.entries(editsTo<Record<string, unknown>>(now, { ...settings, sourceUrl })).map(([path, after]) => ({
    path,
    kind: 'changed' as const,
    before: now[path],
    after,
    breaking: false,
  }));
}

function Review({ approval, live }: { approval: Approval; live?: Agent }) {
  const { slug, reasons, risks, actor, createdAt, changes, card, settings, deletesAgent } = approval;
  const nameOf = useActorNames();
  const changedSettings = settingChanges(approval, live);
  return (
    <>
      {deletesAgent && <Notice tone="danger">Approving deletes this agent and all its revisions.</Notice>}
      {risks.map((risk) => (
        <Notice key={risk} tone="danger">
          {risk}
        </Notice>
      ))}
      {changes?.some(({ breaking }) => breaking) && (
        <Notice tone="warning">Callers that work with the live card may stop working.</Notice>
      )}
      <div class="panel">
        <Facts
          facts={{
            Agent: live ? <a href={`#/agents/${slug}`}>{live.name}</a> : 'A new agent',
            'Why it waits': reasons.map((reason) => <p key={reason}>{reason}</p>),
            By: nameOf(actor),
            Since: <Time at={createdAt} />,
          }}
        />
      </div>
      {changedSettings.length > 0 && (
        <Section title="Changes to the settings">
          <Differences changes={changedSettings} />
        </Section>
      )}
      {changes && (
        <Section title="Changes to the card">
          <Differences changes={changes} />
        </Section>
      )}
      {!deletesAgent && <ProposedAudiences slug={slug} proposed={{ ...settings, card }} />}
    </>
  );
}

export function ApprovalScreen({ id }: { id: string }) {
  const { api } = useSession();
  const load = useLoad(async (signal) => {
    const approval = await api.call('GET /v1/admin/approvals/{id}', { id, signal });
    return { approval, live: await loadAgentIfAny(api, approval.slug, signal) };
  });
  const { approval, live } = load.data ?? {};
  const onDone = () => goTo('/approvals');
  const reject = () => api.call('POST /v1/admin/approvals/{id}/reject', { id }).then(() => 'Rejected the change.');
  async function approve() {
    await api.call('POST /v1/admin/approvals/{id}/approve', {
      id,
      headers: preconditionOf(live),
    });
    return 'Approved the change.';
  }

  return (
    <Page
      parent={['Approvals', '#/approvals']}
      title={approval ? `Change to ${approval.slug}` : 'Change'}
      actions={
        approval && (
          <>
            <DialogButton label="Reject" title="Reject this change?" danger act={reject} onDone={onDone}>
              <p>It is discarded, and the agent stays as it is.</p>
            </DialogButton>
            <DialogButton
              label="Approve"
              title="Approve this change?"
              primary
              danger={approval.deletesAgent}
              act={approve}
              onFailed={load.reload}
              onDone={onDone}
            >
              <p>{approval.deletesAgent ? 'The agent and all its revisions go for good.' : 'It goes live at once.'}</p>
            </DialogButton>
          </>
        )
      }
    >
      <Loaded load={load}>{(loaded) => <Review key={versionOf(live)} {...loaded} />}</Loaded>
    </Page>
  );
}
