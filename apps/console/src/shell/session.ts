import { Connection, FleetcardError } from '#client';
import { Store } from '../data/store.js';

export type Role = 'operator' | 'admin' | 'publisher';

interface Session {
  api: Connection;
  role: Role;
  tenantName?: string;
}

const STORED_KEY = 'fleetcard-key';

/** The script is at `console/main.js` under the server's URL, whatever prefix that has. */
const SERVER_URL = new URL('..', import.meta.url).href;

export const signedIn = new Store<{ session?: Session; endedBecause?: Error }>({});

/** Only for screens, which are drawn only while there is a session. */
export const useSession = (): Session => signedIn.value.session as Session;

export function signOut(endedBecause?: Error): void {
  sessionStorage.removeItem(STORED_KEY);
  signedIn.set({ endedBecause });
}

function connectWith(apiKey: string): Connection {
  const api: Connection = new Connection({
    url: SERVER_URL,
    apiKey,
    // A person would rather read a refusal than wait out a minute's Retry-After.
    retries: 0,
    async fetch(...request) {
      const response = await fetch(...request);
      if (response.status === 401 && signedIn.value.session?.api === api)
        signOut(new Error('Your key no longer works. It was deleted, or it has expired.'));
      return response;
    },
  });
  return api;
}

function lacksScope(error: unknown): undefined {
  if (error instanceof FleetcardError && error.code === 'insufficient_scope') return undefined;
  throw error;
}

/** A key does not show its scopes, so this tries the most that it might open first. */
async function sessionOf(api: Connection): Promise<Session> {
  if (!api.ownTenantId) {
    await api.call('GET /v1/tenants', { limit: 1 });
    return { api, role: 'operator' };
  }
  const tenant = await api.call('GET /v1/admin/tenant').catch(lacksScope);
  if (tenant) return { api, role: 'admin', tenantName: tenant.name };
  if (await api.call('GET /v1/admin/agents', { limit: 1 }).catch(lacksScope)) return { api, role: 'publisher' };
  throw new Error('This key cannot manage anything. Use one with the scope tenant:admin or agents:write.');
}

export async function signIn(pasted: string): Promise<void> {
  const key = pasted.trim();
  if (!key) throw new Error('Paste a key first.');
  if (key.startsWith('fcs_')) throw new Error("This is an OAuth client's secret. The console needs an API key.");
  const session = await sessionOf(connectWith(key)).catch((error: unknown) => {
    if (!(error instanceof FleetcardError) || error.status !== 401) throw error;
    sessionStorage.removeItem(STORED_KEY);
    throw new Error('This key is wrong, has expired or was deleted. Check that you pasted all of it.');
  });
  sessionStorage.setItem(STORED_KEY, key);
  signedIn.set({ session });
}

/** The key from before this tab was reloaded. */
export const storedKey = (): string | null => sessionStorage.getItem(STORED_KEY);
