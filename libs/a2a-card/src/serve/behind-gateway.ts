import type { AgentCard, AgentInterface, StoredCard } from '../agent-card.js';
import { isList, isObject, type JsonObject, mapValues, uniqueBy, withoutUndefined } from '../json.js';

export type CardSecurity = Pick<AgentCard, 'securitySchemes' | 'securityRequirements'>;

const URL_IN_TEXT = /\b[a-z]{2,5}:\/\/[^\s"'<>]+/gi;

const isHttp = (url: string): boolean => /^https?:\/\//i.test(url);
const pathOf = (url: URL): string => url.pathname.replace(/\/$/, '');

/** A gRPC address may be a bare `host:port`. */
const hostOf = (address: string): string | undefined =>
  URL.parse(address.includes('://') ? address : `grpc://${address}`)?.hostname.toLowerCase() || undefined;

/** The interface that a gateway stands in front of: the first that speaks HTTP. gRPC usually has a port of its own. */
export function httpEndpointOf({ supportedInterfaces }: AgentCard): string | undefined {
  const overHttp = supportedInterfaces.filter(({ url }) => isHttp(url) && URL.canParse(url));
  return (overHttp.find(({ protocolBinding }) => protocolBinding !== 'GRPC') ?? overHttp[0])?.url;
}

/** Where an address on the upstream is found from outside. Undefined if the gateway is not known to reach it. */
function publicAddress(address: string, upstream: URL, publicUrl: URL): string | undefined {
  const url = URL.parse(address);
  if (url?.origin !== upstream.origin) return undefined;
  const [inside, outside] = [pathOf(upstream), pathOf(publicUrl)];
  const at = (path: string) => publicUrl.origin + path + url.search + url.hash;
  if (outside === '') return at(url.pathname);
  if (pathOf(url) === inside) return at(publicUrl.pathname);
  if (outside.endsWith(inside)) return at(outside.slice(0, outside.length - inside.length) + url.pathname);
  return url.pathname.startsWith(`${inside}/`) ? at(outside + url.pathname.slice(inside.length)) : undefined;
}

/** Applies `convert` to every URL in the strings of a JSON value. */
function mapUrls(value: unknown, convert: (address: string) => string): unknown {
  if (typeof value === 'string') return value.replace(URL_IN_TEXT, convert);
  if (isList(value)) return value.map((item) => mapUrls(item, convert));
  return isObject(value) ? mapValues(value, (member) => mapUrls(member, convert)) : value;
}

/**
 * The card of an agent that is reached through a gateway, with no address that names the upstream or goes around it.
 * A `publicUrl` without a path replaces only the origin. One with a path is the first HTTP interface's new address.
 * Prose is the publisher's, and an extension's URI is its name, so both stay as they are.
 */
export function behindGateway({ card, older }: StoredCard, publicUrl: string, security: CardSecurity): StoredCard {
  const endpoint = httpEndpointOf(card);
  const upstream = endpoint === undefined ? undefined : new URL(endpoint);
  const gateway = new URL(publicUrl);
  const moved = (address: string) => upstream && publicAddress(address, upstream, gateway);
  const upstreamHosts = new Set(card.supportedInterfaces.flatMap(({ url }) => hostOf(url) ?? []));
  const link = (address?: string) => {
    if (!address || !upstreamHosts.has(hostOf(address) ?? '')) return address;
    return moved(address) ?? (URL.parse(address)?.origin === gateway.origin ? address : undefined);
  };
  const linkOrGateway = (address: string) => link(address) ?? publicUrl;

  const interfaces: AgentInterface[] = upstream
    ? card.supportedInterfaces.flatMap((entry) => [moved(entry.url) ?? []].flat().map((url) => ({ ...entry, url })))
    : card.supportedInterfaces.slice(0, 1).map((entry) => ({ ...entry, url: publicUrl }));
  const extensions = card.capabilities.extensions?.map((extension) =>
    withoutUndefined({ ...extension, params: mapUrls(extension.params, linkOrGateway) as JsonObject | undefined }),
  );
  const guarded = {
    ...card,
    supportedInterfaces: uniqueBy(interfaces, (entry) => JSON.stringify(entry)),
    documentationUrl: link(card.documentationUrl),
    iconUrl: link(card.iconUrl),
    provider: card.provider && { ...card.provider, url: linkOrGateway(card.provider.url) },
    capabilities: withoutUndefined({ ...card.capabilities, extensions }),
    ...security,
    // A skill's own requirements name the upstream's schemes, whose credentials the gateway does not pass on.
    skills: card.skills.map(({ securityRequirements, ...skill }) => skill),
  };
  return { card: withoutUndefined(guarded), older };
}
