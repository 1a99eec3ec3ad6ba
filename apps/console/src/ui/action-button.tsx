import type { ComponentChildren } from 'preact';
import { useAction } from '../data/use-action.js';
import { messageOf } from './notices.js';
import { announce } from './toasts.js';

interface Props {
  /** Resolves to what to tell the user. */
  act: () => Promise<string>;
  onDone?: () => void;
  /** For screen readers, when the same button is in every row. */
  name?: string;
  children: ComponentChildren;
}

/** For an action that needs no confirmation. */
export function ActionButton({ act, onDone, name, children }: Props) {
  const { run, busy } = useAction();
  const work = () =>
    act()
      .then(announce, (error: unknown) => announce(messageOf(error as Error), true))
      .then(onDone);
  return (
    <button type="button" aria-label={name} aria-busy={busy} onClick={() => run(work)}>
      {children}
    </button>
  );
}
