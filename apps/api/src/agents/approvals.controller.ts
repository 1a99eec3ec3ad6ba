import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import type { Caller } from '../platform/access/caller.js';
import { Endpoint, Who } from '../platform/http/endpoint.js';
import { PageQuery } from '../platform/http/paging.js';
import { Published } from './agents.dto.js';
import { Approval, ApprovalPage, ApprovalsService } from './approvals.service.js';
import { Conditions, IfMatch, type Preconditions } from './preconditions.js';

const access = 'tenant:admin';

@Controller('v1/admin/approvals')
export class ApprovalsController {
  constructor(private readonly approvals: ApprovalsService) {}

  @Get()
  @Endpoint({ access, summary: 'List the changes that wait for approval, oldest first', returns: ApprovalPage })
  listApprovals(@Who() caller: Caller, @Query() query: PageQuery) {
    return this.approvals.list(caller, query);
  }

  @Get(':id')
  @Endpoint({ access, summary: 'Read a waiting change, with its difference from the live card', returns: Approval })
  getApproval(@Who() caller: Caller, @Param('id') id: string) {
    return this.approvals.read(caller, id);
  }

  @Post(':id/approve')
  @IfMatch
  @Endpoint({ access, summary: 'Make a waiting change', returns: Published })
  approveChange(@Who() caller: Caller, @Param('id') id: string, @Conditions() conditions: Preconditions) {
    return this.approvals.approve(caller, id, conditions);
  }

  @Post(':id/reject')
  @Endpoint({ access, summary: 'Discard a waiting change' })
  rejectChange(@Who() caller: Caller, @Param('id') id: string) {
    return this.approvals.reject(caller, id);
  }
}
