import { useEffect } from 'preact/hooks';
import type { Item } from '#client';
import { useLoad } from '../data/use-load.js';
import { usePages } from '../data/use-pages.js';
import { useFilters } from '../shell/address.js';
import { useSession } from '../shell/session.js';
import { ActionButton } from '../ui/action-button.js';
import { Select } from '../ui/form.js';
import { Empty } from '../ui/notices.js';
import { Page } from '../ui/page.js';
import { NothingMatches, Table } from '../ui/table.js';
import { Badge, counted, Muted, Named, Time } from '../ui/values.js';

const DELIVERIES = 'GET /v1/admin/webhooks/{id}/deliveries';
type Delivery = Item<typeof DELIVERIES>;

const TONES = { pending: 'warning', delivered: 'good', failed: 'danger' } as const;
const POLL_MS = 2000;

const LastAttempt = ({ delivery: { attempts, lastStatus, lastError, nextAttemptAt } }: { delivery: Delivery }) => (
  <>
    {lastError ?? (lastStatus ? `HTTP ${lastStatus}` : <Muted>Not tried yet</Muted>)}
    {attempts > 0 && (
      <p class="muted small">
        {counted(attempts, 'attempt')}
        {nextAttemptAt && (
          <>
            , next at <Time at={nextAttemptAt} />
          </>
        )}
      </p>
    )}
  </>
);

export function Deliveries({ id }: { id: string }) {
  const { api } = useSession();
  const [{ status }, setFilters] = useFilters<Pick<Delivery, 'status'>>();
  const { data: webhook } = useLoad((signal) => api.call('GET /v1/admin/webhooks/{id}', { id, signal }));
  const deliveries = usePages(DELIVERIES, { id, status });
  useEffect(() => {
    if (!deliveries.data?.some((delivery) => delivery.status === 'pending')) return undefined;
    const timer = setTimeout(deliveries.reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [deliveries.data]);

  const ping = () => api.call('POST /v1/admin/webhooks/{id}/ping', { id }).then(() => 'Queued a test message.');
  const redeliver = (deliveryId: string) =>
    api
      .call('POST /v1/admin/webhooks/{id}/deliveries/{deliveryId}/redeliver', { id, deliveryId })
      .then(() => 'Queued the message again.');

  return (
    <Page
      parent={['Webhooks', '#/webhooks']}
      title="Deliveries"
      lead={webhook && <code>{webhook.url}</code>}
      actions={
        <ActionButton act={ping} onDone={deliveries.reload}>
          Send a ping
        </ActionButton>
      }
    >
      <div class="actions">
        <Select
          label="Status"
          options={[['', 'Any'], ...Object.keys(TONES).map((one) => [one, one] as const)]}
          value={status}
          onChange={(value) => setFilters({ status: value })}
        />
      </div>
      <Table
        label="Deliveries"
        rows={deliveries}
        keyOf={(delivery) => delivery.id}
        columns={{
          Event: ({ type, eventId }) => <Named id={eventId}>{type}</Named>,
          Status: (delivery) => <Badge tone={TONES[delivery.status]}>{delivery.status}</Badge>,
          'Last attempt': (delivery) => <LastAttempt delivery={delivery} />,
          Queued: ({ createdAt }) => <Time at={createdAt} />,
        }}
        actions={(delivery) => (
          <ActionButton
            name={`Redeliver ${delivery.type}`}
            act={() => redeliver(delivery.id)}
            onDone={deliveries.reload}
          >
            Redeliver
          </ActionButton>
        )}
        empty={
          status ? (
            <NothingMatches noun="deliveries" clear={() => setFilters(null)} />
          ) : (
            <Empty title="Nothing has been sent yet">
              Send a ping to check that your service gets messages and can verify them.
            </Empty>
          )
        }
      />
    </Page>
  );
}
