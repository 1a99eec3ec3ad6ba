// Searches of all tenants. Each asks for another agent, so that no answer is in the cache.
import { withStoredData } from '../test/support/stored-data.js';
import { LIST } from '../test/support/tenants.js';
import { latencies } from './http-client.js';
import { median, timed } from './load.js';
import { table, times } from './report.js';

const ROUNDS = 60;
const numberOf = (round) => 1002 + 10 * round;

const QUERIES = {
  'Two rare words': (round) => `${numberOf(round)} ${numberOf(round) + 1}`,
  'A rare word, and one that no agent has': (round) => `${numberOf(round)} zeppelin`,
  'A sentence whose words most agents have': (round) => `please audit the invoice ${numberOf(round)}`,
};

export async function searchTimes(server, { reader }) {
  const results = {};
  for (const [name, q] of Object.entries(QUERIES)) {
    const request = (round) => ({
      path: `${LIST}?tenants=all&limit=10&q=${encodeURIComponent(q(round))}`,
      headers: reader,
    });
    const rounds = name.includes('most') ? 3 : ROUNDS;
    await latencies(server, rounds, (round) => request(ROUNDS + round));
    [results[name]] = await latencies(server, rounds, request);
  }
  return results;
}

function scanTime(server) {
  const scan = `SELECT id FROM agents WHERE concat_ws(' ', name, description, skills, tags) ILIKE ANY ($1)`;
  return withStoredData(server.env, async (db) => {
    const waits = [];
    for (let round = 0; round < 5; round++)
      waits.push(await timed(() => db.query(scan, [[`%${numberOf(round)}%`, `%${numberOf(round) + 1}%`]])));
    return median(waits);
  });
}

export async function search({ server, tenants, searchTimesAt10000 }) {
  const row = table('Search, in ms', ['Query', '10,000 agents', '100,000 agents', 'Ratio']);
  const large = await searchTimes(server, tenants[0]);
  for (const [name, ms] of Object.entries(large))
    row(name, searchTimesAt10000[name], ms, times(ms / searchTimesAt10000[name]));
  const scan = await scanTime(server);
  row(
    'Two rare words by an `ILIKE` scan, in SQL alone',
    '',
    scan,
    `${times(scan / large['Two rare words'])} the search`,
  );
}
