// Fleetcard connects only to public addresses, and to those that the operator lists.
import { addressPolicy } from '../apps/api/src/platform/outbound/address-policy.js';
import { startServer } from './support/product.js';
import { EGRESS_TO_SITES, startSite } from './support/site.js';
import { importFrom, redirectTo } from './support/sources.js';
import { createTenant, sampleCard } from './support/tenants.js';

const REFUSED = 'its address is not public, and FLEETCARD_EGRESS_ALLOW does not list it';
const PAGES = { '/card.json': sampleCard('Private'), '/jwks': { keys: [] } };

describe('the policy, which opens no connection', () => {
  test.each([
    ['private', '10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 100.64.0.1 fc00::1 fd12::1 fec0::1'],
    ['local', '127.0.0.1 127.9.9.9 0.0.0.0 0.1.2.3 ::1 :: 168.63.129.16'],
    ['link-local', '169.254.0.1 169.254.255.254 fe80::1 fe80::1%eth0'],
    ['mapped', '::ffff:10.0.0.1 ::ffff:7f00:1 ::7f00:1 ::ffff:0:a00:1'],
    ['NAT64 and tunnelled', '64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1'],
    ['multicast', '224.0.0.1 255.255.255.255 ff02::1'],
    ['reserved', '192.0.0.1 192.0.2.1 198.18.0.1 240.0.0.1 2001:db8::1 100::1'],
  ])('refuses %s addresses', (_, addresses) => {
    expect(addresses.split(' ').filter(addressPolicy([]))).toEqual([]);
  });

  test('allows public addresses', () => {
    const addresses = ['11.0.0.1', '172.32.0.1', '100.128.0.1', '::ffff:11.0.0.1', '2600::1'];
    expect(addresses.filter(addressPolicy([]))).toEqual(addresses);
  });

  test('allows what is listed, and no more', () => {
    const listed = ['10.1.2.3', '::ffff:10.1.2.3', '192.168.0.7', 'fd00::1'];
    const isAllowed = addressPolicy(['10.1.0.0/16', '192.168.0.7', 'fd00::/64']);
    expect([...listed, '10.2.0.1', '192.168.0.8', 'fd01::1'].filter(isAllowed)).toEqual(listed);
  });
});

describe('by default', () => {
  let tenant, site;
  beforeAll(async () => {
    tenant = await createTenant(await startServer());
    site = await startSite(PAGES);
  });

  test.each([
    'http://127.0.0.1',
    'https://127.0.0.1',
    'http://localhost',
    'https://localhost',
    'http://2130706433',
    'http://[::ffff:127.0.0.1]',
  ])('a site at %s gets no connection', async (host) => {
    const origin = `${host}:${new URL(site.url).port}`;
    const card = await importFrom(tenant, 'agent', `${origin}/card.json`).expect(422);
    const keys = await tenant.admin('POST', '/publisher-keys', { name: 'Keys', jwksUrl: `${origin}/jwks` }).expect(422);
    for (const { body } of [card, keys]) expect(body.detail).toContain(REFUSED);
    expect(site.connections).toBe(0);
  });
});

test('a listed address is reached by name too, but its redirect to an unlisted one is not followed', async () => {
  const tenant = await createTenant(await startServer(EGRESS_TO_SITES));
  const unlisted = await startSite(PAGES, '127.0.0.2');
  const site = await startSite({ ...PAGES, '/away.json': redirectTo(`${unlisted.url}/card.json`) });
  await importFrom(tenant, 'agent', `${site.url.replace('127.0.0.1', 'localhost')}/card.json`).expect(201);

  const { body } = await importFrom(tenant, 'agent', `${site.url}/away.json`).expect(422);
  expect(body.detail).toContain(`it redirects to ${unlisted.url}, and ${REFUSED}`);
  expect(site.connections).toBeGreaterThan(0);
  expect(unlisted.connections).toBe(0);
});
