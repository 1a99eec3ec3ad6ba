import { Module } from '@nestjs/common';
import { CredentialsModule } from '../credentials/credentials.module.js';
import { KeysModule } from '../keys/keys.module.js';
import { AgentCards } from './agent-cards.js';
import { AgentChanges } from './agent-changes.js';
import { AgentIndex } from './agent-index.js';
import { AgentLists } from './agent-lists.js';
import { AgentOwners } from './agent-owners.js';
import { AgentRoutes } from './agent.routes.js';
import { ChangeFeedController } from './change-feed.controller.js';
import { ChangeFeed } from './change-feed.js';
import { FleetCards } from './fleet-cards.js';
import { FleetRows } from './fleet-rows.js';
import { Keyless } from './keyless.js';
import { Listings } from './listings.js';
import { PastRevisions } from './past-revisions.js';
import { PreviewsController } from './previews.controller.js';
import { Previews } from './previews.js';
import { Renderer } from './render/renderer.js';
import { AgentSearch } from './search/agent-search.js';
import { Ranking } from './search/ranking.js';
import { TenantRoutes } from './tenant.routes.js';

@Module({
  imports: [CredentialsModule, KeysModule],
  controllers: [ChangeFeedController, PreviewsController],
  providers: [
    AgentCards,
    AgentChanges,
    AgentIndex,
    AgentLists,
    AgentOwners,
    AgentRoutes,
    AgentSearch,
    ChangeFeed,
    FleetCards,
    FleetRows,
    Keyless,
    Listings,
    PastRevisions,
    Previews,
    Ranking,
    Renderer,
    TenantRoutes,
  ],
  exports: [AgentCards, AgentIndex, Renderer, AgentSearch, FleetCards, Keyless],
})
export class DiscoveryModule {}
