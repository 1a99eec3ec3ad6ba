import { Injectable } from '@nestjs/common';
import { Keyrings, keySetPath } from '../keys/keyrings.js';
import { found, Problem } from '../platform/errors/problem.js';
import { TenantDirectory } from '../platform/freshness/tenant-directory.js';
import { type Call, DirectRoutes, type Reply } from '../platform/http/direct-routes.js';
import { type CachePolicy, cachePolicy } from '../platform/http/prepared-answer.js';
import { JsonObject, KeySet } from '../platform/http/schemas.js';
import { RateLimits } from '../platform/limits/rate-limits.js';
import { andThen, type Soon } from '../platform/soon.js';
import { FleetCards } from './fleet-cards.js';
import { WELL_KNOWN_CARD } from './render/summary.js';
import { formAsked, namedTenant, REQUIRED_TENANT_HEADER, VERSION_HEADER } from './request-headers.js';

const tags = ['Discovery'];
const FLEET_PATHS = {
  getFleetCard: `/t/{tenantId}${WELL_KNOWN_CARD}`,
  getFleetCardByHeader: WELL_KNOWN_CARD,
  getFleetCardAtA2aPath: '/a2a/agent-card',
};
const KEY_SET_PATHS = { getKeySet: keySetPath('{tenantId}'), getKeySetByHeader: '/.well-known/jwks.json' };

/** A path either names the tenant, or leaves that to a header that caches must then be told of. */
export const tenantHeaderOf = (path: string) =>
  path.includes('{tenantId}')
    ? { varies: [], parameters: [] }
    : { varies: ['X-Tenant-Id' as const], parameters: [REQUIRED_TENANT_HEADER] };

export function tenantIdOf(call: Call): string {
  const tenantId = call.params.tenantId ?? namedTenant(call);
  if (tenantId !== undefined) return tenantId;
  throw new Problem(
    'tenant_required',
    'Name the tenant in the X-Tenant-Id header, or use the path under /t/{tenantId}.',
  );
}

/** The routes about a whole tenant: its fleet card and its key set. */
@Injectable()
export class TenantRoutes {
  constructor(
    private readonly directory: TenantDirectory,
    private readonly fleets: FleetCards,
    private readonly keyrings: Keyrings,
    private readonly limits: RateLimits,
    routes: DirectRoutes,
  ) {
    for (const [operationId, path] of Object.entries(FLEET_PATHS)) {
      const { varies, parameters } = tenantHeaderOf(path);
      const policy = cachePolicy(...varies, 'Authorization', 'A2A-Version');
      routes.add({
        method: 'GET',
        path,
        access: 'optional:agents:list',
        summary: "Get a tenant's fleet card",
        returns: JsonObject('A signed A2A card whose extension urn:fleetcard:fleet:v1 lists the agents'),
        openApi: { operationId, tags, parameters: [...parameters, VERSION_HEADER] },
        answer: (call) => this.fleetCard(call, policy),
      });
    }
    for (const [operationId, path] of Object.entries(KEY_SET_PATHS)) {
      const { varies, parameters } = tenantHeaderOf(path);
      const policy = cachePolicy(...varies, 'Authorization');
      routes.add({
        method: 'GET',
        path,
        access: 'optional',
        summary: "Get the keys that verify a tenant's cards",
        returns: KeySet,
        openApi: { operationId, tags, parameters },
        answer: (call) => this.keySet(call, policy),
      });
    }
  }

  private fleetCard(call: Call, policy: CachePolicy): Soon<Reply> {
    const card = andThen(this.limits.takeIfAnonymous(call), () => {
      const tenant = found(this.directory.findActive(tenantIdOf(call)), 'tenant');
      return this.fleets.of(tenant, call.caller, formAsked(call));
    });
    return andThen(card, (answer) => answer.replyTo(call.request, policy));
  }

  /** A known tenant's keys are never refused, or a busy address could not verify the cards that it already has. */
  private async keySet(call: Call, policy: CachePolicy): Promise<Reply> {
    const tenant = this.directory.findActive(tenantIdOf(call));
    if (!tenant) await this.limits.takeIfAnonymous(call);
    return (await this.keyrings.of(found(tenant, 'tenant'))).keySet.replyTo(call.request, policy);
  }
}
