// Fleetcard in both modes, and each peer serving the same bytes.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { dpopClient } from '../test/support/dpop-client.js';
import { freePort, launch, scratchDir, within } from '../test/support/processes.js';
import { emptyEmbeddedStore, startServer } from '../test/support/product.js';
import { createTenant, LIST } from '../test/support/tenants.js';
import { variedCard } from './cards.js';
import { alternate, load } from './load.js';
import { PROOFS_A_ROUND, prover } from './proofs.js';
import { table, times } from './report.js';

const TOKEN_PATH = '/v1/oauth/token';
const PEER_NAMES = {
  'a2a-sdk': '`agentCardHandler`',
  bare: 'bare `node:http`',
  'dpop-middleware': '`express-oauth2-jwt-bearer`',
  'oidc-provider': '`oidc-provider`',
};

async function startPeer(name, config) {
  const port = await freePort();
  const file = join(scratchDir(), 'config.json');
  writeFileSync(file, JSON.stringify({ port, ...config }));
  const script = fileURLToPath(new URL('peers/main.js', import.meta.url));
  const child = launch(process.execPath, [script, name, file], { env: { NODE_ENV: 'production' } });
  await within(20_000, () => assert.match(child.output, /Listening/));
  return { name: PEER_NAMES[name], url: `http://127.0.0.1:${port}`, child };
}

async function startProduct(name, store) {
  const server = await startServer({ ...store, FLEETCARD_KEYLESS_ENABLED: 'true' });
  const tenant = await createTenant(server);
  for (let n = 0; n < 10; n++)
    await tenant.put(`agent-${n}`, variedCard(n), { a2aVisibility: 'external', publicCard: 'full' }).expect(201);
  const client = await dpopClient(server, tenant, { scopes: ['agents:list', 'agents:invoke'] });
  return { ...server, name, tenant, client, prove: await prover(client) };
}

const eachOnce = (server, request) => load(server, Array.from({ length: PROOFS_A_ROUND }, request), { once: true });

const anonymous = (pathOf) => ({
  async peers(product) {
    const path = pathOf(product.tenant);
    const {
      text: body,
      headers: { date, connection, 'keep-alive': keepAlive, ...headers },
    } = await product.get(path, { 'accept-encoding': 'identity' }).expect(200);
    return [
      await startPeer('a2a-sdk', { path, body }),
      await startPeer('bare', { headers: Object.entries(headers).flat(), body }),
    ];
  },
  run: (server, { tenant }) => load(server, [{ path: pathOf(tenant) }]),
});

const withProof = (path) => ({
  async peers(product) {
    const { text: body } = await product.client.get(path);
    return [
      await startPeer('dpop-middleware', {
        path,
        body,
        issuer: product.url,
        jwksUri: `${product.url}/v1/oauth/jwks.json`,
      }),
    ];
  },
  run: (server, { prove }) => eachOnce(server, () => ({ path, headers: prove('GET', server.url + path) })),
});

const issuing = {
  peers: async ({ client: { clientId, clientSecret } }) => [
    await startPeer('oidc-provider', { path: TOKEN_PATH, clientId, clientSecret }),
  ],
  run(server, { client, prove }) {
    const headers = {
      authorization: `Basic ${btoa(`${client.clientId}:${client.clientSecret}`)}`,
      'content-type': 'application/x-www-form-urlencoded',
    };
    const body = 'grant_type=client_credentials&scope=agents%3Alist';
    return eachOnce(server, () => ({
      method: 'POST',
      path: TOKEN_PATH,
      body,
      headers: { ...headers, ...prove('POST', server.url + TOKEN_PATH, false) },
    }));
  },
};

function deciding(server, { tenant, prove }) {
  const original = { 'x-forwarded-method': 'POST', 'x-forwarded-uri': '/4' };
  const path = `/v1/gateway/${tenant.id}/agent-4/forward-auth`;
  return eachOnce(server, () => ({ path, headers: { ...original, ...prove('POST', 'https://agents.example/4') } }));
}

const WORK = {
  'Anonymous card': anonymous((tenant) => tenant.cardPath('agent-4')),
  'Fleet card': anonymous((tenant) => tenant.fleetPath),
  'DPoP list': withProof(LIST),
  'DPoP card': withProof(`${LIST}/agent-4/card`),
  'Issuing a token': issuing,
};

export async function againstPeers({ newStore, only }) {
  const products = [
    await startProduct('Fleetcard, embedded', emptyEmbeddedStore()),
    await startProduct('Fleetcard, Postgres and Redis', await newStore()),
  ];
  const row = table('Against peers', [
    'Work',
    'Server',
    'Requests a CPU-second',
    'Ratio',
    'p50 ms',
    'p99 ms',
    'Memory MB',
  ]);

  for (const [work, { peers, run }] of Object.entries(WORK).filter(([name]) => only.test(name))) {
    const started = await peers(products[0]);
    const servers = [...products, ...started];
    // A peer is sent the requests of the product whose answers it copied.
    const results = await alternate(servers.map((server) => () => run(server, server.tenant ? server : products[0])));
    for (const [place, { perCpuSecond, p50, p99, megabytes }] of results.entries()) {
      row(
        work,
        servers[place].name,
        perCpuSecond,
        times(perCpuSecond / results[products.length].perCpuSecond),
        p50,
        p99,
        megabytes,
      );
    }
    for (const { child } of started) await child.stop();
  }
  for (const product of only.test('Gateway decision') ? products : []) {
    const [{ perCpuSecond, p50, p99, megabytes }, card] = await alternate(
      [deciding, WORK['DPoP card'].run].map((run) => () => run(product, product)),
    );
    row(
      'Gateway decision',
      product.name,
      perCpuSecond,
      `${times(perCpuSecond / card.perCpuSecond)} a DPoP card`,
      p50,
      p99,
      megabytes,
    );
  }
  for (const { child } of products) await child.stop();
}
