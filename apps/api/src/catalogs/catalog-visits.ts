import { Injectable } from '@nestjs/common';
import { tenantIdOf } from '../discovery/tenant.routes.js';
import { type Audience, audienceOf } from '../discovery/visibility.js';
import type { Caller } from '../platform/access/caller.js';
import { found } from '../platform/errors/problem.js';
import { TenantDirectory } from '../platform/freshness/tenant-directory.js';
import type { TenantState } from '../platform/freshness/tenant-state.js';
import type { Call } from '../platform/http/direct-routes.js';
import { RateLimits } from '../platform/limits/rate-limits.js';
import { andThen, type Soon } from '../platform/soon.js';

/** Who is reading whose catalog. */
export interface Visit {
  caller: Caller | undefined;
  tenant: TenantState;
  audience: Audience;
}

@Injectable()
export class CatalogVisits {
  constructor(
    private readonly directory: TenantDirectory,
    private readonly limits: RateLimits,
  ) {}

  /** The anonymous limit comes first, so that guessing at tenants counts too. */
  admit(call: Call): Soon<Visit> {
    const { caller } = call;
    return andThen(this.limits.takeIfAnonymous(call), () => {
      const tenant = found(this.directory.findActive(tenantIdOf(call)), 'tenant');
      return { caller, tenant, audience: audienceOf(caller, tenant.id) };
    });
  }
}
