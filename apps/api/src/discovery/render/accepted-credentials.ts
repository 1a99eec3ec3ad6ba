import type { CardSecurity } from '#a2a-card';
import type { Scope } from '../../platform/access/caller.js';
import { SERVER_METADATA_PATH, TOKEN_PATH } from '../../platform/access/oauth-paths.js';

/** Fleetcard's credentials as a card states them: a token with its proof, or an API key. */
export function acceptedCredentials(publicUrl: string, scope: Scope): CardSecurity {
  const clientCredentials = {
    tokenUrl: publicUrl + TOKEN_PATH,
    scopes: { 'agents:list': 'Read the extended card.', [scope]: 'Call this agent.' },
  };
  return {
    securitySchemes: {
      oauth: {
        oauth2SecurityScheme: { flows: { clientCredentials }, oauth2MetadataUrl: publicUrl + SERVER_METADATA_PATH },
      },
      dpop: { httpAuthSecurityScheme: { scheme: 'DPoP', description: 'The access token, with a fresh DPoP proof.' } },
      apiKey: { httpAuthSecurityScheme: { scheme: 'Bearer', description: 'A Fleetcard API key.' } },
    },
    securityRequirements: [
      { schemes: { oauth: { list: [scope] }, dpop: { list: [scope] } } },
      { schemes: { apiKey: { list: [scope] } } },
    ],
  };
}
