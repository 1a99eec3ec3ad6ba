import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useAction } from '../data/use-action.js';
import { Form } from './form.js';
import { Modal } from './modal.js';
import { Failure } from './notices.js';
import { type Secrets, showOnce } from './secrets.js';
import { announce } from './toasts.js';

interface Question {
  title: string;
  danger?: boolean;
  wide?: boolean;
  /** Resolves to what to tell the user, or to secrets to show. A failure leaves the dialog open. */
  act?: (form: FormData) => Promise<string | Secrets>;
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
  const { run, busy, error } = useAction();
  const close = () => dialog.current?.close();

  async function submit(form: FormData) {
    const outcome = await act?.(form);
    done.current = true;
    close();
    if (typeof outcome === 'object') showOnce(outcome);
    else if (outcome) announce(outcome);
  }
  function closed() {
    onClose();
    if (done.current) onDone?.();
    else if (error) onFailed?.();
  }

  return (
    <Modal element={dialog} title={title} wide={wide} ignoresEscape={busy} onClose={closed}>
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
    </Modal>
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
