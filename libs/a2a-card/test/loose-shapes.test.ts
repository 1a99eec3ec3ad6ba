// Shapes that no A2A version defines, but that have one meaning.
import { readCard, verifyCard } from '../src/index.js';
import {
  AUTH,
  BEARER,
  ENDPOINT,
  FLOWS,
  FORMS,
  currentCard,
  jwks,
  needs,
  read,
  refusalOf,
  refusedPaths,
  served,
  skill,
  store,
} from './fixtures.js';

const oauth = (flows) => ({ oauth2SecurityScheme: { flows } });
const { authorizationCode, clientCredentials, deviceCode, password } = FLOWS;

async function readStably(extra) {
  const stored = store(currentCard(extra));
  for (const form of FORMS) {
    await verifyCard(served(stored, form), jwks);
    expect(store(served(stored, form))).toEqual(stored);
  }
  return stored.card;
}

test.each([
  [{ type: 'oauth2', ...clientCredentials }, oauth({ clientCredentials })],
  [{ type: 'oauth2', ...authorizationCode }, oauth({ authorizationCode })],
  [{ type: 'oauth2', ...deviceCode }, oauth({ deviceCode })],
  [{ type: 'oauth2', flow: 'application', ...clientCredentials }, oauth({ clientCredentials })],
  [{ type: 'oauth2', flows: ['client_credentials'], ...clientCredentials }, oauth({ clientCredentials })],
  [{ type: 'oauth2', grant_type: 'password', ...password }, oauth({ password })],
  [{ type: 'oauth2' }, oauth({})],
  [
    { type: 'oauth2', flows: { clientCredentials: { tokenUrl: '/oauth/token', scopes: {} } } },
    oauth({ clientCredentials: { tokenUrl: 'https://agents.example.com/oauth/token', scopes: {} } }),
  ],
  [{ type: 'http', bearerFormat: 'JWT' }, { httpAuthSecurityScheme: { scheme: 'bearer', bearerFormat: 'JWT' } }],
])('the scheme %j is converted and stays required', async (written, scheme) => {
  const card = await readStably({ securitySchemes: { s: written }, security: [{ s: [] }] });
  expect([card.securitySchemes, card.securityRequirements]).toEqual([{ s: scheme }, [needs('s')]]);
});

test('OAuth without flows comes with a warning', () => {
  expect(readCard(currentCard({ securitySchemes: { s: { type: 'oauth2' } } })).adjustments[0]).toEqual({
    path: 'securitySchemes.s.flows',
    message: expect.stringContaining('how to get a token'),
  });
});

describe('OAuth inside the credentials text of A2A 0.1', () => {
  const withCredentials = (details) => ({
    authentication: { schemes: ['OAuth2'], credentials: JSON.stringify(details) },
  });

  test('gives its URLs and scopes, and nothing else', async () => {
    const flow = { authorizationUrl: `${AUTH}/authorize`, tokenUrl: `${AUTH}/token`, scopes: { read: 'Read' } };
    const card = await readStably(withCredentials({ ...flow, clientSecret: 'hush' }));
    expect([card.securitySchemes, card.securityRequirements]).toEqual([
      { oauth2: oauth({ authorizationCode: flow }) },
      [needs('oauth2')],
    ]);
  });

  test('cannot bring in text that could not be stored', () => {
    const card = currentCard(withCredentials({ tokenUrl: `${AUTH}/token`, scopes: ['\0'] }));
    expect(refusedPaths(card)).toEqual(['authentication.credentials.scopes[0]']);
  });
});

test.each([[['bearer']], [[{ type: 'http', scheme: 'bearer' }]], [{ type: 'bearer' }]])(
  'the requirement %j declares its scheme, on a card or a skill',
  async (security) => {
    const required = { securityRequirements: [needs('bearer')] };
    const securitySchemes = { bearer: BEARER };
    expect(await readStably({ security })).toEqual(currentCard({ securitySchemes, ...required }));
    expect(await readStably({ skills: [skill('a', { security })] })).toEqual(
      currentCard({ securitySchemes, skills: [skill('a', required)] }),
    );
  },
);

test.each([
  [{ scheme: 'sso', scopes: ['read'] }, { list: ['read'] }],
  [{ sso: { scopes: ['read'] } }, { list: ['read'] }],
  [{ sso: true }, {}],
])('the requirement %j keeps its scopes', async (requirement, sso) => {
  const card = await readStably({ securitySchemes: { sso: BEARER }, security: [requirement] });
  expect(card.securityRequirements).toEqual([{ schemes: { sso } }]);
});

test('a requirement that declares its scheme keeps its scopes', async () => {
  const card = await readStably({ security: [{ type: 'oauth2', tokenUrl: `${AUTH}/token`, scopes: ['read'] }] });
  expect(card.securityRequirements).toEqual([{ schemes: { oauth2: { list: ['read'] } } }]);
});

test('a list of protocol versions gives its first to interfaces that state none', () => {
  const card = read(
    currentCard({ protocolVersions: ['1.0'], supportedInterfaces: [{ url: ENDPOINT, protocolBinding: 'JSONRPC' }] }),
  );
  expect(card).toEqual(currentCard());
});

test('a binding typed in full-width letters is recognised', () => {
  const supportedInterfaces = [{ url: ENDPOINT, protocolBinding: 'ＪＳＯＮＲＰＣ', protocolVersion: '1.0' }];
  expect(read(currentCard({ supportedInterfaces }))).toEqual(currentCard());
});

test('a refusal names the field that was meant as the endpoint', () => {
  expect(refusalOf({ name: 'A', agent_url: ENDPOINT })[0].message).toContain('agent_url is not an A2A field');
});

test('lists stop at 100,000 entries in all', () => {
  const modes = Array(60_000).fill('a');
  expect(refusedPaths(currentCard({ defaultInputModes: modes, defaultOutputModes: modes }))).toEqual([
    'defaultOutputModes',
  ]);
});
