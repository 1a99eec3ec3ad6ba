import { Module } from '@nestjs/common';
import { AgentsController } from './agents.controller.js';
import { AgentsService } from './agents.service.js';
import { PublisherKeysController } from './publisher-keys.controller.js';
import { PublisherKeysService } from './publisher-keys.service.js';
import { PublishingService } from './publishing.service.js';

@Module({
  controllers: [AgentsController, PublisherKeysController],
  providers: [AgentsService, PublisherKeysService, PublishingService],
})
export class AgentsModule {}
