import type { Input, Item } from '#client';
import { useActorNames } from '../data/use-actor-names.js';
import { TYPING_PAUSE_MS } from '../data/use-load.js';
import { usePages } from '../data/use-pages.js';
import { useFilters } from '../shell/address.js';
import { Field, instantOf, Select } from '../ui/form.js';
import { Page } from '../ui/page.js';
import { NothingMatches, Table } from '../ui/table.js';
import { JsonDetails, Named, Time } from '../ui/values.js';

const AUDIT = 'GET /v1/admin/audit';
type Filters = Pick<Input<typeof AUDIT>, 'type' | 'actor' | 'subject' | 'since' | 'until'>;

const EVENTS: Record<string, string> = {
  'agent.created': 'Agent created',
  'agent.updated': 'Agent changed',
  'agent.deleted': 'Agent deleted',
  'agent.unreachable': 'Agent unreachable',
  'agent.reachable': 'Agent reachable again',
  'approval.requested': 'Approval requested',
  'approval.approved': 'Change approved',
  'approval.rejected': 'Change rejected',
  'approval.withdrawn': 'Change withdrawn',
  'api_key.created': 'API key created',
  'api_key.deleted': 'API key deleted',
  'client.created': 'Client created',
  'client.deleted': 'Client deleted',
  'key.published': 'Signing key published',
  'key.activated': 'Signing key activated',
  'key.retired': 'Signing key retired',
  'key.revoked': 'Signing key revoked',
  'fleet_secret.created': 'Fleet secret created',
  'fleet_secret.expired': 'Fleet secret expired',
  'publisher_key.created': 'Publisher key pinned',
  'publisher_key.updated': 'Publisher key changed',
  'publisher_key.deleted': 'Publisher key unpinned',
  'webhook.created': 'Webhook added',
  'webhook.deleted': 'Webhook deleted',
  'tenant.created': 'Tenant created',
  'tenant.updated': 'Tenant changed',
} satisfies Record<NonNullable<Filters['type']>, string>;

function Subject({ event: { subject, details } }: { event: Item<typeof AUDIT> }) {
  const known = Object(details) as { slug?: string; name?: string };
  return (
    <>
      <Named id={subject}>{known.slug ?? known.name}</Named>
      {Object.keys(known).length > 0 && <JsonDetails label="Details" value={details} />}
    </>
  );
}

export function Audit() {
  const [filters, setFilters] = useFilters<Filters>();
  const { type, actor, subject, since, until } = filters;
  const events = usePages(
    AUDIT,
    {
      type,
      actor: actor?.trim() || undefined,
      subject: subject?.trim() || undefined,
      since: instantOf(since),
      until: instantOf(until),
    },
    { delayMs: TYPING_PAUSE_MS },
  );
  const nameOf = useActorNames();
  const typed = (name: keyof Filters) => ({
    value: filters[name] ?? '',
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => setFilters({ [name]: currentTarget.value }),
  });

  return (
    <Page title="Audit" lead="Every change to this tenant, newest first.">
      <div class="filters even" role="search">
        <Select
          label="Event"
          options={[['', 'Any'], ...Object.entries(EVENTS)]}
          value={type}
          onChange={(value) => setFilters({ type: value })}
        />
        <Field label="Subject">
          <input placeholder="An id" {...typed('subject')} />
        </Field>
        <Field label="Actor">
          <input placeholder="An id, or operator" {...typed('actor')} />
        </Field>
        <Field label="Since">
          <input type="datetime-local" {...typed('since')} />
        </Field>
        <Field label="Until">
          <input type="datetime-local" {...typed('until')} />
        </Field>
      </div>
      <Table
        label="Events"
        rows={events}
        keyOf={({ id }) => id}
        columns={{
          Event: (event) => <span class="name">{EVENTS[event.type] ?? event.type}</span>,
          Subject: (event) => <Subject event={event} />,
          Actor: ({ actor: id }) => (nameOf(id) === id ? id : <Named id={id}>{nameOf(id)}</Named>),
          Time: ({ at }) => <Time at={at} />,
        }}
        empty={<NothingMatches noun="events" clear={() => setFilters(null)} />}
      />
    </Page>
  );
}
