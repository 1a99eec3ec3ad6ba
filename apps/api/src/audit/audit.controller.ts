import { Controller, Get, Param, Query } from '@nestjs/common';
import type { Caller } from '../platform/access/caller.js';
import { Endpoint, Who } from '../platform/http/endpoint.js';
import { PageQuery } from '../platform/http/paging.js';
import { AuditEvent, AuditPage, AuditQuery, OperatorAuditPage } from './audit.dto.js';
import { AuditService } from './audit.service.js';

@Controller('v1')
export class AuditController {
  constructor(private readonly audit: AuditService) {}

  @Get('admin/audit')
  @Endpoint({ access: 'tenant:admin', summary: "List the tenant's audit events, newest first", returns: AuditPage })
  listEvents(@Who() caller: Caller, @Query() query: AuditQuery) {
    return this.audit.list(caller, query);
  }

  @Get('admin/audit/:id')
  @Endpoint({ access: 'tenant:admin', summary: 'Read an audit event', returns: AuditEvent })
  getEvent(@Who() caller: Caller, @Param('id') id: string) {
    return this.audit.read(caller, id);
  }

  @Get('audit')
  @Endpoint({
    access: 'operator',
    summary: 'List tenant deletions and master key changes, newest first',
    returns: OperatorAuditPage,
  })
  listOperatorEvents(@Query() query: PageQuery) {
    return this.audit.listForOperator(query);
  }
}
