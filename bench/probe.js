// The process behind `probeDuring`.
import { setTimeout as sleep } from 'node:timers/promises';
import { cleanUp } from '../test/support/processes.js';
import { send } from './http-client.js';
import { percentile, timed } from './load.js';

/** Enough for this process's own code to be compiled, which would otherwise raise the idle figure. */
const WARM_UP_REQUESTS = 3000;

const [server, request] = JSON.parse(process.argv[2]);
for (let n = 0; n < WARM_UP_REQUESTS; n++) await send(server, request);

let done = false;
process.once('message', () => (done = true)).once('disconnect', () => (done = true));
process.send('ready');
const waits = [];
for (; !done; await sleep(1)) waits.push(await timed(() => send(server, request)));
await cleanUp();
process.send({ p99: percentile(waits, 0.99) }, () => process.exit());
