import { generateKeyPairSync } from 'node:crypto';
import { CardRefusal, readCard, serialize, signCard, toForm } from '../src/index.js';

export const ENDPOINT = 'https://agents.example.com/a2a';
export const AUTH = 'https://login.example.com';
export const FORMS = ['1.0', '0.3'];

export const jsonRpc = (url = ENDPOINT, protocolVersion = '1.0') => ({
  url,
  protocolBinding: 'JSONRPC',
  protocolVersion,
});
export const skill = (id, extra = {}) => ({
  id,
  name: `Skill ${id}`,
  description: `Does ${id}`,
  tags: ['finance'],
  ...extra,
});
export const withParams = (params) => ({ capabilities: { extensions: [{ uri: 'urn:example:ext', params }] } });
export const nested = (depth) => JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`);

/** A card that is already in the normal form. */
export const currentCard = (extra = {}) => ({
  name: 'Ledger Auditor',
  description: 'Audits a ledger',
  version: '2.1.0',
  supportedInterfaces: [jsonRpc()],
  capabilities: { streaming: true },
  defaultInputModes: ['text/plain'],
  defaultOutputModes: ['application/json'],
  skills: [skill('audit')],
  ...extra,
});

export const olderCard = (extra = {}) => currentCard({ supportedInterfaces: undefined, url: ENDPOINT, ...extra });

const scopes = { read: 'Read ledgers' };
export const FLOWS = {
  authorizationCode: {
    authorizationUrl: `${AUTH}/authorize`,
    tokenUrl: `${AUTH}/token`,
    refreshUrl: `${AUTH}/refresh`,
    scopes,
  },
  clientCredentials: { tokenUrl: `${AUTH}/token`, scopes },
  deviceCode: { deviceAuthorizationUrl: `${AUTH}/device`, tokenUrl: `${AUTH}/token`, scopes },
  implicit: { authorizationUrl: `${AUTH}/authorize`, scopes },
  password: { tokenUrl: `${AUTH}/token`, scopes },
};

export const DISCOVERY = `${AUTH}/.well-known/openid-configuration`;
export const BEARER = { httpAuthSecurityScheme: { scheme: 'bearer' } };
export const needs = (...names) => ({ schemes: Object.fromEntries(names.map((name) => [name, {}])) });

/** Each type of scheme and each flow: its name, its 0.3 shape and its 1.0 shape. */
export const SCHEMES = [
  [
    'apiKey',
    { type: 'apiKey', in: 'query', name: 'key', description: 'A key' },
    { apiKeySecurityScheme: { location: 'query', name: 'key', description: 'A key' } },
  ],
  [
    'http',
    { type: 'http', scheme: 'Bearer', bearerFormat: 'JWT' },
    { httpAuthSecurityScheme: { scheme: 'Bearer', bearerFormat: 'JWT' } },
  ],
  [
    'openIdConnect',
    { type: 'openIdConnect', openIdConnectUrl: DISCOVERY },
    { openIdConnectSecurityScheme: { openIdConnectUrl: DISCOVERY } },
  ],
  ['mutualTLS', { type: 'mutualTLS' }, { mtlsSecurityScheme: {} }],
  ...Object.entries(FLOWS).map(([name, flow]) => {
    const details = { flows: { [name]: flow }, oauth2MetadataUrl: `${AUTH}/metadata` };
    return [name, { type: 'oauth2', ...details }, { oauth2SecurityScheme: details }];
  }),
];

/** A card in the normal form that uses every field of a2a.proto. */
export const fullCard = () =>
  currentCard({
    name: 'Café 请 🧾',
    supportedInterfaces: [{ ...jsonRpc(), tenant: 'acme' }, jsonRpc(`${ENDPOINT}/older`, '0.3')],
    provider: { organization: 'Acme', url: 'https://acme.example.com' },
    documentationUrl: 'https://acme.example.com/docs',
    iconUrl: 'https://acme.example.com/icon.png',
    capabilities: {
      streaming: false,
      pushNotifications: true,
      extendedAgentCard: true,
      extensions: [
        { uri: 'urn:example:ext', description: 'More', required: true, params: { n: 1, none: null, list: [] } },
      ],
    },
    securitySchemes: {
      ...Object.fromEntries(SCHEMES.map(([name, , scheme]) => [name, scheme])),
      pkce: {
        oauth2SecurityScheme: {
          flows: { authorizationCode: { ...FLOWS.authorizationCode, scopes: {}, pkceRequired: true } },
        },
      },
    },
    securityRequirements: [needs('http'), needs('apiKey', 'mutualTLS'), { schemes: { password: { list: ['read'] } } }],
    skills: [
      skill('audit', {
        examples: ['Audit May'],
        inputModes: ['text/csv'],
        outputModes: ['text/html'],
        securityRequirements: [needs('pkce'), {}],
      }),
    ],
  });

export const store = (input) => readCard(input).stored;
export const read = (input) => store(input).card;
export const adjustedPaths = (input) => readCard(input).adjustments.map(({ path }) => path);

export function refusalOf(input) {
  try {
    readCard(input);
  } catch (error) {
    if (error instanceof CardRefusal) return error.errors;
    throw error;
  }
  return [];
}
export const refusedPaths = (input) => refusalOf(input).map(({ path }) => path);

const pair = generateKeyPairSync('ed25519');
export const { publicKey } = pair;
export const signer = { kid: 'key_1', jku: 'https://cards.example.com/jwks.json', privateKey: pair.privateKey };
export const jwks = { keys: [{ ...publicKey.export({ format: 'jwk' }), kid: signer.kid }] };

/** The card as a client receives it. */
export const served = (stored, form) => JSON.parse(serialize(signCard(toForm(stored, form), signer)));
export const headerOf = (signature) => JSON.parse(Buffer.from(signature.protected, 'base64url').toString());
