// Card files read the same however they were saved, and `lint` and `apply` say what publishing says.
import { stringify } from 'yaml';
import { cliOf, cliWith } from '../support/cli.js';
import { startServer } from '../support/product.js';
import { EGRESS_TO_SITES, startSite } from '../support/site.js';
import { createTenant, sampleCard } from '../support/tenants.js';

let server, tenant, cli;

beforeAll(async () => (server = await startServer(EGRESS_TO_SITES)));
beforeEach(async () => (cli = cliOf(server, (tenant = await createTenant(server)))));

const HEAD = 'name: Router\nurl: https://routes.example/a2a\n';
const params = (line) => `${HEAD}capabilities:\n  extensions:\n    - uri: urn:x\n      params:\n        ${line}\n`;

/** Each file's result, with no server named. */
async function linted(files, code) {
  const { files: results } = await cliWith({}).json(['lint', ...Object.keys(files)], { files, code });
  return Object.fromEntries(results.map((result) => [result.file, result]));
}

const revisions = async () =>
  Object.fromEntries((await tenant.admin('GET', '/agents')).body.agents.map(({ slug, revision }) => [slug, revision]));

describe('reading', () => {
  test('a byte-order mark, CRLF and UTF-16 change nothing', async () => {
    const card = sampleCard('Résumé 翻訳 😀', { description: 'Two\nlines' });
    const files = {};
    for (const [type, text] of Object.entries({ json: JSON.stringify(card, null, 2), yaml: stringify(card) })) {
      const windows = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
      files[`bom.${type}`] = windows;
      files[`cr.${type}`] = text.replaceAll('\n', '\r');
      files[`le.${type}`] = Buffer.from(windows, 'utf16le');
      files[`be.${type}`] = Buffer.from(windows, 'utf16le').swap16();
    }
    for (const result of Object.values(await linted(files, 0))) expect(result.card).toEqual(card);
    await cli.json('agents put router -', { input: files['le.yaml'] });
    expect((await tenant.admin('GET', '/agents/router')).body.card).toEqual(card);
  });

  test('YAML keeps versions, dates and words as they were written', async () => {
    const text = `%YAML 1.1\n---\n${HEAD}version: 1.10\ndescription: 2030-01-31\nskills:
  - &base { id: 007, name: no, description: 12:30, tags: [NO, 1e3] }
  - { <<: *base, id: other }\n---\n`;
    const results = await linted(
      { 'a.yaml': text, 'b.yaml': params('limits: { rate: 1.50, open: true, day: 2030-01-31 }') },
      0,
    );
    const skill = { id: '007', name: 'no', description: '12:30', tags: ['NO', '1e3'] };
    expect(results['a.yaml'].card).toMatchObject({
      version: '1.10',
      description: '2030-01-31',
      skills: [skill, { ...skill, id: 'other' }],
    });
    expect(results['b.yaml'].card.capabilities.extensions[0].params).toEqual({
      limits: { rate: 1.5, open: true, day: '2030-01-31' },
    });
  });

  test('a faulty or ambiguous file is refused, with the place and the cause', async () => {
    const levels = (line) =>
      Array.from({ length: 12 }, (_, n) => `l${n + 1}: &l${n + 1} ${line(Array(9).fill(`*l${n}`))}`).join('\n');
    const faults = {
      'comma.json': [
        '{\r\n  "name": "A",\r\n}',
        /comma\.json is not JSON: a comma before the closing bracket at line 3, column 1/,
      ],
      'twice.json': ['{\n "name": "A",\n "name": "B"\n}', /twice\.json, line 3, column 2: .*"name" appears twice/],
      'empty.json': ['', /is empty/],
      'deep.json': ['['.repeat(50_000) + ']'.repeat(50_000), /nested too deeply/],
      'latin.json': [Buffer.from('{"name": "Café"}', 'latin1'), /not UTF-8/],
      'huge.json': [' '.repeat(3_000_000), /over 1 MiB/],
      'tab.yaml': ['a:\n\tb: 1', /tab\.yaml, line 2, column 1/],
      'space.yaml': [`name:\u00A0A\nurl: B`, /line 1, .*no-break space/],
      'twice.yaml': [`${HEAD}name: B`, /line 3, column 1: .*unique/],
      'two.yaml': [`${HEAD}---\n${HEAD}`, /line 3, column 1: A second document/],
      'tag.yaml': [`${HEAD}version: !!binary aGk=`, /line 3, column 10: .*tag/],
      'star.yaml': [`${HEAD}description: *new*`, /line 3, column 14: No anchor/],
      'no.yaml': [params('country: no'), /line 7, column 18: YAML 1.1 and 1.2 read no differently/],
      'version.yaml': [params('apiVersion: 1.10'), /1.10 would become the number 1.1/],
      'infinite.yaml': [params('limit: .inf'), /JSON cannot hold/],
      'loop.yaml': ['&a { name: *a }', /aliases/],
      'bomb.yaml': [`l0: &l0 lol\n${levels((aliases) => `[${aliases}]`)}`, /aliases/],
      'merges.yaml': [`l0: &l0 { a: b }\n${levels((aliases) => `{ <<: [${aliases}] }`)}`, /aliases/],
      'misspelt.json': [{ card: sampleCard('A'), visibility: 'external' }, /visibility: is not known here/],
      'wrong.yaml': ['sourceUrl: https://agents.example\npublicCard: yes', /publicCard: must be one of/],
      'inside.json': [sampleCard('A', { a2aVisibility: 'external' }), /a2aVisibility inside the card/],
    };
    const results = await linted(Object.fromEntries(Object.entries(faults).map(([name, [text]]) => [name, text])), 1);
    for (const [name, [, message]] of Object.entries(faults))
      expect([name, results[name].error?.message]).toEqual([name, expect.stringMatching(message)]);
  });

  test('lint says that it left out the subfolders', async () => {
    expect(
      await cli('lint agents', { files: { 'agents/a.json': sampleCard('A'), 'agents/team/b.json': '{' } }),
    ).toEqual({
      code: 0,
      stdout: 'agents/a.json: ok\n',
      stderr: 'Not checked: 1 card in subfolders of agents. Name those too.\n',
    });
  });

  test('lint gives the verdict and the findings that publishing gives', async () => {
    const ofSize = (bytes) =>
      JSON.stringify(sampleCard('A')).replace(
        /}$/,
        (end) => ' '.repeat(bytes - JSON.stringify(sampleCard('A')).length) + end,
      );
    const largest = 2 ** 20 - '{"card":}'.length;
    const files = {
      'older.json': '{"name": "A", "url": "https://a.example", "version": 1.0, "extra": 1}',
      'broken.json': '{"url": "nowhere", "size": 1e999}',
      'largest.json': ofSize(largest),
      'too-large.json': ofSize(largest + 1),
    };
    const results = await linted(files, 1);
    for (const [name, text] of Object.entries(files)) {
      const { ok, body } = await tenant.admin('PUT', '/agents/any?dryRun=true', `{"card":${text}}`);
      const { adjustments, card, error } = results[name];
      if (ok) expect({ adjustments, card }).toEqual({ adjustments: body.adjustments, card: body.card });
      else expect([error.code, error.errors]).toEqual([body.code, body.errors]);
    }
    expect((await cli('lint --strict .', { files: { 'older.json': files['older.json'] } })).code).toBe(1);
  });
});

