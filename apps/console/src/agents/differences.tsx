import type { Output } from '#client';
import { Badge, Folded, Muted } from '../ui/values.js';

type Changes = Output<'GET /v1/admin/agents/{slug}/diff'>['changes'];

const TONES = { added: 'good', removed: 'danger', changed: 'neutral' } as const;

const shown = (value: unknown): string => JSON.stringify(value, null, 2);

export function Differences({ changes }: { changes: Changes }) {
  if (!changes.length) return <Muted>The cards are the same.</Muted>;
  const breakingFirst = changes.toSorted((one, other) => Number(other.breaking) - Number(one.breaking));
  return (
    <Folded class="differences" label="Differences" items={breakingFirst}>
      {({ path, kind, before, after, breaking }) => (
        <>
          <div class="actions">
            <code>{path}</code>
            <Badge tone={TONES[kind]}>{kind}</Badge>
            {breaking && <Badge tone="warning">breaking</Badge>}
          </div>
          {before !== undefined && <del>{shown(before)}</del>}
          {after !== undefined && <ins>{shown(after)}</ins>}
        </>
      )}
    </Folded>
  );
}
