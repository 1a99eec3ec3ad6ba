import { generateKeyPair, generateProof, type KeyPair } from 'dpop';
import { invalidOptions, jsonIn, unexpectedAnswer } from './errors.js';
import type { Transport } from './transport.js';

export interface CredentialOptions {
  /** A tenant's API key, or the operator key. */
  apiKey?: string;
  /** Instead of `apiKey`: an OAuth client, whose tokens are bound by DPoP to a key that never leaves this object. */
  clientId?: string;
  clientSecret?: string;
  /** Fewer scopes than the client has, separated by spaces. */
  scope?: string;
}

export interface Credential {
  /** The tenant that it belongs to. The operator key has none. */
  tenantId?: string;
  headersFor(request: Request): Promise<Record<string, string>>;
  /** Whether to send a request with these headers again, after this answer. */
  recoversFrom(response: Response, sent: Record<string, string>): boolean;
}

const OPTIONS = ['apiKey', 'clientId', 'clientSecret', 'scope'];
const RENEW_EARLY_MS = 30_000;

function tenantOf(secret: string): string | undefined {
  const ulid = /^fc[ks]_([0-9A-Z]{26})_/.exec(secret)?.[1];
  return ulid && `ten_${ulid}`;
}

interface Token {
  value: string;
  renewAt: number;
}

class DpopClient implements Credential {
  readonly tenantId?: string;
  readonly #form: URLSearchParams;
  #keys?: Promise<KeyPair>;
  #token?: Token;
  #renewal?: Promise<Token>;

  constructor(
    private readonly tokenUrl: string,
    private readonly transport: Transport,
    form: { client_id: string; client_secret: string; scope?: string },
  ) {
    this.tenantId = tenantOf(form.client_secret);
    this.#form = new URLSearchParams({ grant_type: 'client_credentials', ...form });
  }

  async headersFor({ url, method }: Request): Promise<Record<string, string>> {
    if (!this.#token || Date.now() >= this.#token.renewAt) {
      this.#renewal ??= this.newToken().finally(() => (this.#renewal = undefined));
      this.#token = await this.#renewal;
    }
    const { value } = this.#token;
    return { authorization: `DPoP ${value}`, dpop: await this.proof(url, method, value) };
  }

  recoversFrom({ status, headers }: Response, { authorization }: Record<string, string>): boolean {
    if (status !== 401 || !headers.get('www-authenticate')?.includes('error="invalid_token"')) return false;
    if (authorization === `DPoP ${this.#token?.value ?? ''}`) this.#token = undefined;
    return true;
  }

  /** RFC 9449 section 4.2: `htu` has no query or fragment. */
  private async proof(url: string, method: string, token?: string): Promise<string> {
    const { origin, pathname } = new URL(url);
    return generateProof(await (this.#keys ??= generateKeyPair('ES256')), origin + pathname, method, undefined, token);
  }

  private async newToken(): Promise<Token> {
    const { tokenUrl: url } = this;
    const make = async () =>
      new Request(url, { method: 'POST', headers: { dpop: await this.proof(url, 'POST') }, body: this.#form });
    const response = await this.transport.send(make, true);
    const issued = jsonIn(await this.transport.textOf(response, url)) as
      { access_token?: string; expires_in: number } | null | undefined;
    if (!issued?.access_token) throw unexpectedAnswer(response, url);
    return { value: issued.access_token, renewAt: Date.now() + 1000 * issued.expires_in - RENEW_EARLY_MS };
  }
}

/** A secret read from a file often ends in a line break. Headers would quote a bad one in their error. */
function cleaned(name: string, given?: string | null): string {
  const value = given ?? '';
  if (/[^ -~]/.test(value.trim())) throw invalidOptions(`The ${name} holds a line break or a character outside ASCII.`);
  return value.trim();
}

export function credentialOf(
  options: CredentialOptions,
  serverUrl: string,
  transport: Transport,
): Credential | undefined {
  // A misspelt credential would otherwise make an anonymous client.
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown) throw invalidOptions(`There is no option ${JSON.stringify(unknown)}.`);
  const apiKey = cleaned('API key', options.apiKey);
  const client_id = cleaned('client id', options.clientId);
  const client_secret = cleaned('client secret', options.clientSecret);
  if (apiKey && (client_id || client_secret)) throw invalidOptions('Give an API key or an OAuth client, not both.');
  if (!client_id !== !client_secret) throw invalidOptions('An OAuth client needs both its id and its secret.');

  const { scope } = options;
  if (client_id)
    return new DpopClient(`${serverUrl}/v1/oauth/token`, transport, {
      client_id,
      client_secret,
      ...(scope && { scope }),
    });
  if (!apiKey) return undefined;
  return {
    tenantId: tenantOf(apiKey),
    headersFor: () => Promise.resolve({ authorization: `Bearer ${apiKey}` }),
    recoversFrom: () => false,
  };
}
