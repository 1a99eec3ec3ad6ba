import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useAction } from '../data/use-action.js';
import { Field, Form, textOf } from '../ui/form.js';
import { Failure } from '../ui/notices.js';
import { Brand } from './brand.js';
import { signIn, storedKey } from './session.js';

export function SignIn({ endedBecause }: { endedBecause?: Error }) {
  const { run, busy, error } = useAction();
  const [resumed] = useState(storedKey);
  const input = useRef<HTMLInputElement>(null);
  const [resuming, setResuming] = useState(resumed !== null);
  useLayoutEffect(() => {
    document.title = 'Sign in · Fleetcard';
    if (resuming) run(() => signIn(resumed ?? '').finally(() => setResuming(false)));
    else input.current?.focus();
  }, [resuming]);
  if (resuming) return null;

  return (
    <main class="sign-in">
      <Brand />
      <Form class="panel" onSubmit={(form) => run(() => signIn(textOf(form, 'key')))}>
        <h1>Sign in</h1>
        <Field label="API key" hint="An admin, publishing or operator key.">
          <input ref={input} name="key" type="password" autocomplete="off" required />
        </Field>
        <Failure error={error ?? endedBecause} />
        <button class="primary" aria-busy={busy}>
          Sign in
        </button>
      </Form>
      <p class="muted small">The key stays in this tab until you sign out.</p>
    </main>
  );
}
