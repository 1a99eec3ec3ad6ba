import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import type { Static } from '@sinclair/typebox';
import type { Caller } from '../platform/access/caller.js';
import { Endpoint, Who } from '../platform/http/endpoint.js';
import { PageQuery } from '../platform/http/paging.js';
import { ApiKey, ApiKeyPage, CreatedApiKey, NewApiKey, toApiKey } from './credentials.dto.js';
import { CredentialsService } from './credentials.service.js';

const access = 'tenant:admin';

@Controller('v1/admin/api-keys')
export class ApiKeysController {
  constructor(private readonly credentials: CredentialsService) {}

  @Post()
  @Endpoint({ access, summary: 'Create an API key', returns: CreatedApiKey, statuses: [201] })
  async createApiKey(@Who() caller: Caller, @Body() body: NewApiKey): Promise<Static<typeof CreatedApiKey>> {
    const { credential, secret } = await this.credentials.create(caller, 'api_key', body);
    return { ...toApiKey(credential), key: secret };
  }

  @Get()
  @Endpoint({ access, summary: 'List API keys', returns: ApiKeyPage })
  async listApiKeys(@Who() caller: Caller, @Query() query: PageQuery): Promise<Static<typeof ApiKeyPage>> {
    const { rows, nextCursor } = await this.credentials.list(caller, 'api_key', query);
    return { apiKeys: rows.map(toApiKey), nextCursor };
  }

  @Get(':id')
  @Endpoint({ access, summary: 'Read an API key, without its secret', returns: ApiKey })
  async getApiKey(@Who() caller: Caller, @Param('id') id: string): Promise<Static<typeof ApiKey>> {
    return toApiKey(await this.credentials.read(caller, 'api_key', id));
  }

  @Delete(':id')
  @Endpoint({ access, summary: 'Delete an API key, which ends its access' })
  deleteApiKey(@Who() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.credentials.delete(caller, 'api_key', id);
  }
}
