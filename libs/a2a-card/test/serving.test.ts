import { AgentCard } from '@a2a-js/sdk';
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from '@a2a-js/sdk/client';
import * as olderSdk from 'a2a-sdk-0.3/client';
import { CROSS_APP_ACCESS, digestOf, redact, toForm, withoutIdentity } from '../src/index.js';
import { ENDPOINT, FORMS, currentCard, fullCard, needs, olderCard, served, store } from './fixtures.js';

describe('the 1.0 form', () => {
  test('survives the code generated from a2a.proto', () => {
    const card = toForm(store(fullCard()), '1.0');
    const expected = fullCard();
    // The generated code omits an empty map even where the field is REQUIRED.
    expected.securitySchemes.pkce.oauth2SecurityScheme.flows.authorizationCode.scopes = undefined;
    expect(AgentCard.toJSON(AgentCard.fromJSON(card))).toEqual(expected);
  });

  test('has every required field, and no older one, whatever was written', () => {
    const card = toForm(
      store({
        name: 'Old',
        url: ENDPOINT,
        skills: ['a'],
        authentication: 'basic',
        capabilities: ['stateTransitionHistory'],
      }),
      '1.0',
    );
    expect(AgentCard.toJSON(AgentCard.fromJSON(card))).toEqual(card);
    expect(Object.keys(card)).toEqual(expect.arrayContaining(Object.keys(currentCard())));
    expect(Object.keys(card.supportedInterfaces[0])).toEqual(['url', 'protocolBinding', 'protocolVersion']);
    expect(Object.keys(card.skills[0])).toEqual(['id', 'name', 'description', 'tags']);
  });
});

describe('the default form', () => {
  test('gains a url from supportedInterfaces', () => {
    expect(toForm(store(currentCard()), '0.3')).toEqual({
      ...currentCard(),
      url: ENDPOINT,
      preferredTransport: 'JSONRPC',
      protocolVersion: '1.0',
      additionalInterfaces: [{ url: ENDPOINT, transport: 'JSONRPC' }],
    });
  });

  test('offers older clients the interface that speaks their version, and only schemes that suffice alone', () => {
    expect(toForm(store(fullCard()), '0.3')).toMatchObject({
      url: `${ENDPOINT}/older`,
      protocolVersion: '0.3',
      additionalInterfaces: [{ url: `${ENDPOINT}/older` }],
      supportsAuthenticatedExtendedCard: true,
      authentication: { schemes: ['Bearer', 'oauth2'] },
    });
  });

  test('repeats pkceRequired in the older keys, which the Python SDK prefers', () => {
    expect(toForm(store(fullCard()), '0.3').securitySchemes.pkce.flows.authorizationCode.pkceRequired).toBe(true);
  });

  test('alone carries stateTransitionHistory, which counts as a change', () => {
    const stored = store(olderCard({ capabilities: { stateTransitionHistory: true } }));
    expect(FORMS.map((form) => toForm(stored, form).capabilities)).toEqual([{}, { stateTransitionHistory: true }]);
    expect(digestOf(store(served(stored, '0.3')))).toBe(digestOf(stored));
    expect(digestOf({ ...stored, older: {} })).not.toBe(digestOf(stored));
  });
});

describe('official clients', () => {
  /** A `fetch` that serves the card, and fails the first call to the agent with the URL that was called. */
  const fetchOf = (card) => async (url, init) => {
    if (init?.method === 'POST') throw new Error(`called ${url}`);
    return Response.json(card);
  };
  const clientOf = (sdk, card) => {
    const options = { fetchImpl: fetchOf(card) };
    const factory = new sdk.ClientFactory({
      transports: [new sdk.JsonRpcTransportFactory(options)],
      cardResolver: new sdk.DefaultAgentCardResolver(options),
    });
    return factory.createFromUrl('https://cards.example.com/');
  };

  test.each(FORMS)('1.3 reaches the 1.0 endpoint from the %s form', async (form) => {
    const client = await clientOf(
      { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory },
      served(store(fullCard()), form),
    );
    await expect(client.getTask({ id: 'task' })).rejects.toThrow(/called \S+\/a2a$/);
  });

  test('0.3 reaches the 0.3 endpoint from the default form', async () => {
    const client = await clientOf(olderSdk, served(store(fullCard()), '0.3'));
    await expect(client.getTask({ id: 'task' })).rejects.toThrow(`called ${ENDPOINT}/older`);
  });
});

test.each(FORMS)('reading the signed %s form gives the same card and digest', (form) => {
  for (const input of [
    fullCard(),
    olderCard({ authentication: { schemes: ['Bearer', 'dpop', 'none'] } }),
    currentCard({ securitySchemes: { s: { type: 'http', scheme: 'OAuth' } }, securityRequirements: [needs('s')] }),
  ]) {
    const again = store(served(store(input), form));
    expect([again, digestOf(again)]).toEqual([store(input), digestOf(store(input))]);
  }
});

describe('hiding', () => {
  const [INTERNAL, EXTERNAL, OTHER] = [
    'urn:acme:agent:identity:internal',
    'urn:acme:agent:identity:external',
    'urn:acme:other',
  ];
  const stored = store({
    ...fullCard(),
    capabilities: {
      streaming: false,
      stateTransitionHistory: true,
      extensions: [CROSS_APP_ACCESS, INTERNAL, EXTERNAL, OTHER],
    },
  });
  const urisOf = ({ card }) => card.capabilities.extensions.map(({ uri }) => uri);

  test('the redacted card holds only what is on the list', () => {
    const { provider, documentationUrl, iconUrl, ...kept } = fullCard();
    expect(redact({ card: { ...stored.card, future: 1 }, older: { ...stored.older, future: 1 } }, [])).toEqual({
      card: {
        ...kept,
        skills: [],
        capabilities: { streaming: false, extendedAgentCard: true, extensions: [{ uri: CROSS_APP_ACCESS }] },
      },
      older: { stateTransitionHistory: true },
    });
  });

  test('a tenant can list more extensions, but not the internal identity', () => {
    expect(urisOf(redact(stored, [OTHER, INTERNAL]))).toEqual([CROSS_APP_ACCESS, OTHER]);
  });

  test('identity extensions are removed by audience', () => {
    expect(urisOf(withoutIdentity(stored, 'internal'))).toEqual([CROSS_APP_ACCESS, EXTERNAL, OTHER]);
    expect(urisOf(withoutIdentity(stored, 'both'))).toEqual([CROSS_APP_ACCESS, OTHER]);
    expect(urisOf(stored)).toHaveLength(4);
  });

  test('removing the last extension leaves no empty list', () => {
    expect(
      withoutIdentity(store(currentCard({ capabilities: { streaming: true, extensions: [INTERNAL] } })), 'both').card,
    ).toEqual(currentCard());
  });
});
