import type { ComponentChildren } from 'preact';
import { type FieldError, FleetcardError } from '#client';
import type { Load } from '../data/use-load.js';
import { Folded, type Tone } from './values.js';

export const Notice = ({ tone, children }: { tone: Tone; children: ComponentChildren }) => (
  <div class={`notice ${tone}`}>{children}</div>
);

export const Findings = ({ findings }: { findings: FieldError[] }) => (
  <Folded class="findings" items={findings}>
    {({ path, message }) => (
      <>
        {path && <code>{path}</code>} {message}
      </>
    )}
  </Folded>
);

export const isRefusal = (error: unknown, code: string): boolean =>
  error instanceof FleetcardError && error.code === code;

const CHANGED_MEANWHILE =
  'Someone else changed this agent after you opened it, so nothing was saved. Look at their change, then try again.';

/** The server words a failed precondition for programs. */
export const messageOf = (error: Error): string =>
  isRefusal(error, 'precondition_failed') ? CHANGED_MEANWHILE : error.message;

export function Failure({ error, children }: { error?: Error; children?: ComponentChildren }) {
  if (!error) return null;
  const findings = error instanceof FleetcardError ? error.errors : [];
  return (
    <div class="notice danger" role="alert">
      {findings.length ? <Findings findings={findings} /> : <p>{messageOf(error)}</p>}
      {children}
    </div>
  );
}

export function Empty({
  title,
  action,
  children,
}: {
  title: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <p>{children}</p>
      {action}
    </div>
  );
}

/** Draws a load's answer, or says why there is none. */
export function Loaded<T>({ load, children }: { load: Load<T>; children: (data: T) => ComponentChildren }) {
  if (load.data !== undefined) return <>{children(load.data)}</>;
  if (!load.error)
    return (
      <p class="loading" aria-busy>
        Loading…
      </p>
    );
  return (
    <Failure error={load.error}>
      <button type="button" aria-busy={load.loading} onClick={load.reload}>
        Try again
      </button>
    </Failure>
  );
}
