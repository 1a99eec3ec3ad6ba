import { AgentCard as SdkCard } from '@a2a-js/sdk';
import type { JSONWebKeySet } from 'jose';
import { LRUCache } from 'lru-cache';
import type { AgentCard } from '#a2a-card/verify';
import { Connection, type ConnectionOptions } from './connection.js';
import { invalidOptions, VerificationError } from './errors.js';
import type { Input, Item } from './routes.js';
import { checkFleetMac, type SignedCard, verifyBareCard, verifyEnvelope, verifyFleetCard } from './verification.js';

export type AgentSummary = Item<'GET /v1/a2a/agents'>;

export interface FleetcardOptions extends ConnectionOptions {
  /** Whose agents to ask for, unless a call names a tenant. The default is the credential's own. */
  tenantId?: string;
}

interface Asked {
  tenantId?: string;
  signal?: AbortSignal;
}

interface CardAsked extends Asked {
  /** `1.0` by default. `0.3` adds the fields that older clients read. */
  version?: '1.0' | '0.3';
}

export interface VerifiedCard extends SignedCard {
  /** The card as `@a2a-js/sdk` holds one, for `createFromAgentCard`. */
  sdkCard: SdkCard;
  tenantId: string;
}

export interface VerifiedFleet extends VerifiedCard {
  audience: 'tenant' | 'public';
  agents: AgentSummary[];
}

/** As long as an anonymous answer may be cached. A revoked key is trusted for no longer. */
const KEY_SET_MS = 60_000;

const withSdkCard = <T extends { card: AgentCard }>(verified: T) => ({
  ...verified,
  sdkCard: SdkCard.fromJSON(verified.card),
});

/** A connection that also finds agents, and verifies each card with its tenant's keys on this server. */
export class Fleetcard extends Connection {
  readonly tenantId?: string;
  readonly #keySets = new LRUCache<string, JSONWebKeySet>({ max: 1000, ttl: KEY_SET_MS });

  constructor({ tenantId, ...options }: FleetcardOptions) {
    super(options);
    this.tenantId = tenantId ?? this.ownTenantId;
  }

  /** Every agent that this credential can see and that passes the filters; with `q`, best first. Lists are not signed. */
  agents({ tenantId, ...query }: Input<'GET /v1/a2a/agents'> & Asked = {}): AsyncGenerator<AgentSummary> {
    const named = query.tenants ? tenantId : (tenantId ?? this.tenantId);
    return this.each('GET /v1/a2a/agents', { ...query, headers: { 'x-tenant-id': named, ...query.headers } });
  }

  /** An agent's card, by slug or id, or by an entry of a list. Without a credential it is the public card, by slug. */
  async card(
    agent: string | Pick<AgentSummary, 'tenantId' | 'slug'>,
    { revision, version = '1.0', signal, ...asked }: CardAsked & { revision?: number } = {},
  ): Promise<VerifiedCard> {
    const slug = typeof agent === 'string' ? agent : agent.slug;
    const tenantId = this.expectedTenant(asked.tenantId ?? (typeof agent === 'string' ? undefined : agent.tenantId));
    const headers = { 'a2a-version': version };
    const { data } = await (this.isAnonymous
      ? this.exchange('GET /t/{tenantId}/agents/{slug}/.well-known/agent-card.json', {
          tenantId,
          slug,
          revision,
          headers,
          signal,
        })
      : this.exchange('GET /v1/a2a/agents/{slug}/card', {
          slug,
          revision,
          headers: { ...headers, 'x-tenant-id': tenantId },
          signal,
        }));
    const signed = await this.withKeysOf(tenantId, signal, (keys) =>
      this.isAnonymous
        ? verifyBareCard(data, keys, slug)
        : verifyEnvelope(data, keys, { tenantId, agent: slug, revision }),
    );
    return withSdkCard({ ...signed, tenantId });
  }

  /** A tenant's signed list of its agents. With `fleetSecret`, the HMAC is checked as well. */
  async fleet({
    fleetSecret,
    version = '1.0',
    signal,
    ...asked
  }: CardAsked & { fleetSecret?: string } = {}): Promise<VerifiedFleet> {
    const tenantId = this.expectedTenant(asked.tenantId);
    const { data, text, headers } = await this.exchange('GET /t/{tenantId}/.well-known/agent-card.json', {
      tenantId,
      headers: { 'a2a-version': version },
      signal,
    });
    if (fleetSecret !== undefined) await checkFleetMac(text, headers.get('x-fleet-signature'), fleetSecret);
    const fleet = await this.withKeysOf(tenantId, signal, (keys) => verifyFleetCard(data, keys, tenantId));
    return withSdkCard({ ...fleet, tenantId });
  }

  private expectedTenant(named = this.tenantId): string {
    if (named === undefined) throw invalidOptions('Name the tenant, since there is no credential that belongs to one.');
    return named;
  }

  /** A held key set may lack a key that has just begun to sign. */
  private async withKeysOf<T>(
    tenantId: string,
    signal: AbortSignal | undefined,
    verify: (keys: JSONWebKeySet) => Promise<T>,
  ): Promise<T> {
    const held = this.#keySets.get(tenantId);
    try {
      if (held) return await verify(held);
    } catch (error) {
      if (!(error instanceof VerificationError)) throw error;
    }
    const keys = await this.call('GET /t/{tenantId}/.well-known/jwks.json', {
      tenantId,
      headers: { 'cache-control': 'no-cache' },
      signal,
    });
    this.#keySets.set(tenantId, keys);
    return verify(keys);
  }
}
