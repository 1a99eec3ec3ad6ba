// What Fleetcard's addresses say of a card.
import type { Connection } from '#client';
import { isUrl } from '../files/text.js';
import { urlOf } from './download.js';

export interface Expected {
  tenantId?: string;
  /** A slug, or for an envelope an id too. */
  agent?: string;
  revision?: number;
  isFleet?: boolean;
}

const CARD = String.raw`\.well-known/agent-card\.json`;
const TENANT = String.raw`(?<tenantId>ten_\w+)`;
const AGENT = '(?<agent>[^/]+)';
const PATHS = [
  `/t/${TENANT}/agents/${AGENT}/${CARD}`,
  `/t/${TENANT}/${CARD}`,
  `/v1/gateway/${TENANT}/${AGENT}/card`,
  `/v1/a2a/agents/${AGENT}/card`,
].map((path) => new RegExp(`${path}/?$`, 'i'));

/** RFC 3986 section 6.2.2.2: an escaped letter is the same letter. */
const pathOf = ({ pathname }: URL): string =>
  pathname.replace(/%[2-7][\da-f]/gi, (escape) => decodeURIComponent(escape).replace(/[^\w.~-]/, escape));

export function expectedAt(connection: Connection, source: string): Expected {
  if (!isUrl(source)) return {};
  const url = urlOf(source);
  const named = PATHS.map((path) => path.exec(pathOf(url))?.groups).find(Boolean);
  // On any other host, the well-known path is an agent's own.
  if (!named) return { isFleet: connection.isOwnUrl(url.href) && /\/agent-card(\.json)?$/.test(url.pathname) };
  const revision = url.searchParams.get('revision');
  return { ...named, isFleet: !named.agent, revision: revision ? Number(revision) : undefined };
}

export const keySetUrl = ({ url }: Connection, tenantId: string): string =>
  `${url}/t/${tenantId}/.well-known/jwks.json`;

export const tenantOfKeySet = (jku: unknown): string | undefined =>
  typeof jku === 'string' ? /\/t\/(ten_\w+)\/\.well-known\/jwks\.json$/.exec(jku)?.[1] : undefined;
