// The official SDKs find an agent through Fleetcard, and call it at the endpoint that the card gives.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { AgentCard, Message, SendMessageRequest } from '@a2a-js/sdk';
import * as currentClient from '@a2a-js/sdk/client';
import * as currentServer from '@a2a-js/sdk/server';
import * as currentExpress from '@a2a-js/sdk/server/express';
import * as olderClient from 'a2a-sdk-0.3/client';
import * as olderServer from 'a2a-sdk-0.3/server';
import * as olderExpress from 'a2a-sdk-0.3/server/express';
import express from 'express';
import { startServer } from './support/product.js';
import { createTenant, fleetOf, sampleCard, slugsOf, V1 } from './support/tenants.js';
import { verifyCard } from './support/verify.js';

const SDKS = {
  '1.3': {
    ...currentClient,
    ...currentServer,
    ...currentExpress,
    answer: (text) =>
      currentServer.AgentEvent.message(
        Message.fromJSON({ messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{ text }] }),
      ),
    question: (text) =>
      SendMessageRequest.fromJSON({ message: { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ text }] } }),
    textOf: ({ parts }) => parts[0].content.value,
    ownCard: AgentCard.fromJSON(sampleCard('Echo')),
  },
  '0.3': {
    ...olderClient,
    ...olderServer,
    ...olderExpress,
    answer: (text) => olderMessage('agent', text),
    question: (text) => ({ message: olderMessage('user', text) }),
    textOf: ({ parts }) => parts[0].text,
    ownCard: sampleCard('Echo'),
  },
};

function olderMessage(role, text) {
  return { kind: 'message', messageId: randomUUID(), role, parts: [{ kind: 'text', text }] };
}

function echoAgent(version) {
  const sdk = SDKS[version];
  const executor = {
    async execute({ userMessage }, bus) {
      bus.publish(sdk.answer(`${version} heard ${sdk.textOf(userMessage)}`));
      bus.finished();
    },
    cancelTask: async () => {},
  };
  const requestHandler = new sdk.DefaultRequestHandler(sdk.ownCard, new sdk.InMemoryTaskStore(), executor);
  return sdk.jsonRpcHandler({ requestHandler, userBuilder: sdk.UserBuilder.noAuthentication });
}

let server, tenant, keySet, agent;

beforeAll(async () => {
  agent = express().use('/current', echoAgent('1.3')).use('/older', echoAgent('0.3')).listen(0, '127.0.0.1');
  await once(agent, 'listening');
  const origin = `http://127.0.0.1:${agent.address().port}`;
  server = await startServer({ FLEETCARD_KEYLESS_ENABLED: 'true' });
  tenant = await createTenant(server);
  const card = sampleCard('Café Echo', {
    supportedInterfaces: [{ url: `${origin}/current`, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
    url: `${origin}/older`,
    capabilities: { streaming: false },
    securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
    security: [{ token: [] }],
  });
  await tenant.put('echo', card, { a2aVisibility: 'external', publicCard: 'redacted' }).expect(201);
  keySet = await tenant.keySet();
});

afterAll(() => {
  agent.close();
  agent.closeAllConnections();
});

/** Resolves a card with the SDK. The JSON as it arrived must verify. */
async function resolve(sdk, base, credential, form) {
  let received;
  async function fetchImpl(url, init) {
    const response = await fetch(url, { ...init, headers: { ...(form ?? init?.headers), ...credential } });
    received = await response.clone().json();
    return response;
  }
  const card = await new sdk.DefaultAgentCardResolver({ fetchImpl }).resolve(base);
  await verifyCard(received, keySet);
  return { card, hasOlderFields: 'url' in received };
}

describe.each([
  ['1.3', 'the 1.0 form', undefined, false],
  ['1.3', 'the default form', {}, true],
  ['0.3', 'the default form', undefined, true],
])('SDK %s, reading %s', (version, _, form, hasOlderFields) => {
  const sdk = SDKS[version];

  test.each([
    ['extended', true, ['plan-route']],
    ['redacted', false, []],
  ])('calls the agent from its %s card', async (_, isSignedIn, skills) => {
    const found = await resolve(sdk, `${server.url}/t/${tenant.id}/agents/echo/`, isSignedIn && tenant.reader, form);
    expect(found).toMatchObject({ hasOlderFields, card: { name: 'Café Echo' } });
    expect(found.card.skills.map(({ id }) => id)).toEqual(skills);
    expect(found.card).toMatchObject(
      version === '0.3'
        ? { security: [{ token: [] }], securitySchemes: { token: { type: 'http', scheme: 'bearer' } } }
        : { securityRequirements: [{ schemes: { token: {} } }], securitySchemes: { token: {} } },
    );

    const client = await new sdk.ClientFactory().createFromAgentCard(found.card);
    expect(sdk.textOf(await client.sendMessage(sdk.question('hello')))).toBe(`${version} heard hello`);
  });

  test.each([
    ['tenant', true],
    ['public', false],
  ])('goes from the %s fleet card to the agent', async (audience, isSignedIn) => {
    const credential = isSignedIn && tenant.reader;
    const found = await resolve(sdk, `${server.url}/t/${tenant.id}/`, credential, form);
    const fleet = fleetOf(found.card);
    expect([found.hasOlderFields, fleet.audience, slugsOf(fleet)]).toEqual([hasOlderFields, audience, ['echo']]);
    await new sdk.ClientFactory().createFromAgentCard(found.card);

    const { card } = await resolve(sdk, new URL('..', fleet.agents[0].cardUrl).href, credential, form);
    const client = await new sdk.ClientFactory().createFromAgentCard(card);
    expect(sdk.textOf(await client.sendMessage(sdk.question('again')))).toBe(`${version} heard again`);
  });
});

test('the version may be in the query instead of the header', async () => {
  const byHeader = await server.get(tenant.cardPath('echo'), V1).expect(200);
  await server.get(`${tenant.cardPath('echo')}?A2A-Version=1.0`).expect(200, byHeader.text);
});
