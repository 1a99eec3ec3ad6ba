import { Body, Controller, Post, Query } from '@nestjs/common';
import { PublishQuery } from '../../agents/agents.dto.js';
import type { Caller } from '../../platform/access/caller.js';
import { Endpoint, Who } from '../../platform/http/endpoint.js';
import { CatalogImport, ImportReport } from './import.dto.js';
import { ImportService } from './import.service.js';

@Controller('v1/admin/catalogs')
export class CatalogsController {
  constructor(private readonly imports: ImportService) {}

  @Post('import')
  @Endpoint({
    access: 'tenant:admin',
    summary: "Import the A2A entries of another site's ARD manifest or AI Catalog",
    returns: ImportReport,
  })
  importCatalog(@Who() actor: Caller, @Body() request: CatalogImport, @Query() { dryRun }: PublishQuery) {
    return this.imports.run({ actor, request, dryRun: dryRun === 'true' });
  }
}
