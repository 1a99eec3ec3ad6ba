// Search finds the agent for a task, and knows nothing that the caller may not.
import { startServer } from './support/product.js';
import { createTenant, LIST, sampleCard, slugsOf } from './support/tenants.js';

const EXTERNAL = { a2aVisibility: 'external' };
const card = (name, description, skill = {}) =>
  sampleCard(name, {
    description,
    skills: [{ id: 'main', name: 'Main', description: 'Main', tags: ['general'], ...skill }],
  });

const CARDS = {
  invoices: card('Invoice Checker', 'Matches invoices to purchase orders', {
    id: 'flag-duplicates',
    tags: ['finance'],
  }),
  ledger: card('Ledger Auditor', 'Audits a ledger, and any invoice in it', { tags: ['finance', 'compliance'] }),
  hotels: card('HotelFinder', 'Books rooms', { examples: ['Somewhere to sleep near the harbour'] }),
  cafes: card('Café Guide', 'Crème brûlée in Łódź and on the Straße'),
  chinese: card('翻译助手', '把中文文件翻译成英文'),
  japanese: card('Tenki', '明日の天気予報をお知らせします'),
  thai: card('Aharn', 'แนะนำร้านอาหารไทย'),
  russian: card('Переводчик', 'Переводит документы'),
  arabic: card('مُتَرْجِم', 'Trans\u00adlates'),
  kube: card('Deployer', 'Rolls out to Kubernetes', { description: 'Reads the telemetry of containers' }),
};

let server, tenant, other;

const ask = (q, more = '', headers = tenant.reader) => server.get(`${LIST}?q=${encodeURIComponent(q)}${more}`, headers);
const find = async (...args) => slugsOf((await ask(...args).expect(200)).body);

beforeAll(async () => {
  server = await startServer();
  [tenant, other] = [await createTenant(server), await createTenant(server)];
  for (const [slug, one] of Object.entries(CARDS)) await tenant.put(slug, one, EXTERNAL).expect(201);
});

test.each([
  ['a sentence of which few words match', 'Could somebody please audit our ledger before Friday?', 'ledger'],
  ['another form of a word', 'booking', 'hotels'],
  ['part of a joined name', 'hotel', 'hotels'],
  ["a skill's id", 'duplicate', 'invoices'],
  ['a tag', 'compliance', 'ledger'],
  ["a skill's description", 'telemetry', 'kube'],
  ['an example', 'where can I sleep', 'hotels'],
  ['a missing letter', 'ledgr', 'ledger'],
  ['swapped letters', 'hotle', 'hotels'],
  ['a wrong letter', 'purchose', 'invoices'],
  ['two slips in a long word', 'kubernetties', 'kube'],
  ['no accents', 'creme brulee', 'cafes'],
  ['other accents and case', 'CAFÈ', 'cafes'],
  ['plain spellings', 'lodz strasse', 'cafes'],
  ['full-width letters', 'ｌｅｄｇｅｒ', 'ledger'],
  ['Chinese', '我需要翻译一些东西', 'chinese'],
  ['one Chinese character', '译', 'chinese'],
  ['Japanese', '東京の天気は', 'japanese'],
  ['Thai', 'อาหาร', 'thai'],
  ['Arabic without its vowels', 'مترجم', 'arabic'],
  ['a word with a soft hyphen', 'translate', 'arabic'],
  ['a typo among words that nobody has', 'could anyone kindly help before friday afternoon translte', 'arabic'],
  ['a Cyrillic typo', 'переводчек', 'russian'],
  [
    'the end of a long request without spaces',
    'いつもお世話になっております。お忙しいところ大変恐縮ですが、もし可能でございましたら、来週の出張に備えて大阪周辺の天気予報',
    'japanese',
  ],
  ['Cyrillic in another case', 'ПЕРЕВОДЧИК', 'russian'],
])('%s finds the agent', async (_, q, slug) => expect((await find(q))[0]).toBe(slug));

test('a match in the name beats one in the description, and only matches count', async () => {
  const { agents, total } = (await ask('invoice')).body;
  expect([agents.map(({ slug }) => slug), total, agents[0].score]).toEqual([['invoices', 'ledger'], 2, 1]);
  expect(agents[1].score).toBeLessThan(1);
});

test.each([
  '!ledger',
  'ledger:*',
  "'ledger' & (",
  '-ledger',
  '"ledger',
  'ledger\\',
  'ledger%_',
  "ledger'; --",
  'ledger\0\n',
])('%j is plain text', async (q) => expect(await find(q)).toEqual(['ledger']));

