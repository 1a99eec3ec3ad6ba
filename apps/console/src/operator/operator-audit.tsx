import { usePages } from '../data/use-pages.js';
import { Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { Table } from '../ui/table.js';
import { Time } from '../ui/values.js';

export const OperatorAudit = () => (
  <Page title="Audit" lead="Events that outlast any tenant. Each tenant's own changes are in its own log.">
    <Table
      label="Events"
      rows={usePages('GET /v1/audit', {})}
      keyOf={({ id }) => id}
      columns={{
        Event: ({ type }) => <span class="name">{type}</span>,
        Subject: ({ subject }) => <code>{subject}</code>,
        Time: ({ at }) => <Time at={at} />,
      }}
      empty={
        <Empty title="Nothing has happened yet">Tenant deletions and changes of the master key appear here.</Empty>
      }
    />
  </Page>
);
