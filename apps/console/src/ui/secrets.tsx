import { useRef, useState } from 'preact/hooks';
import { Store, useStore } from '../data/store.js';
import { Form } from './form.js';
import { Modal } from './modal.js';
import { Notice } from './notices.js';

/** Values that the server shows only once, by their labels. */
export type Secrets = Record<string, string>;

/** Held outside any screen, so that the browser's Back button cannot take them away. */
const unsaved = new Store<Secrets | undefined>(undefined);

export const showOnce = (secrets: Secrets): void => unsaved.set(secrets);

function Copyable({ label, value }: { label: string; value: string }) {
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

export function SecretsDialog() {
  const dialog = useRef<HTMLDialogElement>(null);
  const secrets = useStore(unsaved);
  if (!secrets) return null;
  return (
    <Modal element={dialog} title="Shown only once" ignoresEscape onClose={() => unsaved.set(undefined)}>
      <Form onSubmit={() => dialog.current?.close()}>
        <Notice tone="warning">Store this somewhere safe now. Fleetcard cannot show a secret again.</Notice>
        {Object.entries(secrets).map(([label, value]) => (
          <Copyable key={label} label={label} value={value} />
        ))}
        <div class="actions">
          <button class="primary">Done</button>
        </div>
      </Form>
    </Modal>
  );
}
