import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

export type Tone = 'neutral' | 'info' | 'good' | 'warning' | 'danger';

export const Badge = ({ tone, children }: { tone: Tone; children: ComponentChildren }) => (
  <span class={`badge ${tone}`}>{children}</span>
);

export const Muted = ({ children }: { children: ComponentChildren }) => <span class="muted">{children}</span>;

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;

const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const Time = ({ at }: { at: string }) => (
  <time dateTime={at} title={at}>
    {DATE_AND_TIME.format(new Date(at))}
  </time>
);

/** A name, over the id or slug that goes with it. */
export const Named = ({ id, children }: { id: string; children: ComponentChildren }) => (
  <>
    <span class="name">{children}</span>
    <code class="id">{id}</code>
  </>
);

const UNFOLDED_ITEMS = 12;

interface FoldedProps<T> {
  class: string;
  label?: string;
  items: T[];
  children: (item: T) => ComponentChildren;
}

/** A list that shows its first items until asked for all, since a card can bring thousands. */
export function Folded<T>({ items, label, children, ...props }: FoldedProps<T>) {
  const [all, setAll] = useState(false);
  return (
    <div>
      <ul class={props.class} aria-label={label}>
        {items.slice(0, all ? undefined : UNFOLDED_ITEMS).map((item, place) => (
          <li key={place}>{children(item)}</li>
        ))}
      </ul>
      {items.length > UNFOLDED_ITEMS && (
        <button type="button" class="more" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? 'Show fewer' : `Show all ${items.length.toLocaleString()}`}
        </button>
      )}
    </div>
  );
}

export const Chips = ({ items, none = 'None' }: { items: string[]; none?: string }) =>
  items.length ? (
    <Folded class="chips" items={items}>
      {(item) => item}
    </Folded>
  ) : (
    <Muted>{none}</Muted>
  );

/** Values by their labels. One that is absent is left out. */
export const Facts = ({ facts }: { facts: Record<string, ComponentChildren> }) => (
  <dl class="facts">
    {Object.entries(facts)
      .filter(([, value]) => value)
      .map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
  </dl>
);

export const JsonDetails = ({ label, value }: { label: string; value: unknown }) => (
  <details>
    <summary>{label}</summary>
    <pre tabIndex={0}>{JSON.stringify(value, null, 2)}</pre>
  </details>
);

export const AgentCount = ({ agentCount, maxAgents }: { agentCount: number; maxAgents: number }) => (
  <span class="unbroken">
    {agentCount.toLocaleString()} <Muted>of {maxAgents.toLocaleString()}</Muted>
  </span>
);
