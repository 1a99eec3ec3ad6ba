import { createHash, randomUUID } from 'node:crypto';
import { exportJWK, SignJWT } from 'jose';
import * as oauth from 'oauth4webapi';

/** A new OAuth client with a token from a stock library. `headers` then makes proofs, right or wrong. */
export async function dpopClient(server, tenant, { scopes = ['agents:list'], alg = 'ES256' } = {}) {
  const { clientId, clientSecret } = (
    await tenant.admin('POST', '/clients', { name: 'Test client', scopes }).expect(201)
  ).body;
  const keys = await oauth.generateKeyPair(alg, { extractable: true });
  const client = { client_id: clientId };
  const metadata = (await server.get('/.well-known/oauth-authorization-server').expect(200)).body;
  const options = {
    DPoP: oauth.DPoP(client, keys),
    [oauth.allowInsecureRequests]: true,
    [oauth.customFetch]: (target, init) => fetch(target.replace(server.publicUrl, server.url), init),
  };

  const self = {
    clientId,
    clientSecret,
    keys,
    async renew() {
      const answer = await oauth.clientCredentialsGrantRequest(
        metadata,
        client,
        oauth.ClientSecretBasic(clientSecret),
        {},
        options,
      );
      self.token = (await oauth.processClientCredentialsResponse(metadata, client, answer)).access_token;
      return self;
    },
    async headers(path, { claims, header, signer = keys, method = 'GET' } = {}) {
      const ath = createHash('sha256').update(self.token).digest('base64url');
      const dpop = await new SignJWT({
        htm: method,
        htu: server.publicUrl + path.split('?')[0],
        jti: randomUUID(),
        iat: Math.floor(Date.now() / 1000),
        ath,
        ...claims,
      })
        .setProtectedHeader({ typ: 'dpop+jwt', alg, jwk: await exportJWK(signer.publicKey), ...header })
        .sign(signer.privateKey);
      return { authorization: `DPoP ${self.token}`, dpop };
    },
    get: async (path, more, on = server) => on.get(path, { ...(await self.headers(path)), ...more }),
    stockGet: (path) =>
      oauth.protectedResourceRequest(
        self.token,
        'GET',
        new URL(server.publicUrl + path),
        undefined,
        undefined,
        options,
      ),
  };
  return self.renew();
}
