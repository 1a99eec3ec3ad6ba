// Which server a command talks to, and with which credential.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Fleetcard, FleetcardOptions } from '#client';
import { integer } from '../../api/src/platform/config/variables.js';
import { dotEnv, variables } from './environment.js';
import { Failure, usageError } from './failure.js';

type Env = NodeJS.ProcessEnv;

export interface Asking {
  tenant?: string;
  anonymous?: boolean;
}

const CREDENTIAL_NAMES = ['FLEETCARD_API_KEY', 'FLEETCARD_CLIENT_ID', 'FLEETCARD_CLIENT_SECRET'];

export const valueIn = (env: Env, name: string): string | undefined => env[name]?.trim() || undefined;

function urlIn(env: Env): string {
  const url = valueIn(env, 'FLEETCARD_URL');
  if (url) return url;
  const port = integer(1, 65_535);
  const text = valueIn(env, 'PORT') ?? '3000';
  if (!port.parse(text)) throw usageError(`PORT must be ${port.expected}.`);
  return `http://127.0.0.1:${text}`;
}

/** A `.env` comes with whatever folder one is in, so it must not choose where a secret from the environment goes. */
export async function assertNotRedirected(secretName: string): Promise<void> {
  const url = urlIn(await variables());
  if (valueIn(process.env, secretName) && url !== urlIn(process.env))
    throw usageError(
      `${secretName} is set in the environment, but the address ${url} comes from .env. If you trust it, set FLEETCARD_URL in the environment too.`,
    );
}

async function open(options: Omit<FleetcardOptions, 'url'>, secretNames: string[] = []): Promise<Fleetcard> {
  const url = urlIn(await variables());
  if (!/^https?:\/\/[^@?#]+$/i.test(url) || !URL.canParse(url))
    throw usageError('FLEETCARD_URL must look like https://cards.example.com, with at most a path after it.');
  for (const name of secretNames) await assertNotRedirected(name);
  const { Fleetcard } = await import('#client');
  return new Fleetcard({ url, ...options });
}

/** With the credential if there is one. It comes whole from the environment, or whole from `.env`. */
export async function connect({ tenant, anonymous }: Asking = {}): Promise<Fleetcard> {
  const source = CREDENTIAL_NAMES.some((name) => name in process.env) ? process.env : await dotEnv();
  const [apiKey, clientId, clientSecret] = CREDENTIAL_NAMES.map((name) => valueIn(source, name));
  if (apiKey && (clientId ?? clientSecret))
    throw usageError('Set FLEETCARD_API_KEY, or FLEETCARD_CLIENT_ID and FLEETCARD_CLIENT_SECRET, but not both.');
  if (!clientId !== !clientSecret) throw usageError('Set both FLEETCARD_CLIENT_ID and FLEETCARD_CLIENT_SECRET.');

  const tenantId = tenant ?? valueIn(await variables(), 'FLEETCARD_TENANT_ID');
  const credential = { apiKey, clientId, clientSecret };
  if (!anonymous) return open({ ...credential, tenantId }, CREDENTIAL_NAMES);
  return open({ tenantId: tenantId ?? (await open(credential)).ownTenantId });
}

/** For commands that cannot work without a tenant's credential. */
export async function signIn(asking?: Asking): Promise<Fleetcard> {
  const client = await connect(asking);
  if (!client.isAnonymous) return client;
  throw new Failure(
    'credential_required',
    'Set FLEETCARD_API_KEY, or FLEETCARD_CLIENT_ID and FLEETCARD_CLIENT_SECRET. For a new tenant: eval "$(fleetcard tenants create NAME --env)"',
  );
}

/** For commands that read one tenant's cards, with or without a credential. */
export async function connectToTenant(asking: Asking): Promise<Fleetcard> {
  const client = await connect(asking);
  if (client.tenantId === undefined) throw usageError('Name the tenant with --tenant or FLEETCARD_TENANT_ID.');
  return client;
}

const isLoopback = (url: string): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);

/** A tenant's key is passed over, so that a second `tenants create` works in a shell that took the first one's key. */
export async function signInAsOperator(): Promise<Fleetcard> {
  const env = await variables();
  for (const name of ['FLEETCARD_OPERATOR_KEY', 'FLEETCARD_API_KEY']) {
    const apiKey = valueIn(env, name);
    if (apiKey && !(await open({ apiKey })).ownTenantId) return open({ apiKey }, [name]);
  }
  const file = join(valueIn(env, 'FLEETCARD_DATA_DIR') ?? '.fleetcard', 'operator-key');
  const local = isLoopback((await open({})).url);
  if (local && existsSync(file)) return open({ apiKey: readFileSync(file, 'utf8') }, ['FLEETCARD_DATA_DIR']);
  const embedded = local ? ` Or run this where the server was started: there is no ${file} here.` : '';
  throw new Failure('credential_required', `This takes the operator key. Set FLEETCARD_OPERATOR_KEY.${embedded}`);
}
