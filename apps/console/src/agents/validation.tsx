import { useState } from 'preact/hooks';
import type { Output } from '#client';
import { JsonSyntaxError } from '#json-text';
import { TYPING_PAUSE_MS, useLoad } from '../data/use-load.js';
import { useSession } from '../shell/session.js';
import { Failure, Findings, isRefusal, Notice } from '../ui/notices.js';
import { Section } from '../ui/page.js';
import { Muted } from '../ui/values.js';
import { selectInCard } from './card-fields.js';
import { Differences } from './differences.js';
import type { Draft } from './drafts.js';
import { CLOSED, formOf } from './exposure.js';
import { publish } from './publish.js';

/** Lets a card be checked before it has a slug. */
const STAND_IN = { slug: 'new-agent', precondition: {} };

/**
 * A dry run of the draft. JSON is checked as it is typed. A URL is fetched only when asked, or a half-typed one would
 * send the secret header to some other host.
 */
export function useDryRun(draft: Draft, paused: boolean) {
  const { api } = useSession();
  const { from, text, sourceUrl, headerName, headerValue } = draft;
  const source = JSON.stringify([sourceUrl, headerName, headerValue]);
  const [fetchable, setFetchable] = useState<string>();
  const ready = from === 'json' ? text.trim() !== '' : fetchable === source;
  // The settings are checked by the preview, so changing them need not fetch the source again.
  const checked = { ...draft, ...(!draft.slug.trim() && STAND_IN), exposure: draft.exposure && formOf(CLOSED) };
  const load = useLoad(
    async (signal) => (ready ? (await publish(api, checked, { dryRun: 'true', signal })).data : undefined),
    [ready, checked],
    TYPING_PAUSE_MS,
    paused,
  );
  return {
    ...load,
    fetchNow: () => {
      setFetchable(source);
      load.reload();
    },
  };
}

interface RefusalProps {
  error?: Error;
  /** Absent for a new agent. */
  rebase?: () => void;
}

export function Refusal({ error, rebase }: RefusalProps) {
  if (error instanceof JsonSyntaxError)
    return (
      <Failure error={new Error(`This is not JSON: ${error.message}`)}>
        <button type="button" onClick={() => selectInCard(error.offset)}>
          Go to the line
        </button>
      </Failure>
    );
  if (!isRefusal(error, 'precondition_failed')) return <Failure error={error} />;
  if (!rebase) return <Failure error={new Error('Another agent has this slug. Choose a different one.')} />;
  return (
    <Failure
      error={new Error('Someone else changed this agent after you began. Your draft would replace their change.')}
    >
      <button type="button" onClick={rebase}>
        Compare with the latest
      </button>
    </Failure>
  );
}

function Result({ result, isNew }: { result: Output<'PUT /v1/admin/agents/{slug}'>; isNew: boolean }) {
  const { adjustments, changes = [], publisherSignature, approvalReasons = [] } = result;
  return (
    <>
      <Notice tone="good">The card is valid.</Notice>
      {approvalReasons.length > 0 && (
        <Notice tone="warning">The change will wait for an admin. {approvalReasons.join(' ')}</Notice>
      )}
      {publisherSignature.status === 'invalid' && (
        <Notice tone="warning">Its signature does not verify. {publisherSignature.reason}</Notice>
      )}
      {adjustments.length > 0 && (
        <div class="part">
          <h3>Publishing will adjust it</h3>
          <Findings findings={adjustments} />
        </div>
      )}
      {!isNew && (
        <div class="part">
          <h3>Changes to the live card</h3>
          <Differences changes={changes} />
        </div>
      )}
    </>
  );
}

export function Validation({
  draft,
  dryRun,
  rebase,
}: {
  draft: Draft;
  dryRun: ReturnType<typeof useDryRun>;
  rebase?: () => void;
}) {
  const { data, error, loading, fetchNow } = dryRun;
  const byUrl = draft.from === 'url';
  return (
    <div class="panel">
      <Section
        title="Validation"
        actions={
          byUrl && (
            <button type="button" disabled={!draft.sourceUrl.trim()} onClick={fetchNow}>
              Fetch and check
            </button>
          )
        }
      >
        <div class="stack verdict" role="group" aria-label="Result" tabIndex={0} aria-live="polite" aria-busy={loading}>
          <Refusal error={error} rebase={rebase} />
          {data && <Result result={data} isNew={!rebase} />}
          {!data && !error && (
            <Muted>
              {byUrl
                ? 'Fetch the card to check it. Nothing is stored.'
                : 'The card is checked as you type. Nothing is stored until you publish.'}
            </Muted>
          )}
        </div>
      </Section>
    </div>
  );
}
