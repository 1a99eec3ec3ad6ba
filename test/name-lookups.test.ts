// A name server that stalls delays no other lookup.
import { createSocket } from 'node:dgram';
import { Resolver } from 'node:dns/promises';
import { once } from 'node:events';
import { addressesOf } from '../apps/api/src/platform/outbound/addresses-of.js';

const A_RECORD = Buffer.from('c00c000100010000003c00047f000001', 'hex');
const nameServer = createSocket('udp4');
const resolver = new Resolver({ timeout: 60_000 });

/** Ignores names with "stall", denies those with "absent", and gives 127.0.0.1 for the rest (RFC 1035 section 4.1). */
function answer(query, { port, address }) {
  if (query.includes('stall')) return;
  const question = query.subarray(12, query.indexOf(0, 12) + 5);
  const absent = query.includes('absent');
  const hasRecord = !absent && question.readUInt16BE(question.length - 4) === 1;
  const header = Buffer.from([query[0], query[1], 0x81, absent ? 0x83 : 0x80, 0, 1, 0, Number(hasRecord), 0, 0, 0, 0]);
  nameServer.send(Buffer.concat([header, question, hasRecord ? A_RECORD : Buffer.alloc(0)]), port, address);
}

beforeAll(async () => {
  await once(nameServer.on('message', answer).bind(0, '127.0.0.1'), 'listening');
  resolver.setServers([`127.0.0.1:${nameServer.address().port}`]);
});

afterAll(() => nameServer.close());

test('names resolve while many others stall', async () => {
  const stalled = Promise.allSettled(Array.from({ length: 20 }, (_, n) => addressesOf(`stall${n}.test`, resolver)));

  expect(await addressesOf('cards.test', resolver)).toEqual([{ address: '127.0.0.1', family: 4 }]);
  expect(await addressesOf('localhost', resolver)).toContainEqual({ address: '127.0.0.1', family: 4 });
  await expect(addressesOf('absent.test', resolver)).rejects.toMatchObject({ code: 'ENOTFOUND' });

  resolver.cancel();
  expect(new Set((await stalled).map(({ reason }) => reason.code))).toEqual(new Set(['ECANCELLED']));
});