describe('apply', () => {
  const files = {
    'Router.JSON': sampleCard('Router'),
    'planner.yml': stringify({
      card: sampleCard('Planner'),
      a2aVisibility: 'external',
      publicUrl: 'https://gate.example',
    }),
    '.hidden.json': 'not a card',
    '.git/config.json': 'not a card',
    'README.md': 'not a card',
  };

  test('it publishes what differs, and deletes only with --prune', async () => {
    await tenant.put('stray', sampleCard('Stray'));
    expect((await cli('apply . --prune --dry-run', { files })).stdout).toBe(
      'would create router (internal)\nwould create planner (external, public card off)\nwould delete stray\nDry run: 2 created, 1 deleted. Nothing was changed.\n',
    );
    expect(await revisions()).toEqual({ stray: 1 });
    const first = await cli('apply .', { files });
    expect(first.stdout).toBe('created router (internal)\ncreated planner (external, public card off)\n2 created.\n');
    expect(first.stderr).not.toContain('Checking');
    expect((await cli.shell('fleetcard apply .', { files, tty: true })).stdout).toMatch(
      /Checking \[#+\] 2\/2[^]*2 unchanged/,
    );

    await tenant.admin('PATCH', '/agents/planner', { publicUrl: null });
    const next = await cli.json('apply . --prune', {
      files: { ...files, 'Router.JSON': sampleCard('Router', { version: '2' }) },
    });
    expect(next.agents.map(({ slug, status, changes }) => [slug, status, changes?.[0].path])).toEqual([
      ['router', 'updated', 'version'],
      ['planner', 'updated', 'publicUrl'],
      ['stray', 'deleted', undefined],
    ]);
    expect(await revisions()).toEqual({ planner: 1, router: 2 });
  });

  test('it says when it changes who sees an agent, and a file without settings never does', async () => {
    await tenant.put('router', sampleCard('Older'), { a2aVisibility: 'tenant' });
    await tenant.put('planner', sampleCard('Planner'));
    expect((await cli('apply .', { files })).stdout).toBe(
      'updated router\nupdated planner (external, public card off)\n2 updated.\n',
    );
    expect((await tenant.admin('GET', '/agents/router')).body.a2aVisibility).toBe('tenant');
  });

  test('any fault in the folder stops it before it changes anything', async () => {
    await tenant.put('stray', sampleCard('Stray'));
    for (const [folder, cause] of [
      [
        {
          ...files,
          'z.json': '{',
          'y.json': { card: sampleCard('Y'), a2aVisibilty: 'tenant' },
          'my agent.json': sampleCard('X'),
        },
        /slug: must be[^]*a2aVisibilty[^]*z\.json is not JSON[^]*3 failed, 2 skipped/,
      ],
      [{ ...files, 'router.yaml': HEAD }, /both have the slug router/],
      [{ ...files, 'team/stray.json': sampleCard('Stray') }, /--recursive/],
      [{ ...files, 'Stray.json.txt': sampleCard('Stray') }, /would delete the agent of Stray\.json\.txt/],
      [{ 'README.md': '' }, /would delete every agent/],
    ]) {
      const { code, stdout, stderr } = await cli('apply . --prune', { files: folder });
      expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(cause)]);
    }
    expect(await revisions()).toEqual({ stray: 1 });
  });

  test('a link to a file is the file, and a link to a folder stops the pruning', async () => {
    await tenant.put('stray', sampleCard('Stray'));
    const { code, stdout, stderr } = await cli.shell(
      `mkdir agents; ln -s ../router.json ../team agents
      fleetcard apply agents --recursive
      fleetcard apply agents --recursive --prune`,
      { files: { 'router.json': sampleCard('Router'), 'team/stray.json': sampleCard('Stray') } },
    );
    expect([code, stdout]).toEqual([1, 'created router (internal)\n1 created.\n']);
    expect(stderr).toContain('Error: Links to folders are not followed: agents/team.');
    expect(await revisions()).toEqual({ router: 1, stray: 1 });
  });

  test('a failure while publishing stops the pruning', async () => {
    await tenant.put('stray', sampleCard('Stray'));
    await server.operator('PATCH', `/v1/tenants/${tenant.id}`, { maxAgents: 2 }).expect(200);
    const { counts } = await cli.json('apply . --prune', { files, code: 1 });
    expect(counts).toMatchObject({ created: 1, failed: 1, skipped: 1, deleted: 0 });
    expect(await revisions()).toHaveProperty('stray');
  });

  test('a file can start and end an import, and changes that wait are reported', async () => {
    const site = await startSite({ '/card.json': sampleCard('Router') });
    const imported = { files: { 'team/router.json': { sourceUrl: `${site.url}/card.json` } } };
    expect((await cli.json('apply . --recursive', imported)).counts.created).toBe(1);
    expect((await cli.json('apply . --recursive', imported)).counts.unchanged).toBe(1);

    await tenant.admin('PATCH', '/tenant', { requireApproval: true });
    const env = { FLEETCARD_API_KEY: (await tenant.apiKey('agents:write')).key };
    expect((await cli('apply . --dry-run', { files, env })).stdout).toMatch(/would update router \(.*needs approval\)/);
    expect(
      (await cli('agents put fresh - --dry-run', { env, input: JSON.stringify(sampleCard('Fresh')) })).stdout,
    ).toContain('It would wait for an admin');
    const { code, stdout } = await cli('apply .', { files, env });
    expect([code, stdout]).toEqual([0, expect.stringMatching(/router waits for an admin[^]*2 held/)]);
  });
});
