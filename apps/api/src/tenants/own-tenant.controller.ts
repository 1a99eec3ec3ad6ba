import { Body, Controller, Get, Patch } from '@nestjs/common';
import type { Caller } from '../platform/access/caller.js';
import { Endpoint, Who } from '../platform/http/endpoint.js';
import { Tenant, TenantSettings } from './tenants.dto.js';
import { TenantsService } from './tenants.service.js';

const access = 'tenant:admin';

@Controller('v1/admin/tenant')
export class OwnTenantController {
  constructor(private readonly tenants: TenantsService) {}

  @Get()
  @Endpoint({ access, summary: "Read the caller's tenant", returns: Tenant })
  getOwnTenant(@Who() caller: Caller) {
    return this.tenants.read(caller.tenantId);
  }

  @Patch()
  @Endpoint({ access, summary: "Change the tenant's card settings", returns: Tenant })
  editOwnTenant(@Who() caller: Caller, @Body() body: TenantSettings) {
    return this.tenants.edit(caller, body);
  }
}
