import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { withDeadline } from '../deadline.js';
import { log } from '../observing/log.js';
import { REDIS_TIMEOUT_MS, SharedRedis } from '../redis/shared-redis.js';
import { TenantDirectory } from './tenant-directory.js';
import type { TenantState } from './tenant-state.js';

const PUBLISH_WAIT_MS = 100;
const ignore = () => undefined;

/** Tells every replica of a committed change. Any message may be lost, since the directory also polls. */
@Injectable()
export class Wakeups implements OnModuleDestroy {
  private readonly channel: string;
  private readonly subscriber?: Redis;
  private readonly heartbeat?: NodeJS.Timeout;

  constructor(
    private readonly redis: SharedRedis,
    private readonly directory: TenantDirectory,
  ) {
    this.channel = `${redis.prefix}:changes`;
    const subscriber = redis.client?.duplicate({ autoResubscribe: false });
    if (!subscriber) return;

    this.subscriber = subscriber
      .on('error', ignore)
      .on('ready', () => void subscriber.subscribe(this.channel).catch(ignore))
      .on('message', (_channel: string, message: string) => this.receive(message));
    // A subscriber sends nothing by itself, so it would never notice a dead connection.
    this.heartbeat = setInterval(() => void subscriber.ping().catch(ignore), REDIS_TIMEOUT_MS);
  }

  /** Waits briefly for Redis, so that the writer's next request usually finds the change on any replica. */
  async announce(state: TenantState): Promise<void> {
    this.directory.learn(state);
    const sent = this.redis.client?.publish(this.channel, JSON.stringify(state));
    if (sent) await withDeadline(sent, PUBLISH_WAIT_MS).catch(ignore);
  }

  onModuleDestroy(): void {
    clearInterval(this.heartbeat);
    this.subscriber?.disconnect();
  }

  private receive(message: string): void {
    try {
      this.directory.learn(JSON.parse(message) as TenantState);
    } catch (err) {
      log.warn({ err }, 'Ignored a malformed wake-up');
    }
  }
}
