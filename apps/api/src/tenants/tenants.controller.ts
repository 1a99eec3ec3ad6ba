import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { Endpoint } from '../platform/http/endpoint.js';
import { CreatedTenant, NewAdminKey, NewTenant, Tenant, TenantEdits, TenantPage, TenantQuery } from './tenants.dto.js';
import { operatorIn, TenantsService } from './tenants.service.js';

const access = 'operator';

@Controller('v1/tenants')
export class TenantsController {
  constructor(private readonly tenants: TenantsService) {}

  @Post()
  @Endpoint({ access, summary: 'Create a tenant', returns: CreatedTenant, statuses: [201] })
  createTenant(@Body() body: NewTenant) {
    return this.tenants.create(body);
  }

  @Get()
  @Endpoint({ access, summary: 'List tenants', returns: TenantPage })
  listTenants(@Query() query: TenantQuery) {
    return this.tenants.list(query);
  }

  @Get(':tenantId')
  @Endpoint({ access, summary: 'Read a tenant', returns: Tenant })
  getTenant(@Param('tenantId') id: string) {
    return this.tenants.read(id);
  }

  @Patch(':tenantId')
  @Endpoint({ access, summary: 'Rename, suspend or resume a tenant, or change its limit', returns: Tenant })
  editTenant(@Param('tenantId') id: string, @Body() body: TenantEdits) {
    return this.tenants.edit(operatorIn(id), body);
  }

  @Post(':tenantId/admin-keys')
  @Endpoint({ access, summary: 'Issue a new admin key to a tenant', returns: NewAdminKey, statuses: [201] })
  issueAdminKey(@Param('tenantId') id: string) {
    return this.tenants.issueAdminKey(id);
  }

  @Delete(':tenantId')
  @Endpoint({ access, summary: 'Delete a tenant and all its data' })
  deleteTenant(@Param('tenantId') id: string) {
    return this.tenants.delete(id);
  }
}
