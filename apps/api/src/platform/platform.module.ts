import { type DynamicModule, Module } from '@nestjs/common';
import { Changes } from './changes/changes.js';
import { RootSecrets } from './config/root-secrets.js';
import { Settings } from './config/settings.js';
import { Database } from './database/database.js';
import { Storage } from './database/storage.js';
import { Caches } from './freshness/caches.js';
import { TenantDirectory } from './freshness/tenant-directory.js';
import { Wakeups } from './freshness/wakeups.js';
import { DirectRoutes } from './http/direct-routes.js';
import { Jobs } from './jobs/jobs.js';
import { ClientAddresses } from './limits/client-addresses.js';
import { RateLimits } from './limits/rate-limits.js';
import { Metrics } from './observing/metrics.js';
import { Outbound } from './outbound/outbound.js';
import { SharedRedis } from './redis/shared-redis.js';
import { SealedRows } from './sealing/sealed-rows.js';
import { Sealer } from './sealing/sealer.js';

@Module({})
export class PlatformModule {
  static on(settings: Settings, storage: Storage, secrets: RootSecrets): DynamicModule {
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: Storage, useValue: storage },
      { provide: RootSecrets, useValue: secrets },
      { provide: Sealer, useValue: new Sealer(secrets.masterKey, settings.fallbackMasterKeys) },
      Caches,
      Changes,
      ClientAddresses,
      Database,
      DirectRoutes,
      Jobs,
      Metrics,
      Outbound,
      RateLimits,
      SealedRows,
      SharedRedis,
      TenantDirectory,
      Wakeups,
    ];
    return { module: PlatformModule, global: true, providers, exports: providers };
  }
}
