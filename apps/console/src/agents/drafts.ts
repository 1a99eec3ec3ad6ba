import { Store, useStore } from '../data/store.js';
import { useSession } from '../shell/session.js';
import type { Agent, ExposureForm } from './exposure.js';

export interface Draft {
  slug: string;
  from: 'json' | 'url';
  text: string;
  sourceUrl: string;
  headerName: string;
  headerValue: string;
  /** The live agent's source. The server holds its header's value, and never shows it. */
  liveSource?: Agent['source'];
  /** Only for a new agent. */
  exposure?: ExposureForm;
  /** What must still hold of the live agent for this draft to replace it. */
  precondition: Record<string, string>;
}

interface Held {
  tenantId?: string;
  address: string;
  draft: Draft;
}

/** Drafts outlast their screen and an expired key. They may hold a secret header, so they are never written to storage. */
const held = new Store<Held[]>([]);

addEventListener('beforeunload', (event) => {
  if (held.value.length) event.preventDefault();
});

/** Another tenant's stay, since replacing an expired key can take a visit as the operator. */
export const discardDraftsOf = (owner: string | undefined): void =>
  held.set(held.value.filter(({ tenantId }) => tenantId !== owner));

function useOwnDrafts(): Held[] {
  const { ownTenantId } = useSession().api;
  return useStore(held).filter(({ tenantId }) => tenantId === ownTenantId);
}

export const useDraftAddresses = () =>
  useOwnDrafts().map(({ address, draft }) => ({ address, name: draft.slug || 'a new agent' }));

/** The draft of the editor at this address, if it has one. Setting undefined discards it. */
export function useDraft(address: string) {
  const tenantId = useSession().api.ownTenantId;
  function setDraft(draft: Draft | undefined): void {
    const others = held.value.filter((other) => other.address !== address || other.tenantId !== tenantId);
    held.set(draft ? [...others, { tenantId, address, draft }] : others);
  }
  return [useOwnDrafts().find((own) => own.address === address)?.draft, setDraft] as const;
}
