import { Body, Controller, Delete, Get, Param, Post } from '@nestjs/common';
import type { Caller } from '../platform/access/caller.js';
import { Endpoint, Who } from '../platform/http/endpoint.js';
import { NewPublisherKey, PublisherKey, PublisherKeyList, PublisherKeysService } from './publisher-keys.service.js';

const access = 'tenant:admin';

@Controller('v1/admin/publisher-keys')
export class PublisherKeysController {
  constructor(private readonly keys: PublisherKeysService) {}

  @Post()
  @Endpoint({ access, summary: "Pin a publisher's public key", returns: PublisherKey, statuses: [201] })
  pinPublisherKey(@Who() caller: Caller, @Body() body: NewPublisherKey) {
    return this.keys.pin(caller, body);
  }

  @Get()
  @Endpoint({ access, summary: 'List pinned publisher keys', returns: PublisherKeyList })
  listPublisherKeys(@Who() caller: Caller) {
    return this.keys.list(caller);
  }

  @Get(':id')
  @Endpoint({ access, summary: 'Read a pinned publisher key', returns: PublisherKey })
  getPublisherKey(@Who() caller: Caller, @Param('id') id: string) {
    return this.keys.read(caller, id);
  }

  @Post(':id/refresh')
  @Endpoint({ access, summary: 'Fetch a pinned key set again now', returns: PublisherKey })
  refreshPublisherKey(@Who() caller: Caller, @Param('id') id: string) {
    return this.keys.refresh(caller, id);
  }

  @Delete(':id')
  @Endpoint({ access, summary: 'Unpin a publisher key; earlier revisions keep their verdict' })
  deletePublisherKey(@Who() caller: Caller, @Param('id') id: string) {
    return this.keys.delete(caller, id);
  }
}
