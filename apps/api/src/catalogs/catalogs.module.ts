import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/agents.module.js';
import { DiscoveryModule } from '../discovery/discovery.module.js';
import { KeysModule } from '../keys/keys.module.js';
import { SourcesModule } from '../sources/sources.module.js';
import { Registry } from './ard/registry.js';
import { RegistryRoutes } from './ard/registry.routes.js';
import { CardDigests } from './card-digests.js';
import { CatalogDocuments } from './catalog-documents.js';
import { CatalogEntries } from './catalog-entries.js';
import { CatalogRoutes } from './catalog.routes.js';
import { CatalogReader } from './import/catalog-reader.js';
import { CatalogsController } from './import/import.controller.js';
import { ImportService } from './import/import.service.js';
import { StoredCards } from './stored-cards.js';
import { CatalogVisits } from './catalog-visits.js';

@Module({
  imports: [AgentsModule, DiscoveryModule, KeysModule, SourcesModule],
  controllers: [CatalogsController],
  providers: [
    CardDigests,
    CatalogDocuments,
    CatalogEntries,
    CatalogReader,
    CatalogRoutes,
    ImportService,
    Registry,
    RegistryRoutes,
    StoredCards,
    CatalogVisits,
  ],
})
export class CatalogsModule {}
