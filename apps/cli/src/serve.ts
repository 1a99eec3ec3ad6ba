import { Settings } from '../../api/src/platform/config/settings.js';
import { variables } from './environment.js';

/** Serves until SIGINT or SIGTERM, then finishes the requests under way. */
export async function serveUntilStopped(settings: Settings, whenReady?: () => Promise<void>): Promise<void> {
  // The handlers stay, because npm passes on a Ctrl-C that the terminal has already delivered.
  const signalled = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  const { startServer } = await import('../../api/src/start.js');
  const server = await startServer(settings);
  try {
    await whenReady?.();
    await signalled;
  } finally {
    await server.stop();
  }
}

export async function serve(): Promise<void> {
  await serveUntilStopped(new Settings(await variables()));
}
