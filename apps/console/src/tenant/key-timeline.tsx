import type { Item } from '#client';

export type SigningKey = Item<'GET /v1/admin/keys'>;

const PHASES = { pending: 'Published, not yet signing', active: 'Signing', retiring: 'Published, no longer signing' };

/** A key's phases that have begun or are scheduled. One without an end runs on into the future. */
function phasesOf(
  { state, createdAt, activatedAt, replacedAt, withdrawnAt, dueAt }: SigningKey,
  handover?: string | null,
) {
  const end = withdrawnAt ?? dueAt;
  const phases = [
    { phase: 'pending', from: createdAt, to: activatedAt ?? end },
    {
      phase: 'active',
      from: activatedAt ?? (state === 'pending' ? dueAt : null),
      to: state === 'active' ? handover : (replacedAt ?? withdrawnAt),
    },
    { phase: 'retiring', from: state === 'active' ? handover : replacedAt, to: end },
  ] as const;
  return phases.flatMap(({ phase, from, to }) =>
    from && from !== to ? { phase, from: Date.parse(from), to: to ? Date.parse(to) : Infinity } : [],
  );
}

/** Phases last from minutes to months, so the axis keeps the order of events and gives each gap the same width. */
export function timelineOf(keys: SigningKey[]) {
  const handover = keys.find(({ state }) => state === 'pending')?.dueAt;
  const moments = keys.flatMap((key) => phasesOf(key, handover)).flatMap(({ from, to }) => [from, to]);
  const happened = keys.flatMap(({ createdAt, activatedAt, withdrawnAt }) => [createdAt, activatedAt, withdrawnAt]);
  // The browser's clock may be behind the server's.
  const now = Math.max(Date.now(), ...happened.map((at) => (at ? Date.parse(at) + 1 : 0)));
  const axis = [...new Set([...moments, now, Infinity])].sort((one, other) => one - other);
  const percentAt = (moment: number) => (100 * axis.indexOf(moment)) / (axis.length - 1);

  return (key: SigningKey) => (
    <div class="track" aria-hidden="true">
      {phasesOf(key, handover).map(({ phase, from, to }) => (
        <span
          key={phase}
          class={`phase ${phase}`}
          title={PHASES[phase]}
          style={{ left: `${percentAt(from)}%`, width: `${percentAt(to) - percentAt(from)}%` }}
        />
      ))}
      <span class="now" style={{ left: `${percentAt(now)}%` }} />
    </div>
  );
}

export const TimelineLegend = () => (
  <ul class="legend muted small">
    {Object.entries(PHASES).map(([phase, meaning]) => (
      <li key={phase}>
        <span class={`phase ${phase}`} /> {meaning}
      </li>
    ))}
    <li>
      <span class="now" /> Now
    </li>
    <li>In order of events, not to scale</li>
  </ul>
);
