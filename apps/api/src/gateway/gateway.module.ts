import { Module } from '@nestjs/common';
import { CredentialsModule } from '../credentials/credentials.module.js';
import { DiscoveryModule } from '../discovery/discovery.module.js';
import { Decision } from './decision.js';
import { GatewayCallers } from './gateway-callers.js';
import { GatewayRoutes } from './gateway.routes.js';
import { GuardedAgents } from './guarded-agents.js';

@Module({
  imports: [CredentialsModule, DiscoveryModule],
  providers: [Decision, GatewayCallers, GatewayRoutes, GuardedAgents],
})
export class GatewayModule {}
