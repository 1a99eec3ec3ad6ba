import { once } from 'node:events';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Redis, type RedisOptions } from 'ioredis';
import { Settings } from '../config/settings.js';
import { Storage } from '../database/storage.js';
import { log } from '../observing/log.js';

export const REDIS_TIMEOUT_MS = 2000;

/** After a failover the old primary keeps its connections, and only a new one finds its successor. */
export const KEEP_RECONNECTING = {
  retryStrategy: (attempt: number): number => Math.min(attempt * 100, 1000),
  reconnectOnError: ({ message }: Error): boolean => message.includes('READONLY'),
} satisfies RedisOptions;

/** Commands fail at once while Redis is away, and a connection that hangs is dropped and made again. */
const FAIL_FAST: RedisOptions = {
  enableOfflineQueue: false,
  maxRetriesPerRequest: 0,
  autoResendUnfulfilledCommands: false,
  connectTimeout: REDIS_TIMEOUT_MS,
  socketTimeout: REDIS_TIMEOUT_MS,
  ...KEEP_RECONNECTING,
};

@Injectable()
export class SharedRedis implements OnModuleInit, OnApplicationShutdown {
  /** Undefined in embedded mode. */
  readonly client?: Redis;
  readonly prefix: string;

  constructor(settings: Settings, storage: Storage) {
    this.prefix = `fleetcard:${storage.installationId.slice(0, 8)}`;
    if (!settings.services) return;

    let reported = false;
    this.client = new Redis(settings.services.redisUrl, FAIL_FAST)
      .on('error', (err) => {
        if (!reported) log.warn({ err }, 'Redis is unavailable: DPoP calls get 503 and rate limits are local');
        reported = true;
      })
      .on('ready', () => {
        if (reported) log.info('Redis is back');
        reported = false;
      });
  }

  /** A replica starts without Redis too, since most reads do not need it. */
  async onModuleInit(): Promise<void> {
    if (!this.client || this.client.status === 'ready') return;
    await once(this.client, 'ready', { signal: AbortSignal.timeout(REDIS_TIMEOUT_MS) }).catch(() => undefined);
  }

  onApplicationShutdown(): void {
    this.client?.disconnect();
  }
}
