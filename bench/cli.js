// Whole runs of the command line, from starting the process to its exit.
import assert from 'node:assert/strict';
import { cliOf, folderOf } from '../test/support/cli.js';
import { launch } from '../test/support/processes.js';
import { startServer } from '../test/support/product.js';
import { createTenant } from '../test/support/tenants.js';
import { variedCard } from './cards.js';
import { median, timed } from './load.js';
import { table } from './report.js';

const cardFolder = (count) =>
  folderOf(Object.fromEntries(Array.from({ length: count }, (_, n) => [`agent-${n}.json`, variedCard(n)])));

async function medianOf(rounds, measure) {
  const waits = [];
  for (let round = 0; round < rounds; round++) waits.push(await measure(round));
  return median(waits);
}

export async function commandLine({ newStore }) {
  const server = await startServer(await newStore());
  const newCli = async () => cliOf(server, await createTenant(server));
  const run = (cli, command, cwd) => timed(async () => assert.equal((await cli(command, { cwd })).code, 0));
  const row = table('The command line, in ms', ['Command', 'Median']);

  const cli = await newCli();
  const ten = cardFolder(10);
  const withSettings = folderOf({ 'agent.json': { card: variedCard(0), a2aVisibility: 'tenant' } });
  await run(cli, 'apply .', ten);
  row('Node with an empty program', await medianOf(15, () => timed(() => launch(process.execPath, ['-e', '']).exited)));
  for (const [name, command, cwd] of [
    ['`--help`', '--help', ten],
    ['`lint` of a card', 'lint agent-0.json', ten],
    ['`lint` of a file with settings', 'lint agent.json', withSettings],
    ['`agents list` of 10', 'agents list', ten],
  ])
    row(name, await medianOf(15, () => run(cli, command, cwd)));

  for (const count of [10, 1000]) {
    const [folder, clis] = [cardFolder(count), [await newCli(), await newCli(), await newCli()]];
    for (const state of ['first', 'unchanged'])
      row(
        `\`apply\` of ${count.toLocaleString('en-US')} files, ${state}`,
        await medianOf(3, (round) => run(clis[round], 'apply .', folder)),
      );
  }
  await server.child.stop();
}
