import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { SharedRedis } from '../platform/redis/shared-redis.js';
import { AccessGuard } from './access.guard.js';
import { ApiKeysController } from './api-keys.controller.js';
import { ApiKeys } from './api-keys.js';
import { Challenges } from './challenges.js';
import { ClientsController } from './clients.controller.js';
import { CredentialIndex } from './credential-index.js';
import { CredentialsService } from './credentials.service.js';
import { AccessTokens } from './dpop/access-tokens.js';
import { MemoryReplayStore } from './dpop/memory-replay-store.js';
import { Proofs } from './dpop/proofs.js';
import { RedisReplayStore } from './dpop/redis-replay-store.js';
import { ReplayStore } from './dpop/replay-store.js';
import { TokenKeys } from './dpop/token-keys.js';
import { Gatekeeper } from './gatekeeper.js';
import { OAuthMetadata } from './oauth-metadata.js';
import { TokenEndpoint } from './token-endpoint.js';

@Module({
  controllers: [ApiKeysController, ClientsController],
  providers: [
    AccessTokens,
    ApiKeys,
    Challenges,
    CredentialIndex,
    CredentialsService,
    Gatekeeper,
    OAuthMetadata,
    Proofs,
    TokenEndpoint,
    TokenKeys,
    { provide: APP_GUARD, useClass: AccessGuard },
    {
      provide: ReplayStore,
      inject: [SharedRedis],
      useFactory: ({ client, prefix }: SharedRedis) =>
        client ? new RedisReplayStore(client, prefix) : new MemoryReplayStore(),
    },
  ],
  exports: [Challenges, CredentialsService, Gatekeeper],
})
export class CredentialsModule {}
