import { useLayoutEffect, useState } from 'preact/hooks';

export interface Load<T> {
  /** The last answer, which stays while the next is on its way. */
  data?: T;
  error?: Error;
  /** True from the moment that the inputs change until their answer is here. */
  loading: boolean;
  reload: () => void;
}

/** How long typing must pause before it causes a request. */
export const TYPING_PAUSE_MS = 250;

/** Loads again whenever `inputs` change, and drops the answer to any earlier inputs. */
export function useLoad<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[] = [],
  delayMs = 0,
  paused = false,
): Load<T> {
  const [round, setRound] = useState(0);
  const [settled, setSettled] = useState<{ asked?: string; data?: T; error?: Error }>({});
  const asked = JSON.stringify([round, inputs]);

  useLayoutEffect(() => {
    if (paused || settled.asked === asked) return undefined;
    const stale = new AbortController();
    const settle = (outcome: { data: T } | { error: Error }) => {
      if (!stale.signal.aborted) setSettled({ asked, ...outcome });
    };
    const start = () =>
      void load(stale.signal).then(
        (data) => settle({ data }),
        (error: unknown) => settle({ error: error as Error }),
      );
    const timer = setTimeout(start, settled.asked === undefined ? 0 : delayMs);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [asked, paused]);

  return {
    data: settled.data,
    error: settled.error,
    loading: settled.asked !== asked,
    reload: () => setRound((last) => last + 1),
  };
}
