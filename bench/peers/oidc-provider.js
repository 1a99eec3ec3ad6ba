import { exportJWK, generateKeyPair } from 'jose';
import Provider from 'oidc-provider';

/** DPoP-bound ES256 JWTs for client credentials, with its in-memory replay store. */
export async function listener({ port, path, clientId, clientSecret }) {
  const issuer = `http://127.0.0.1:${port}`;
  const { privateKey } = await generateKeyPair('ES256', { extractable: true });
  const resourceServer = {
    scope: 'agents:list',
    audience: issuer,
    accessTokenFormat: 'jwt',
    jwt: { sign: { alg: 'ES256' } },
  };
  return new Provider(issuer, {
    clients: [
      {
        client_id: clientId,
        client_secret: clientSecret,
        grant_types: ['client_credentials'],
        response_types: [],
        id_token_signed_response_alg: 'ES256',
        dpop_bound_access_tokens: true,
      },
    ],
    jwks: { keys: [await exportJWK(privateKey)] },
    routes: { token: path },
    ttl: { ClientCredentials: 900 },
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      dPoP: { enabled: true },
      resourceIndicators: { enabled: true, defaultResource: () => issuer, getResourceServerInfo: () => resourceServer },
    },
  }).callback();
}
