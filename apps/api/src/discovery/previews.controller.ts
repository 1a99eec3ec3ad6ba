import { Body, Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Caller } from '../platform/access/caller.js';
import { Endpoint, Who } from '../platform/http/endpoint.js';
import { Preview, Previews, PreviewRequest } from './previews.js';

@ApiTags('Agents')
@Controller('v1/admin/agents')
export class PreviewsController {
  constructor(private readonly previews: Previews) {}

  @Post(':slug/preview')
  @Endpoint({
    access: 'agents:write',
    summary: 'Show what each audience would get of a card under some settings, and store nothing',
    returns: Preview,
  })
  previewAgent(@Who() caller: Caller, @Param('slug') slug: string, @Body() body: PreviewRequest) {
    return this.previews.of(caller, slug, body);
  }
}
