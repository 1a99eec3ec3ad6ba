import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import type { Static } from '@sinclair/typebox';
import type { Caller } from '../platform/access/caller.js';
import { Endpoint, Who } from '../platform/http/endpoint.js';
import { PageQuery } from '../platform/http/paging.js';
import { NewFleetSecret, Rotation, SigningKey, SigningKeyPage, toSigningKey } from './keys.dto.js';
import { KeysService } from './keys.service.js';

const access = 'tenant:admin';

@Controller('v1/admin')
export class KeysController {
  constructor(private readonly keys: KeysService) {}

  @Get('keys')
  @Endpoint({ access, summary: 'List signing keys, newest first', returns: SigningKeyPage })
  async listKeys(@Who() caller: Caller, @Query() query: PageQuery): Promise<Static<typeof SigningKeyPage>> {
    const { rows, nextCursor } = await this.keys.list(caller, query);
    return { keys: rows.map(toSigningKey), nextCursor };
  }

  @Get('keys/:id')
  @Endpoint({ access, summary: 'Read a signing key', returns: SigningKey })
  async getKey(@Who() caller: Caller, @Param('id') id: string): Promise<Static<typeof SigningKey>> {
    return toSigningKey(await this.keys.read(caller, id));
  }

  @Post('keys/rotate')
  @Endpoint({ access, summary: 'Publish the next signing key, which takes over after a wait', returns: SigningKey })
  async rotateKey(@Who() caller: Caller, @Body() body: Rotation): Promise<Static<typeof SigningKey>> {
    return toSigningKey(await this.keys.rotate(caller, body.immediate));
  }

  @Post('keys/:id/revoke')
  @Endpoint({ access, summary: 'Take a key out of the key set now', returns: SigningKey })
  async revokeKey(@Who() caller: Caller, @Param('id') id: string): Promise<Static<typeof SigningKey>> {
    return toSigningKey(await this.keys.revoke(caller, id));
  }

  @Post('fleet-secret/rotate')
  @Endpoint({
    access,
    summary: 'Replace the fleet secret; the old one also signs for an overlap',
    returns: NewFleetSecret,
  })
  rotateFleetSecret(@Who() caller: Caller, @Body() body: Rotation): Promise<Static<typeof NewFleetSecret>> {
    return this.keys.rotateFleetSecret(caller, body.immediate);
  }
}