test.each(['the of and', '%', '&|!', 'zzzzqqqq'])('%j finds nothing', async (q) => expect(await find(q)).toEqual([]));

test('a blank search is the list, and a long one is refused', async () => {
  expect(await find(' ')).toEqual(Object.keys(CARDS).sort());
  await ask('x'.repeat(1001)).expect(400);
  await ask('ledger', '&cursor=abc').expect(400);
});

test('it combines with filters and paging', async () => {
  expect(await find('invoice', '&tag=compliance')).toEqual(['ledger']);
  const all = await find('general finance');
  const paged = [];
  for (let cursor = ''; cursor !== undefined;) {
    const { body } = await ask('general finance', `&limit=2${cursor}`);
    expect(body.total).toBe(all.length);
    paged.push(...slugsOf(body));
    cursor = body.nextCursor && `&cursor=${body.nextCursor}`;
  }
  expect([paged, all.length]).toEqual([all, Object.keys(CARDS).length]);
});

test('a write shows at once, in the tenant and across all', async () => {
  const everywhere = async (q) => [await find(q, '', other.reader), await find(q, '&tenants=all')];
  expect(await everywhere('zeppelin')).toEqual([[], []]);
  await other.put('air', card('Zeppelin', 'Flies'), EXTERNAL).expect(201);
  expect(await everywhere('zeppelin')).toEqual([['air'], ['air']]);
  await other.put('air', card('Glider', 'Flies')).expect(200);
  expect([await everywhere('zeppelin'), await everywhere('glider')]).toEqual([
    [[], []],
    [['air'], ['air']],
  ]);
  await other.admin('PATCH', '/agents/air', { a2aVisibility: 'tenant' }).expect(200);
  expect(await everywhere('glider')).toEqual([['air'], []]);
  await other.admin('DELETE', '/agents/air').expect(204);
  expect(await everywhere('glider')).toEqual([[], []]);
});

test('hidden agents change no match, rank, score or count', async () => {
  const queries = ['invoice ledger finance', 'ledgr', 'kubernetties', 'payroll'];
  const asPartner = async () => {
    const answers = [];
    for (const q of queries) {
      answers.push(
        (await ask(q, '', { ...other.reader, ...tenant.header })).text,
        (await ask(q, '&tenants=all', other.reader)).text,
      );
    }
    return answers;
  };
  const before = await asPartner();
  for (const a2aVisibility of ['internal', 'tenant']) {
    await tenant.put(a2aVisibility, card('Payroll ledgr', 'invoice kubernetties'), { a2aVisibility }).expect(201);
  }
  const suspended = await createTenant(server);
  await suspended.put('gone', card('Payroll ledgr', 'invoice'), EXTERNAL).expect(201);
  await server.operator('PATCH', `/v1/tenants/${suspended.id}`, { status: 'suspended' }).expect(200);

  expect(await asPartner()).toEqual(before);
  expect(await find('payroll')).toEqual(['tenant']);
});

test('a card with a great many words is accepted and found', async () => {
  const description = Array.from({ length: 60_000 }, (_, n) => `w${n.toString(36)}x`).join(' ');
  await other
    .put('wordy', card('Wordy', `${description} ${'y'.repeat(100_000)}`, { tags: ['rarity'] }), EXTERNAL)
    .expect(201);
  expect(await find('rarity', '', other.reader)).toEqual(['wordy']);
});

test('a card with a flood of marks, or words that grow when normalised, is accepted and found', async () => {
  const grown = (field, ligatures) =>
    Array.from({ length: 4000 }, (_, n) => `${'\ufdf2'.repeat(ligatures)}${field}${n}`).join(' ');
  const marks = `a${'\u0301'.repeat(200_000)}${'\u0316'.repeat(200_000)}`;
  await other.put('marked', card('Odd', marks), EXTERNAL).expect(201);
  for (const ligatures of [6, 9]) {
    const skill = { name: grown('c', ligatures), description: grown('d', ligatures) };
    await other
      .put(`grown-${ligatures}`, card(`Odd ${grown('a', ligatures)}`, grown('b', ligatures), skill), EXTERNAL)
      .expect(201);
  }
  expect((await find('odd', '', other.reader)).sort()).toEqual(['grown-6', 'grown-9', 'marked']);
});
