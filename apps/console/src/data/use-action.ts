import { useRef, useState } from 'preact/hooks';

/** Runs one request at a time, so that a double click makes one change, and keeps its failure. */
export function useAction() {
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });

  function run(work: () => Promise<unknown>): void {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    const finish = (error?: unknown) => {
      running.current = false;
      setState({ busy: false, error: error as Error | undefined });
    };
    work().then(() => finish(), finish);
  }
  return { ...state, run, forget: () => setState({ busy: running.current }) };
}
