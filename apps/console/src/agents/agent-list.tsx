import type { Input } from '#client';
import { TYPING_PAUSE_MS } from '../data/use-load.js';
import { usePages } from '../data/use-pages.js';
import { useFilters } from '../shell/address.js';
import { SearchField, Select } from '../ui/form.js';
import { Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { NothingMatches, Table } from '../ui/table.js';
import { Named, Time } from '../ui/values.js';
import { Health, VISIBILITIES, Visibility } from './exposure.js';

type Filters = Pick<Input<'GET /v1/admin/agents'>, 'q' | 'a2aVisibility' | 'reachable'>;

const AddAgent = ({ label }: { label: string }) => (
  <a class="button primary" href="#/agents/_new">
    {label}
  </a>
);

export function AgentList() {
  const [{ q = '', a2aVisibility, reachable }, setFilters] = useFilters<Filters>();
  const filters = { q: q.trim() || undefined, a2aVisibility, reachable };
  const agents = usePages('GET /v1/admin/agents', filters, { delayMs: TYPING_PAUSE_MS });

  return (
    <Page
      title="Agents"
      lead="The cards that your tenant publishes, and who can see them."
      actions={<AddAgent label="Add agent" />}
    >
      <div class="filters" role="search">
        <SearchField placeholder="Name, slug or description" value={q} onInput={(text) => setFilters({ q: text })} />
        <Select
          label="Visibility"
          options={[['', 'Any'], ...Object.entries(VISIBILITIES).map(([value, { label }]) => [value, label] as const)]}
          value={a2aVisibility}
          onChange={(value) => setFilters({ a2aVisibility: value })}
        />
        <Select
          label="Health"
          options={[
            ['', 'Any'],
            ['true', 'Reachable'],
            ['false', 'Unreachable'],
          ]}
          value={reachable}
          onChange={(value) => setFilters({ reachable: value })}
        />
      </div>
      <Table
        label="Agents"
        rows={agents}
        keyOf={({ id }) => id}
        columns={{
          Agent: ({ slug, name }) => (
            <Named id={slug}>
              <a href={`#/agents/${slug}`}>{name}</a>
            </Named>
          ),
          Visibility: (agent) => <Visibility agent={agent} />,
          Health: (agent) => <Health reachable={agent.reachable} />,
          Revision: ({ revision }) => revision,
          Updated: ({ updatedAt }) => <Time at={updatedAt} />,
        }}
        empty={
          Object.values(filters).some(Boolean) ? (
            <NothingMatches noun="agents" clear={() => setFilters(null)} />
          ) : (
            <Empty title="No agents yet" action={<AddAgent label="Add your first agent" />}>
              Paste an A2A agent card, or import one from its URL. It stays internal until you choose who can see it.
            </Empty>
          )
        }
      />
    </Page>
  );
}
