import type { Output } from '#client';
import { Choice, Field, linesOf } from '../ui/form.js';
import { Badge, Muted } from '../ui/values.js';

export type Agent = Output<'GET /v1/admin/agents/{slug}'>;

/** The settings that decide who can find, read and call an agent. */
export type Exposure = Pick<Agent, 'a2aVisibility' | 'publicCard' | 'publicUrl' | 'invokers' | 'routes'>;

/** The same, as its fields hold it. */
export type ExposureForm = Pick<Exposure, 'a2aVisibility' | 'publicCard'> &
  Record<'publicUrl' | 'invokers' | 'routes', string>;

export const CLOSED: Exposure = {
  a2aVisibility: 'internal',
  publicCard: 'off',
  publicUrl: null,
  invokers: [],
  routes: [],
};

/** Like `PUBLIC_CARDS`, from the narrowest to the widest. */
export const VISIBILITIES = {
  internal: { label: 'Internal', hint: 'Only admins and publishers.', tone: 'neutral' },
  tenant: { label: 'Tenant', hint: "Your tenant's clients too.", tone: 'info' },
  external: { label: 'External', hint: 'Other tenants, and listed in public.', tone: 'warning' },
} as const;

const PUBLIC_CARDS = {
  off: { label: 'Off', hint: 'A summary, and no card.' },
  redacted: { label: 'Redacted', hint: 'A card without skills or details.' },
  full: { label: 'Full', hint: 'The card with its skills.' },
};

export const formOf = ({ a2aVisibility, publicCard, publicUrl, invokers, routes }: Exposure): ExposureForm => ({
  a2aVisibility,
  publicCard,
  publicUrl: publicUrl ?? '',
  invokers: invokers.join('\n'),
  routes: routes.map(({ path, auth }) => `${path} ${auth}`).join('\n'),
});

/** `publicCard` is offered only for an external agent, so any other keeps the one that it has. */
export const exposureOf = (
  { a2aVisibility, publicCard, publicUrl, invokers, routes }: ExposureForm,
  held = CLOSED,
): Exposure => ({
  a2aVisibility,
  publicCard: a2aVisibility === 'external' ? publicCard : held.publicCard,
  publicUrl: publicUrl.trim() || null,
  invokers: linesOf(invokers),
  routes: linesOf(routes).map((line) => {
    const [path = '', ...auth] = line.split(/\s+/);
    // The server names the rule if this is neither word.
    return { path, auth: auth.join(' ') as 'optional' };
  }),
});

/** Whether someone could see or reach more than before. A card without its gateway names the agent's own address. */
export function widens(before: Exposure, after: Exposure): boolean {
  const rises = (order: object, from: string, to: string) =>
    Object.keys(order).indexOf(to) > Object.keys(order).indexOf(from);
  if (after.a2aVisibility === 'internal') return false;
  return (
    rises(VISIBILITIES, before.a2aVisibility, after.a2aVisibility) ||
    (after.a2aVisibility === 'external' && rises(PUBLIC_CARDS, before.publicCard, after.publicCard)) ||
    after.invokers.some((id) => !before.invokers.includes(id)) ||
    after.publicUrl !== before.publicUrl ||
    formOf(after).routes !== formOf(before).routes
  );
}

export const Visibility = ({
  agent: { a2aVisibility, publicCard },
}: {
  agent: Pick<Agent, 'a2aVisibility' | 'publicCard'>;
}) => (
  <Badge tone={VISIBILITIES[a2aVisibility].tone}>
    {VISIBILITIES[a2aVisibility].label}
    {a2aVisibility === 'external' && publicCard !== 'off' && ` · ${publicCard} card`}
  </Badge>
);

export function Health({ reachable }: { reachable?: boolean }) {
  if (reachable === undefined) return <Muted>Not monitored</Muted>;
  return reachable ? <Badge tone="good">Reachable</Badge> : <Badge tone="danger">Unreachable</Badge>;
}

export function ExposureFields({ form, onChange }: { form: ExposureForm; onChange: (form: ExposureForm) => void }) {
  const typed = (name: 'publicUrl' | 'invokers' | 'routes') => ({
    value: form[name],
    spellcheck: false,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      onChange({ ...form, [name]: currentTarget.value }),
  });
  return (
    <>
      <Choice
        label="Visibility"
        options={VISIBILITIES}
        value={form.a2aVisibility}
        onChange={(a2aVisibility) => onChange({ ...form, a2aVisibility })}
      />
      {form.a2aVisibility === 'external' && (
        <Choice
          label="Card for anonymous callers"
          options={PUBLIC_CARDS}
          value={form.publicCard}
          onChange={(publicCard) => onChange({ ...form, publicCard })}
        />
      )}
      <details>
        <summary>Gateway settings</summary>
        <div class="stack">
          <Field
            label="Public URL"
            hint="The agent's address on your gateway. Served cards then show it instead of the agent's own."
          >
            <input inputMode="url" {...typed('publicUrl')} />
          </Field>
          <Field
            label="Invokers"
            hint="The ids of other tenants that may call the agent if it is external, one a line."
          >
            <textarea rows={2} {...typed('invokers')} />
          </Field>
          <Field
            label="Routes"
            hint="A path, then optional or required, one a line. The gateway opens only the optional ones to anonymous reads."
          >
            <textarea rows={2} {...typed('routes')} />
          </Field>
        </div>
      </details>
    </>
  );
}
