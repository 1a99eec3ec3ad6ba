import type { AgentCard, AgentExtension, StoredCard } from '../agent-card.js';
import { nonEmpty, withoutUndefined } from '../json.js';

export const CROSS_APP_ACCESS = 'urn:ietf:params:oauth:grant-type:jwt-bearer';

const isInternalIdentity = (uri: string): boolean => uri.endsWith(':agent:identity:internal');
const isIdentity = (uri: string): boolean => isInternalIdentity(uri) || uri.endsWith(':agent:identity:external');

const extensionsWhere = (card: AgentCard, isKept: (uri: string) => boolean): AgentExtension[] | undefined =>
  nonEmpty(card.capabilities.extensions?.filter(({ uri }) => isKept(uri)) ?? []);

/**
 * The card for anonymous callers. It names what to keep, so that a field added later cannot leak.
 * The internal identity is hidden even from other tenants, so listing its URI does not make it public.
 */
export function redact({ card, older }: StoredCard, keptExtensionUris: readonly string[]): StoredCard {
  const kept = new Set([CROSS_APP_ACCESS, ...keptExtensionUris]);
  return {
    card: withoutUndefined({
      name: card.name,
      description: card.description,
      version: card.version,
      supportedInterfaces: card.supportedInterfaces,
      capabilities: withoutUndefined({
        streaming: card.capabilities.streaming,
        pushNotifications: card.capabilities.pushNotifications,
        extendedAgentCard: true,
        extensions: extensionsWhere(card, (uri) => kept.has(uri) && !isInternalIdentity(uri)),
      }),
      securitySchemes: card.securitySchemes,
      securityRequirements: card.securityRequirements,
      defaultInputModes: card.defaultInputModes,
      defaultOutputModes: card.defaultOutputModes,
      skills: [],
    }),
    older: withoutUndefined({ stateTransitionHistory: older.stateTransitionHistory }),
  };
}

export function withoutIdentity({ card, older }: StoredCard, which: 'internal' | 'both'): StoredCard {
  const isHidden = which === 'both' ? isIdentity : isInternalIdentity;
  const extensions = extensionsWhere(card, (uri) => !isHidden(uri));
  return { card: { ...card, capabilities: withoutUndefined({ ...card.capabilities, extensions }) }, older };
}
