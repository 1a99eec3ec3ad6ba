import type { IncomingMessage } from 'node:http';
import { unescape } from 'node:querystring';
import { Injectable } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import { type Caller, hasScope, type Scope, SCOPES } from '../platform/access/caller.js';
import { TOKEN_PATH } from '../platform/access/oauth-paths.js';
import { Problem, type ProblemCode } from '../platform/errors/problem.js';
import { DirectRoutes, type Reply } from '../platform/http/direct-routes.js';
import { jsonReply } from '../platform/http/json-reply.js';
import { readText } from '../platform/http/request-body.js';
import { CredentialIndex } from './credential-index.js';
import { AccessTokens, TOKEN_SECONDS } from './dpop/access-tokens.js';
import { Proofs } from './dpop/proofs.js';
import { Gatekeeper } from './gatekeeper.js';

const FORM = 'application/x-www-form-urlencoded';

const TokenRequest = Type.Object({
  grant_type: Type.Literal('client_credentials'),
  scope: Type.Optional(Type.String({ description: "Some of the client's scopes. The default is all of them." })),
  client_id: Type.Optional(Type.String()),
  client_secret: Type.Optional(Type.String()),
});
const TokenResponse = Type.Object({
  access_token: Type.String(),
  token_type: Type.Literal('DPoP'),
  expires_in: Type.Integer(),
  scope: Type.String(),
});
const OAuthError = Type.Object({ error: Type.String(), error_description: Type.String(), requestId: Type.String() });

/** RFC 6749 section 5.2 and RFC 9449 section 5. Anything else is `invalid_request` with its own status. */
const OAUTH_ERRORS: Partial<Record<ProblemCode, { error: string; status?: number }>> = {
  invalid_client: { error: 'invalid_client' },
  invalid_scope: { error: 'invalid_scope' },
  unsupported_grant_type: { error: 'unsupported_grant_type' },
  invalid_dpop_proof: { error: 'invalid_dpop_proof', status: 400 },
  tenant_suspended: { error: 'unauthorized_client', status: 400 },
  rate_limited: { error: 'temporarily_unavailable' },
  unavailable: { error: 'temporarily_unavailable' },
  internal_error: { error: 'server_error' },
};

function oauthError(problem: Problem, requestId: string): Reply {
  const { error, status = problem.status } = OAUTH_ERRORS[problem.code] ?? { error: 'invalid_request' };
  // The challenges of a resource do not apply here; only a failed client login gets one.
  const { 'www-authenticate': challenge, ...headers } = problem.headers;
  if (status === 401) headers['www-authenticate'] = 'Basic realm="fleetcard"';
  return jsonReply(status, { error, error_description: problem.message, requestId }, headers);
}

async function readForm(request: IncomingMessage): Promise<URLSearchParams> {
  if (request.headers['content-type']?.split(';')[0]?.trim().toLowerCase() !== FORM) {
    throw new Problem('invalid_request', `Send the parameters as ${FORM}.`);
  }
  const form = new URLSearchParams(await readText(request));
  const repeated = Object.keys(TokenRequest.properties).find((name) => form.getAll(name).length > 1);
  if (repeated) throw new Problem('invalid_request', `The parameter ${repeated} is given more than once.`);
  if (!form.get('grant_type')) throw new Problem('invalid_request', 'The parameter grant_type is required.');
  if (form.get('grant_type') !== 'client_credentials') {
    throw new Problem('unsupported_grant_type', 'The only grant type is client_credentials.');
  }
  return form;
}

/** RFC 6749 section 2.3.1: the id and secret are form-encoded inside Basic, and only one method may be used. */
function clientLogin({ headers }: IncomingMessage, form: URLSearchParams): string[] {
  if (headers.authorization === undefined) return [form.get('client_id') ?? '', form.get('client_secret') ?? ''];
  if (form.get('client_secret'))
    throw new Problem('invalid_request', 'Send the client secret by Basic or in the form, not both.');
  const encoded = /^Basic +(\S+)$/i.exec(headers.authorization)?.[1] ?? '';
  const [id = '', ...secret] = Buffer.from(encoded, 'base64')
    .toString()
    .split(':')
    .map((part) => unescape(part));
  const named = form.get('client_id');
  if (id && named && named !== id)
    throw new Problem('invalid_request', 'The client_id in the form is not the one sent by Basic.');
  return [id, secret.join(':')];
}

function grantedScopes(client: Caller, asked: string | null): Caller['scopes'] {
  const scopes = [...new Set(asked?.split(' ').filter(Boolean))] as Scope[];
  if (scopes.every((scope) => SCOPES.includes(scope) && hasScope(client, scope)))
    return scopes.length ? scopes : client.scopes;
  throw new Problem('invalid_scope', `This client has only these scopes: ${client.scopes.join(' ')}`);
}

@Injectable()
export class TokenEndpoint {
  constructor(
    private readonly index: CredentialIndex,
    private readonly gatekeeper: Gatekeeper,
    private readonly proofs: Proofs,
    private readonly tokens: AccessTokens,
    routes: DirectRoutes,
  ) {
    routes.add({
      method: 'POST',
      path: TOKEN_PATH,
      access: 'public',
      summary: 'Get a DPoP-bound access token, with the client secret by Basic or in the form',
      returns: TokenResponse,
      openApi: {
        operationId: 'issueToken',
        tags: ['OAuth'],
        parameters: [{ name: 'DPoP', in: 'header', required: true, schema: { type: 'string' } }],
        requestBody: { required: true, content: { [FORM]: { schema: TokenRequest } } },
        responses: {
          default: { description: 'An OAuth error', content: { 'application/json': { schema: OAuthError } } },
        },
      },
      answer: ({ request }) => this.issue(request),
      refuse: oauthError,
    });
  }

  private async issue(request: IncomingMessage): Promise<Reply> {
    const form = await readForm(request);
    const client = await this.gatekeeper.login(request, () => this.identify(clientLogin(request, form)));
    const scopes = grantedScopes(client, form.get('scope'));
    const proof = this.proofs.verify(request);
    const token = this.tokens.issue({ ...client, scopes }, proof.jkt, await this.proofs.spend(proof));
    const issued = { access_token: token, token_type: 'DPoP', expires_in: TOKEN_SECONDS, scope: scopes.join(' ') };
    // RFC 6749 section 5.1 asks for Pragma as well as Cache-Control.
    return jsonReply(200, issued, { pragma: 'no-cache' });
  }

  private async identify([id, secret = '']: string[]): Promise<Caller> {
    const client = await this.index.bySecret('client', secret);
    if (client && client.id === id) return client;
    throw new Problem('invalid_client', 'The client id or secret is missing or wrong, or the client was deleted.');
  }
}
