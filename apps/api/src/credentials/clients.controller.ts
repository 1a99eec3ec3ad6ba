import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import type { Static } from '@sinclair/typebox';
import type { Caller } from '../platform/access/caller.js';
import { Endpoint, Who } from '../platform/http/endpoint.js';
import { PageQuery } from '../platform/http/paging.js';
import { Client, ClientPage, CreatedClient, NewClient, toClient } from './credentials.dto.js';
import { CredentialsService } from './credentials.service.js';

const access = 'tenant:admin';

@Controller('v1/admin/clients')
export class ClientsController {
  constructor(private readonly credentials: CredentialsService) {}

  @Post()
  @Endpoint({ access, summary: 'Create an OAuth client', returns: CreatedClient, statuses: [201] })
  async createClient(@Who() caller: Caller, @Body() body: NewClient): Promise<Static<typeof CreatedClient>> {
    const { credential, secret } = await this.credentials.create(caller, 'client', body);
    return { ...toClient(credential), clientSecret: secret };
  }

  @Get()
  @Endpoint({ access, summary: 'List OAuth clients', returns: ClientPage })
  async listClients(@Who() caller: Caller, @Query() query: PageQuery): Promise<Static<typeof ClientPage>> {
    const { rows, nextCursor } = await this.credentials.list(caller, 'client', query);
    return { clients: rows.map(toClient), nextCursor };
  }

  @Get(':id')
  @Endpoint({ access, summary: 'Read an OAuth client, without its secret', returns: Client })
  async getClient(@Who() caller: Caller, @Param('id') id: string): Promise<Static<typeof Client>> {
    return toClient(await this.credentials.read(caller, 'client', id));
  }

  @Delete(':id')
  @Endpoint({ access, summary: 'Delete an OAuth client, which also ends its issued tokens' })
  deleteClient(@Who() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.credentials.delete(caller, 'client', id);
  }
}
