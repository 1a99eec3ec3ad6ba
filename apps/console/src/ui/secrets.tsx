import { useRef, useState } from 'preact/hooks';
import { Notice } from './notices.js';

/** Values that the server shows only once, by their labels. */
export type Secrets = Record<string, string>;

export function Copyable({ label, value }: { label: string; value: string }) {
  const shown = useRef<HTMLElement>(null);
  const [outcome, setOutcome] = useState('Copy');
  async function copy() {
    try {
      await navigator.clipboard.writeText(value);
      setOutcome('Copied');
    } catch {
      // A page served over plain HTTP has no clipboard, except on loopback.
      if (shown.current) getSelection()?.selectAllChildren(shown.current);
      setOutcome('Now press Ctrl+C');
    }
  }
  return (
    <div class="field" role="group" aria-label={label}>
      <span class="label">{label}</span>
      <div class="copyable">
        <code ref={shown}>{value}</code>
        <button type="button" aria-live="polite" onClick={() => void copy()}>
          {outcome}
        </button>
      </div>
    </div>
  );
}

export const ShownOnce = ({ secrets }: { secrets: Secrets }) => (
  <>
    <Notice tone="warning">Store this somewhere safe now. Fleetcard cannot show a secret again.</Notice>
    {Object.entries(secrets).map(([label, value]) => (
      <Copyable key={label} label={label} value={value} />
    ))}
  </>
);
