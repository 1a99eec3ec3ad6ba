import { Body, Controller, Delete, Get, Param, Post } from '@nestjs/common';
import type { Caller } from '../platform/access/caller.js';
import { Endpoint, Who } from '../platform/http/endpoint.js';
import { BodyInput, Document, Required, text } from '../platform/http/fields.js';
import { PublisherKey, PublisherKeyList, PublisherKeysService } from './publisher-keys.service.js';

const access = 'tenant:admin';

class NewPublisherKey extends BodyInput {
  @Required(text())
  name!: string;

  @Document('A public JWK for ES256, RS256 or EdDSA.')
  jwk: unknown;
}

@Controller('v1/admin/publisher-keys')
export class PublisherKeysController {
  constructor(private readonly keys: PublisherKeysService) {}

  @Post()
  @Endpoint({ access, summary: "Pin a publisher's public key", returns: PublisherKey, statuses: [201] })
  pinPublisherKey(@Who() caller: Caller, @Body() { name, jwk }: NewPublisherKey) {
    return this.keys.pin(caller, name, jwk);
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

  @Delete(':id')
  @Endpoint({ access, summary: 'Unpin a publisher key; earlier revisions keep their verdict' })
  deletePublisherKey(@Who() caller: Caller, @Param('id') id: string) {
    return this.keys.delete(caller, id);
  }
}
