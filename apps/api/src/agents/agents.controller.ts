import { Body, Controller, Delete, Get, Header, Param, Patch, Post, Put, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import type { Caller } from '../platform/access/caller.js';
import { Endpoint, Who } from '../platform/http/endpoint.js';
import { MemberText } from '../platform/http/json-body.js';
import { CountdownQuery } from '../platform/http/paging.js';
import { JsonObject } from '../platform/http/schemas.js';
import { AgentSettings } from './agent-settings.js';
import {
  Agent,
  AgentPage,
  AgentQuery,
  Diff,
  DiffQuery,
  Publication,
  Published,
  PublishQuery,
  Revision,
  RevisionPage,
  Rollback,
} from './agents.dto.js';
import { AgentsService } from './agents.service.js';
import type { Outcome } from './outcome.js';
import { Conditions, IfMatch, type Preconditions } from './preconditions.js';
import { PublishingService } from './publishing.service.js';
import { RefreshingService } from './refreshing.service.js';

const access = 'agents:write';

function tagged(response: Response, { body, etag, status }: Outcome): object {
  if (etag) response.setHeader('etag', etag);
  if (status) response.status(status);
  return body;
}

@Controller('v1/admin/agents')
export class AgentsController {
  constructor(
    private readonly agents: AgentsService,
    private readonly publishing: PublishingService,
    private readonly refreshing: RefreshingService,
  ) {}

  @Get()
  @Endpoint({ access, summary: "List the tenant's agents, hidden ones too", returns: AgentPage })
  listOwnAgents(@Who() caller: Caller, @Query() query: AgentQuery) {
    return this.agents.list(caller, query);
  }

  @Put(':slug')
  @IfMatch
  @Endpoint({ access, summary: 'Publish a card, or import one by URL', returns: Published, statuses: [200, 201, 202] })
  async putAgent(
    @Who() actor: Caller,
    @Param('slug') slug: string,
    @Conditions() conditions: Preconditions,
    @Body() body: Publication,
    @MemberText('card') source: string,
    @Query() { dryRun }: PublishQuery,
    @Res({ passthrough: true }) response: Response,
  ) {
    return tagged(
      response,
      await this.publishing.publish({ actor, slug, conditions, dryRun: dryRun === 'true' }, body, source),
    );
  }

  @Patch(':slug')
  @IfMatch
  @Endpoint({ access, summary: 'Change who sees an agent', returns: Published, statuses: [200, 202] })
  async editAgent(
    @Who() actor: Caller,
    @Param('slug') slug: string,
    @Conditions() conditions: Preconditions,
    @Body() body: AgentSettings,
    @Res({ passthrough: true }) response: Response,
  ) {
    return tagged(response, await this.publishing.configure({ actor, slug, conditions }, body));
  }

  @Delete(':slug')
  @IfMatch
  @Endpoint({ access, summary: 'Delete an agent and its revisions', statuses: [204, 202] })
  async deleteAgent(
    @Who() actor: Caller,
    @Param('slug') slug: string,
    @Conditions() conditions: Preconditions,
    @Res({ passthrough: true }) response: Response,
  ) {
    return tagged(response, await this.publishing.delete({ actor, slug, conditions }));
  }

  @Post(':slug/rollback')
  @IfMatch
  @Endpoint({
    access,
    summary: 'Publish an earlier card again, as a new revision',
    returns: Published,
    statuses: [200, 202],
  })
  async rollBackAgent(
    @Who() actor: Caller,
    @Param('slug') slug: string,
    @Conditions() conditions: Preconditions,
    @Body() { revision }: Rollback,
    @Res({ passthrough: true }) response: Response,
  ) {
    return tagged(response, await this.publishing.rollBack({ actor, slug, conditions }, revision));
  }

  @Post(':slug/refresh')
  @Endpoint({ access, summary: 'Fetch an imported card again now; `source.error` says if that failed', returns: Agent })
  async refreshAgent(
    @Who() caller: Caller,
    @Param('slug') slug: string,
    @Res({ passthrough: true }) response: Response,
  ) {
    await this.refreshing.refreshNow(caller, slug);
    return tagged(response, await this.agents.read(caller, slug));
  }

  @Get(':slug/diff')
  @Endpoint({ access, summary: 'Compare two revisions, with breaking changes marked', returns: Diff })
  diffRevisions(@Who() caller: Caller, @Param('slug') slug: string, @Query() query: DiffQuery) {
    return this.agents.diff(caller, slug, query);
  }

  @Get(':slug')
  @Endpoint({ access, summary: 'Read an agent and its live card', returns: Agent })
  async getOwnAgent(
    @Who() caller: Caller,
    @Param('slug') slug: string,
    @Res({ passthrough: true }) response: Response,
  ) {
    return tagged(response, await this.agents.read(caller, slug));
  }

  @Get(':slug/source')
  @Header('content-type', 'application/json')
  @Endpoint({ access, summary: 'Read the live card exactly as it was sent', returns: JsonObject('The original card') })
  getSource(@Who() caller: Caller, @Param('slug') slug: string) {
    return this.agents.source(caller, slug);
  }

  @Get(':slug/revisions')
  @Endpoint({ access, summary: "List an agent's revisions, newest first", returns: RevisionPage })
  listRevisions(@Who() caller: Caller, @Param('slug') slug: string, @Query() query: CountdownQuery) {
    return this.agents.listRevisions(caller, slug, query);
  }

  @Get(':slug/revisions/:revision')
  @Endpoint({ access, summary: 'Read one revision', returns: Revision })
  getRevision(@Who() caller: Caller, @Param('slug') slug: string, @Param('revision') revision: string) {
    return this.agents.readRevision(caller, slug, revision);
  }
}
