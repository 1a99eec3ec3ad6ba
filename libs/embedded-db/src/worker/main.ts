import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { openCluster } from './cluster.js';

// An error that escapes from here ends the thread, which is how the main thread learns of a crash.
const port = parentPort as MessagePort;
const postgres = await openCluster(workerData as string);

async function answer(request: Uint8Array | 'stop'): Promise<void> {
  if (request === 'stop') {
    await postgres.close();
    process.exit();
  }
  const reply = await postgres.exchange(request);
  port.postMessage(reply, [reply.buffer]);
}

port.on('message', (request: Uint8Array | 'stop') => {
  answer(request).catch((error: unknown) => {
    // Thrown outside the promise, so that it is fatal whatever --unhandled-rejections says.
    process.nextTick(() => {
      throw error;
    });
  });
});
port.postMessage(new Uint8Array());
