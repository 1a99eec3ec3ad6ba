// What a newcomer pastes into a terminal works.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { freePort, within } from '../support/processes.js';
import { fleetcard, startServer } from '../support/product.js';

const paste = async (script) => (await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', script])).stdout;

test('the demo shows a verified card, and each command that it prints works', async () => {
  const demo = fleetcard(['demo'], { PORT: String(await freePort()) });
  await within(60_000, () => expect(demo.output).toContain('Press Ctrl-C'));
  expect(demo.output).toMatch(/"name": "Invoice Checker"[^]*This card verifies with the key key_/);

  expect(demo.output).toMatch(/\/console\. Sign in with this key:\n +fck_/);

  const commands = demo.output.match(/^ {2}(export|fleetcard|FLEETCARD|\(eval).*/gm);
  const output = await paste([...commands, 'echo "operator=[${FLEETCARD_OPERATOR_KEY-}]"'].join('\n'));
  // A key left in the shell would be sent to the quick start's server, and refused.
  expect(output).toMatch(/Example Freight[^]*^operator=\[\]/m);
  expect(output).toMatch(/^price-lab +1 +internal[^]*^Set price-lab: revision 1, tenant/m);
  expect(output).toMatch(
    /^Verified: "Invoice Checker"[^]*^SLUG.*\ninvoice-checker .*\nTENANT.*\nten_\w+ +parcel-tracker/m,
  );
  expect(output).toContain('"name": "Parcel Tracker"');
  const { agents } = JSON.parse(/^\{"agents".*/m.exec(output)[0]);
  expect(agents.map(({ slug }) => slug)).toEqual(['invoice-checker', 'price-lab', 'stock-planner']);
  expect(await demo.stop('SIGINT')).toBe(0);
});

test("the README's quick start works", async () => {
  const { env } = await startServer({ FLEETCARD_OPERATOR_KEY: undefined });
  const [quickStart] = /^## Quick start[^]*?(?=^## )/m.exec(readFileSync('README.md', 'utf8'));
  const blocks = [...quickStart.matchAll(/```(sh|js)\n([^]*?)```/g)].map(([, language, block]) =>
    language === 'sh' ? block : `node --input-type=module <<'END'\n${block}END`,
  );

  const output = await paste(
    [`export PORT=${env.PORT} FLEETCARD_DATA_DIR=${env.FLEETCARD_DATA_DIR}`, ...blocks].join('\n'),
  );
  expect(output).toMatch(
    /invoice-checker: revision 1, external[^]*^invoice-checker .*[^]*^Verified: "Invoice Checker"/m,
  );
  expect(output).toMatch(/^Sign in at http:\S+\/console with fck_/m);
  expect(output.match(/\{"agents":\[\{"id":"agt_\w+","slug":"invoice-checker"/g)).toHaveLength(2);
  expect(output).toContain('Client for Invoice Checker');
  expect(output).toMatch(/^invoice-checker +1 +external/m);
});
