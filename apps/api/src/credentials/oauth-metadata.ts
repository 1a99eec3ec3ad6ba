import { Injectable } from '@nestjs/common';
import type { TSchema } from '@sinclair/typebox';
import { PROOF_ALGORITHMS } from '#dpop';
import { SCOPES } from '../platform/access/caller.js';
import { RESOURCE_METADATA_PATH, SERVER_METADATA_PATH, TOKEN_PATH } from '../platform/access/oauth-paths.js';
import { Settings } from '../platform/config/settings.js';
import { DirectRoutes } from '../platform/http/direct-routes.js';
import { cachePolicy, PreparedAnswer } from '../platform/http/prepared-answer.js';
import { JsonObject, KeySet } from '../platform/http/schemas.js';
import { TokenKeys } from './dpop/token-keys.js';

const KEY_SET_PATH = '/v1/oauth/jwks.json';
const POLICY = cachePolicy();

/** The documents that let a stock OAuth client configure itself. */
@Injectable()
export class OAuthMetadata {
  constructor(
    private readonly routes: DirectRoutes,
    { publicUrl }: Settings,
    keys: TokenKeys,
  ) {
    const shared = { scopes_supported: SCOPES, dpop_signing_alg_values_supported: PROOF_ALGORITHMS };
    const server = {
      issuer: publicUrl,
      token_endpoint: publicUrl + TOKEN_PATH,
      jwks_uri: publicUrl + KEY_SET_PATH,
      grant_types_supported: ['client_credentials'],
      response_types_supported: [],
      token_endpoint_auth_methods_supported: ['client_secret_basic', 'client_secret_post'],
      ...shared,
    };
    // Access tokens are always bound. API keys are the Bearer credentials.
    const resource = {
      resource: publicUrl,
      resource_name: 'Fleetcard',
      authorization_servers: [publicUrl],
      bearer_methods_supported: ['header'],
      dpop_bound_access_tokens_required: true,
      ...shared,
    };

    // Both standards put an issuer's path after the well-known name (section 3.1 of each).
    for (const suffix of new Set(['', new URL(publicUrl).pathname.replace(/^\/$/, '')])) {
      const id = suffix && 'AtIssuerPath';
      this.serve(
        SERVER_METADATA_PATH + suffix,
        `getServerMetadata${id}`,
        'Authorization server metadata (RFC 8414)',
        () => server,
      );
      this.serve(
        RESOURCE_METADATA_PATH + suffix,
        `getResourceMetadata${id}`,
        'Protected resource metadata (RFC 9728)',
        () => resource,
      );
    }
    this.serve(KEY_SET_PATH, 'getTokenKeys', 'The keys that sign access tokens', () => keys.keySet, KeySet);
  }

  private serve(
    path: string,
    operationId: string,
    summary: string,
    document: () => object,
    returns: TSchema = JsonObject(summary),
  ): void {
    let prepared: PreparedAnswer | undefined;
    this.routes.add({
      method: 'GET',
      path,
      access: 'public',
      summary,
      returns,
      openApi: { operationId, tags: ['OAuth'] },
      answer: ({ request }) => (prepared ??= PreparedAnswer.ofJson(document())).replyTo(request, POLICY),
    });
  }
}
