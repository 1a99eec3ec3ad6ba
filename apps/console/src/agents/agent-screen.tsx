import { useRef } from 'preact/hooks';
import { useLoad } from '../data/use-load.js';
import { goTo } from '../shell/address.js';
import { useSession } from '../shell/session.js';
import { DialogButton } from '../ui/dialog.js';
import { Loaded, Notice } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { Visibility } from './exposure.js';
import { History } from './history.js';
import { isHeld, loadAgent, type LoadedAgent, outcomeOf } from './loaded-agent.js';
import { Overview } from './overview.js';
import { VisibilityTab } from './visibility-tab.js';

const TABS = [
  { path: 'overview', label: 'Overview', Tab: Overview },
  { path: 'visibility', label: 'Visibility', Tab: VisibilityTab },
  { path: 'history', label: 'History', Tab: History },
] as const;

function DeleteAgent({ agent: { slug, unchanged }, reload }: { agent: LoadedAgent; reload: () => void }) {
  const { api } = useSession();
  const waits = useRef(false);
  async function act() {
    const answer = await api.send('DELETE /v1/admin/agents/{slug}', { slug, headers: unchanged });
    waits.current = isHeld(answer);
    return outcomeOf(answer, `Deleted ${slug}.`);
  }
  return (
    <DialogButton
      label="Delete"
      title={`Delete ${slug}?`}
      confirm="Delete agent"
      danger
      act={act}
      onFailed={reload}
      onDone={() => (waits.current ? reload() : goTo('/agents'))}
    >
      <p>Its card and all its revisions go for good. To keep them but hide the agent, make it internal instead.</p>
    </DialogButton>
  );
}

export function AgentScreen({ slug, tab }: { slug: string; tab?: string }) {
  const { api, role } = useSession();
  const load = useLoad((signal) => loadAgent(api, slug, signal));
  const { data, reload } = load;
  const current = TABS.find(({ path }) => path === tab) ?? TABS[0];

  return (
    <Page
      parent={['Agents', '#/agents']}
      title={data?.name ?? slug}
      lead={
        data && (
          <>
            <code>{slug}</code> <Visibility agent={data} />
          </>
        )
      }
      actions={
        data && (
          <>
            <DeleteAgent agent={data} reload={reload} />
            <a class="button primary" href={`#/agents/${slug}/edit`}>
              Edit card
            </a>
          </>
        )
      }
    >
      <Loaded load={load}>
        {(agent) => (
          <>
            {agent.approvals.map(({ id, reasons }) => (
              <Notice key={id} tone="warning">
                A change waits for approval. {reasons.join(' ')}{' '}
                {role === 'admin' && <a href={`#/approvals/${id}`}>Review it</a>}
              </Notice>
            ))}
            <nav class="tabs" aria-label="Agent">
              {TABS.map(({ path, label }) => (
                <a key={path} href={`#/agents/${slug}/${path}`} aria-current={path === current.path && 'page'}>
                  {label}
                </a>
              ))}
            </nav>
            <current.Tab agent={agent} reload={reload} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
