import type { AgentCard, AgentInterface, StoredCard } from '../agent-card.js';
import { uniqueBy, withoutUndefined } from '../json.js';

export type CardSecurity = Pick<AgentCard, 'securitySchemes' | 'securityRequirements'>;

const isHttp = (url: string): boolean => /^https?:\/\//i.test(url);
const pathOf = (url: URL): string => url.pathname.replace(/\/$/, '');

/** The interface that a gateway stands in front of: the first that speaks HTTP. */
export const httpEndpointOf = ({ supportedInterfaces }: AgentCard): string | undefined =>
  supportedInterfaces.find(({ url }) => isHttp(url))?.url;

/** Where an address on the upstream is found from outside. Undefined if the gateway is not known to reach it. */
function publicAddress(address: string, upstream: URL, publicUrl: URL): string | undefined {
  const url = URL.parse(address);
  if (url?.origin !== upstream.origin) return undefined;
  const [inside, outside] = [pathOf(upstream), pathOf(publicUrl)];
  if (outside === '') return publicUrl.origin + url.pathname + url.search;
  if (pathOf(url) === inside) return publicUrl.href + url.search;
  if (outside.endsWith(inside))
    return publicUrl.origin + outside.slice(0, outside.length - inside.length) + url.pathname + url.search;
  return url.pathname.startsWith(`${inside}/`)
    ? publicUrl.origin + outside + url.pathname.slice(inside.length) + url.search
    : undefined;
}

/**
 * The card of an agent that is reached through a gateway, with nothing that names the upstream or goes around it.
 * A `publicUrl` without a path replaces only the origin. One with a path is the first HTTP interface's new address.
 */
export function behindGateway({ card, older }: StoredCard, publicUrl: string, security: CardSecurity): StoredCard {
  const endpoint = httpEndpointOf(card);
  const upstream = endpoint === undefined ? undefined : new URL(endpoint);
  const moved = (address: string) => upstream && publicAddress(address, upstream, new URL(publicUrl));
  const link = (address?: string) =>
    address && URL.parse(address)?.origin === upstream?.origin ? moved(address) : address;

  const interfaces: AgentInterface[] = upstream
    ? card.supportedInterfaces.flatMap((entry) => [moved(entry.url) ?? []].flat().map((url) => ({ ...entry, url })))
    : card.supportedInterfaces.slice(0, 1).map((entry) => ({ ...entry, url: publicUrl }));
  const guarded = {
    ...card,
    supportedInterfaces: uniqueBy(interfaces, (entry) => JSON.stringify(entry)),
    documentationUrl: link(card.documentationUrl),
    iconUrl: link(card.iconUrl),
    provider: card.provider && { ...card.provider, url: link(card.provider.url) ?? publicUrl },
    ...security,
    // A skill's own requirements name the upstream's schemes, whose credentials the gateway does not pass on.
    skills: card.skills.map(({ securityRequirements, ...skill }) => skill),
  };
  return { card: withoutUndefined(guarded), older };
}
