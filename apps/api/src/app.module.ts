import { Module } from '@nestjs/common';
import { APP_FILTER, APP_INTERCEPTOR, APP_PIPE } from '@nestjs/core';
import { AgentsModule } from './agents/agents.module.js';
import { AuditModule } from './audit/audit.module.js';
import { CatalogsModule } from './catalogs/catalogs.module.js';
import { ConsoleModule } from './console/console.module.js';
import { CredentialsModule } from './credentials/credentials.module.js';
import { DirectoryModule } from './directory/directory.module.js';
import { DiscoveryModule } from './discovery/discovery.module.js';
import { GatewayModule } from './gateway/gateway.module.js';
import { KeysModule } from './keys/keys.module.js';
import { OperationsModule } from './operations/operations.module.js';
import { DirectListener } from './server/direct-listener.js';
import { HttpServer } from './server/http-server.js';
import { InputPipe, InputReader } from './server/input-checks.js';
import { ProblemFilter } from './server/problem.filter.js';
import { RequestObserver } from './server/request-observer.js';
import { TenantsModule } from './tenants/tenants.module.js';
import { WebhooksModule } from './webhooks/webhooks.module.js';

@Module({
  imports: [
    TenantsModule,
    AgentsModule,
    CredentialsModule,
    KeysModule,
    DiscoveryModule,
    DirectoryModule,
    CatalogsModule,
    GatewayModule,
    WebhooksModule,
    AuditModule,
    OperationsModule,
    ConsoleModule,
  ],
  providers: [
    DirectListener,
    HttpServer,
    RequestObserver,
    { provide: APP_FILTER, useClass: ProblemFilter },
    { provide: APP_INTERCEPTOR, useClass: InputReader },
    { provide: APP_PIPE, useClass: InputPipe },
  ],
})
export class AppModule {}
