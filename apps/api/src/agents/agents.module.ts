import { Module } from '@nestjs/common';
import { SourcesModule } from '../sources/sources.module.js';
import { AgentSources } from './agent-sources.js';
import { AgentWriter } from './agent-writer.js';
import { AgentsController } from './agents.controller.js';
import { AgentsService } from './agents.service.js';
import { ApprovalsController } from './approvals.controller.js';
import { ApprovalsService } from './approvals.service.js';
import { Proposals } from './proposals.js';
import { PublisherKeySets } from './publisher-key-sets.js';
import { PublisherKeysController } from './publisher-keys.controller.js';
import { PublisherKeysService } from './publisher-keys.service.js';
import { PublishingService } from './publishing.service.js';
import { RefreshingService } from './refreshing.service.js';

@Module({
  imports: [SourcesModule],
  controllers: [AgentsController, ApprovalsController, PublisherKeysController],
  providers: [
    AgentSources,
    AgentsService,
    AgentWriter,
    ApprovalsService,
    Proposals,
    PublisherKeySets,
    PublisherKeysService,
    PublishingService,
    RefreshingService,
  ],
  exports: [PublishingService],
})
export class AgentsModule {}
