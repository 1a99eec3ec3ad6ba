import { useStore } from '../data/store.js';
import { SecretsDialog } from '../ui/secrets.js';
import { Toasts } from '../ui/toasts.js';
import { Frame } from './frame.js';
import { signedIn } from './session.js';
import { SignIn } from './sign-in.js';

export function App() {
  const { session, endedBecause } = useStore(signedIn);
  return (
    <>
      {session ? <Frame /> : <SignIn endedBecause={endedBecause} />}
      <SecretsDialog />
      <Toasts />
    </>
  );
}
