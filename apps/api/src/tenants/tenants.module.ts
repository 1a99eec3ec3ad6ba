import { Module } from '@nestjs/common';
import { CredentialsModule } from '../credentials/credentials.module.js';
import { KeysModule } from '../keys/keys.module.js';
import { OwnTenantController } from './own-tenant.controller.js';
import { TenantsController } from './tenants.controller.js';
import { TenantsService } from './tenants.service.js';

@Module({
  imports: [CredentialsModule, KeysModule],
  controllers: [TenantsController, OwnTenantController],
  providers: [TenantsService],
})
export class TenantsModule {}
