import { useSession } from '../shell/session.js';
import { useLoad } from './use-load.js';

/** Names a credential by its id. A deleted one stays an id, and so does any for a caller who may not list them. */
export function useActorNames(): (id: string) => string {
  const { api, role } = useSession();
  const { data } = useLoad(async (signal) => {
    if (role !== 'admin') return undefined;
    const [keys, clients] = await Promise.all([
      api.all('GET /v1/admin/api-keys', { signal }),
      api.all('GET /v1/admin/clients', { signal }),
    ]);
    return new Map([
      ...keys.map(({ id, name }) => [id, name] as const),
      ...clients.map(({ clientId, name }) => [clientId, name] as const),
    ]);
  });
  return (id) => data?.get(id) ?? id;
}
