import { useEffect } from 'preact/hooks';
import { Store, useStore } from '../data/store.js';

const SHOWN_MS = 6000;

const latest = new Store<{ text: string; failed: boolean } | undefined>(undefined);

/** Says how an action ended, on screen and to screen readers. */
export const announce = (text: string, failed = false): void => latest.set({ text, failed });

export function Toasts() {
  const toast = useStore(latest);
  useEffect(() => {
    const timer = setTimeout(() => latest.set(undefined), toast?.failed ? 2 * SHOWN_MS : SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <div class="toasts" role="status">
      {toast && <p class={toast.failed ? 'failed' : undefined}>{toast.text}</p>}
    </div>
  );
}
