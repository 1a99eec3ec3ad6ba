import type { Input, Output } from '#client';
import { type Load, TYPING_PAUSE_MS, useLoad } from '../data/use-load.js';
import { useSession } from '../shell/session.js';
import { Dialog } from '../ui/dialog.js';
import { Loaded } from '../ui/notices.js';
import { Section } from '../ui/page.js';
import { Badge, Chips, Facts, Muted } from '../ui/values.js';
import { asCard, CardFacts } from './card-facts.js';
import type { Exposure } from './exposure.js';

const PREVIEW = 'POST /v1/admin/agents/{slug}/preview';
type Preview = Output<typeof PREVIEW>;
type Proposed = Exclude<Input<typeof PREVIEW>['body'], string>;

/** Other tenants get the same fleet card as anonymous callers, who get no list. */
const AUDIENCES = {
  tenant: ['Your tenant', 'Clients with one of your credentials', 'In lists and the fleet card'],
  partner: ['Other tenants', "Clients with another tenant's credential", 'In lists'],
  anonymous: ['Anyone', 'Callers without a credential', 'In the public fleet card'],
} as const;

const DISCLOSURES = {
  extended: 'Whole card',
  partner: 'No internal identity',
  full: 'No identities',
  redacted: 'Redacted card',
  summary: 'Summary only',
  hidden: 'Not visible',
};

function usePreview(slug: string, body: Proposed): Load<Preview> {
  const { api } = useSession();
  return useLoad((signal) => api.call(PREVIEW, { slug, body, signal }), [slug, body], TYPING_PAUSE_MS);
}

function AudienceView({ audience, preview }: { audience: keyof typeof AUDIENCES; preview: Preview }) {
  const [title, who, where] = AUDIENCES[audience];
  const { disclosure, summary, card } = preview[audience];
  const noCard =
    disclosure === 'summary'
      ? 'They get no card.'
      : 'They get no card, because the operator has not turned on keyless discovery.';
  return (
    <div class={summary ? 'panel stack' : 'panel stack hidden-from'} role="group" aria-label={title}>
      <div>
        <div class="heading">
          <h3>{title}</h3>
          <Badge tone={summary ? 'info' : 'neutral'}>{DISCLOSURES[summary && !card ? 'summary' : disclosure]}</Badge>
        </div>
        <p class="muted small">{who}</p>
      </div>
      {summary ? (
        <>
          <div class="part">
            <h4>{where}</h4>
            <strong class="prose">{summary.name}</strong>
            <p class="prose">{summary.description}</p>
            <Chips items={summary.skills} none="No skills are listed." />
          </div>
          <div class="part">
            <h4>The card</h4>
            {card ? <CardFacts card={asCard(card)} /> : <Muted>{noCard}</Muted>}
          </div>
        </>
      ) : (
        <p class="part muted">They cannot tell that this agent exists.</p>
      )}
    </div>
  );
}

/** The server works these out by the same rule that serves each audience. */
const Audiences = ({ preview }: { preview: Load<Preview> }) => (
  <Loaded load={preview}>
    {(views) => (
      <div class="audiences" aria-busy={preview.loading}>
        {(['tenant', 'partner', 'anonymous'] as const).map((audience) => (
          <AudienceView key={audience} audience={audience} preview={views} />
        ))}
      </div>
    )}
  </Loaded>
);

export const ProposedAudiences = ({ slug, proposed }: { slug: string; proposed: Proposed }) => (
  <Section title={Object.keys(proposed).length ? 'What each audience would see' : 'What each audience sees'}>
    <Audiences preview={usePreview(slug, proposed)} />
  </Section>
);

interface WideningProps {
  slug: string;
  proposed: Exposure & { card?: object };
  confirm: string;
  act: () => Promise<string>;
  onDone: () => void;
  onFailed?: () => void;
  onClose: () => void;
}

/** It cannot be confirmed until the views are on screen. */
export function ConfirmWidening({ slug, proposed, ...dialog }: WideningProps) {
  const preview = usePreview(slug, proposed);
  const invokers = preview.data?.partner.card ? proposed.invokers : [];
  const routes = preview.data?.anonymous.card ? proposed.routes : [];
  const openPaths = routes.filter(({ auth }) => auth === 'optional').map(({ path }) => path);
  return (
    <Dialog {...dialog} title="Check what each audience will see" wide blocked={!preview.data}>
      <p>This can show the agent to more callers. You can hide it again, but they may keep what they have read.</p>
      <Audiences preview={preview} />
      <Facts
        facts={{
          'Tenants that may call it': invokers.length > 0 && <Chips items={invokers} />,
          'Paths open to anyone': openPaths.length > 0 && <Chips items={openPaths} />,
        }}
      />
    </Dialog>
  );
}
