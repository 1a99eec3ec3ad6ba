import { Module } from '@nestjs/common';
import { FleetSecrets } from './fleet-secrets.js';
import { KeyLifecycle } from './key-lifecycle.js';
import { KeySchedule } from './key-schedule.js';
import { Keyrings } from './keyrings.js';
import { KeysController } from './keys.controller.js';
import { KeysService } from './keys.service.js';

@Module({
  controllers: [KeysController],
  providers: [FleetSecrets, KeyLifecycle, KeySchedule, Keyrings, KeysService],
  exports: [Keyrings, KeysService],
})
export class KeysModule {}
