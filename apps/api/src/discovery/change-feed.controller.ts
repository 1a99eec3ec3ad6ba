import { Controller, Get, Headers, Query } from '@nestjs/common';
import { ApiHeader, ApiTags } from '@nestjs/swagger';
import type { Caller } from '../platform/access/caller.js';
import { Endpoint, Who } from '../platform/http/endpoint.js';
import { PageQuery } from '../platform/http/paging.js';
import { ChangeFeed, ChangePage } from './change-feed.js';
import { TENANT_HEADER } from './request-headers.js';

@ApiTags('Discovery')
@Controller('v1/a2a/changes')
export class ChangeFeedController {
  constructor(private readonly feed: ChangeFeed) {}

  @Get()
  @ApiHeader(TENANT_HEADER)
  @Endpoint({ access: 'agents:list', summary: 'List the agents that changed since a cursor', returns: ChangePage })
  listChanges(@Who() caller: Caller, @Headers() headers: { 'x-tenant-id'?: string }, @Query() query: PageQuery) {
    return this.feed.read(caller, headers['x-tenant-id'] || undefined, query);
  }
}
