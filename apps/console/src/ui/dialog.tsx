import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useAction } from '../data/use-action.js';
import { Form } from './form.js';
import { Failure } from './notices.js';
import { type Secrets, ShownOnce } from './secrets.js';
import { announce } from './toasts.js';

interface Question {
  title: string;
  danger?: boolean;
  wide?: boolean;
  /** Resolves to what to tell the user, or to secrets to show. A failure leaves the dialog open. */
  act: (form: FormData) => Promise<string | Secrets | undefined>;
  /** Runs once the dialog has closed, so that redrawing the screen cannot take a secret away. */
  onDone?: () => void;
  /** Runs when the dialog is closed after a failure, which may mean that the screen is out of date. */
  onFailed?: () => void;
  children: ComponentChildren;
}

/** A modal form. Cancel comes before the action, so it has the focus when there is nothing to fill in. */
export function Dialog({
  title,
  confirm,
  danger,
  wide,
  act,
  onDone,
  onFailed,
  onClose,
  blocked,
  children,
}: Question & { confirm: string; blocked?: boolean; onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const done = useRef(false);
  const titleId = useId();
  const { run, busy, error } = useAction();
  const [secrets, setSecrets] = useState<Secrets>();
  const close = () => dialog.current?.close();
  useLayoutEffect(() => {
    if (secrets) dialog.current?.querySelector('button')?.focus();
    else dialog.current?.showModal();
  }, [secrets]);

  async function submit(form: FormData) {
    const outcome = await act(form);
    done.current = true;
    if (typeof outcome === 'object') {
      setSecrets(outcome);
      return;
    }
    if (outcome) announce(outcome);
    close();
  }

  return (
    <dialog
      ref={dialog}
      class={wide ? 'wide' : undefined}
      aria-labelledby={titleId}
      // Escape must not lose a secret, or the answer that brings one. A browser lets `cancel` be refused only once.
      onKeyDown={(event) => {
        if (event.key === 'Escape' && (busy || secrets)) event.preventDefault();
      }}
      onCancel={(event) => {
        if (busy || secrets) event.preventDefault();
      }}
      onClose={() => {
        onClose();
        if (done.current) onDone?.();
        else if (error) onFailed?.();
      }}
    >
      <h2 id={titleId}>{secrets ? 'Shown only once' : title}</h2>
      {secrets ? (
        <div class="stack">
          <ShownOnce secrets={secrets} />
          <div class="actions">
            <button class="primary" onClick={close}>
              Done
            </button>
          </div>
        </div>
      ) : (
        <Form onSubmit={(form) => run(() => submit(form))}>
          {children}
          <Failure error={error} />
          <div class="actions">
            <button type="button" disabled={busy} onClick={close}>
              Cancel
            </button>
            <button class={danger ? 'primary danger' : 'primary'} disabled={blocked} aria-busy={busy}>
              {confirm}
            </button>
          </div>
        </Form>
      )}
    </dialog>
  );
}

interface ButtonProps extends Question {
  label: string;
  /** For screen readers, when the same button is in every row. */
  name?: string;
  confirm?: string;
  primary?: boolean;
}

export function DialogButton({ label, name, confirm = label, primary, ...question }: ButtonProps) {
  const [open, setOpen] = useState(false);
  const look = primary ? 'primary' : question.danger ? 'danger' : undefined;
  return (
    <>
      <button type="button" class={look} aria-label={name} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && <Dialog {...question} confirm={confirm} onClose={() => setOpen(false)} />}
    </>
  );
}
