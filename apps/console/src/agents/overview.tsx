import { useSession } from '../shell/session.js';
import { ActionButton } from '../ui/action-button.js';
import { Findings, Notice } from '../ui/notices.js';
import { Section } from '../ui/page.js';
import { Badge, Facts, Muted, Time } from '../ui/values.js';
import { asCard, CardFacts } from './card-facts.js';
import { type Agent, Health } from './exposure.js';

export function PublisherSignature({ verdict: { status, reason } }: { verdict: Agent['publisherSignature'] }) {
  if (status === 'unsigned') return <Muted>Unsigned</Muted>;
  return status === 'verified' ? (
    <Badge tone="good">Verified</Badge>
  ) : (
    <>
      <Badge tone="danger">Not verified</Badge> {reason}
    </>
  );
}

function Source({ agent: { slug, source, reachable }, reload }: { agent: Agent; reload: () => void }) {
  const { api } = useSession();
  if (!source)
    return (
      <Section title="Health">
        <Muted>Not monitored. Fleetcard checks only cards that are imported from a URL.</Muted>
      </Section>
    );
  async function refresh() {
    const fresh = await api.call('POST /v1/admin/agents/{slug}/refresh', { slug });
    if (fresh.source?.error) throw new Error(`The source gave no usable card. ${fresh.source.error}`);
    return `Checked the source. Revision ${fresh.revision} is live.`;
  }
  return (
    <Section
      title="Health"
      actions={
        <ActionButton act={refresh} onDone={reload}>
          Refresh now
        </ActionButton>
      }
    >
      {source.error && <Notice tone="danger">{source.error} The last good card is still served.</Notice>}
      <Facts
        facts={{
          Status: <Health reachable={reachable} />,
          Source: <code>{source.cardUrl}</code>,
          Header: source.headerName && <code>{source.headerName}</code>,
          'Last check': <Time at={source.checkedAt} />,
          'Next check': <Time at={source.nextCheckAt} />,
        }}
      />
    </Section>
  );
}

export function Overview({ agent, reload }: { agent: Agent; reload: () => void }) {
  const card = asCard(agent.card);
  return (
    <div class="columns">
      <div class="stack">
        <div class="panel stack">
          <Section title="Card">
            <p class="prose">{card.description}</p>
            <CardFacts card={card} />
          </Section>
          {agent.adjustments.length > 0 && (
            <Section title="Adjustments" lead="What Fleetcard changed to make this a valid A2A 1.0 card.">
              <Findings findings={agent.adjustments} />
            </Section>
          )}
        </div>
        <div class="panel">
          <Section title="Details">
            <Facts
              facts={{
                Id: <code>{agent.id}</code>,
                Revision: agent.revision,
                Signature: <PublisherSignature verdict={agent.publisherSignature} />,
                Gateway: agent.publicUrl && <code>{agent.publicUrl}</code>,
                Created: <Time at={agent.createdAt} />,
                Updated: <Time at={agent.updatedAt} />,
              }}
            />
          </Section>
        </div>
      </div>
      <div class="panel">
        <Source agent={agent} reload={reload} />
      </div>
    </div>
  );
}
