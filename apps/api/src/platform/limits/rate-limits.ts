import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { SharedRedis } from '../redis/shared-redis.js';
import { RateLimit } from './rate-limit.js';

@Injectable()
export class RateLimits {
  readonly keyless: RateLimit;
  readonly keylessGlobal: RateLimit;
  readonly anonymous: RateLimit;
  readonly failedLogins: RateLimit;
  readonly credential: RateLimit;

  constructor({ perMinute }: Settings, redis: SharedRedis) {
    const limit = (name: string, count: number, subject: string) =>
      new RateLimit(count, subject, redis.client, `${redis.prefix}:rate:${name}`);

    this.keyless = limit('keyless', perMinute.keyless, 'anonymous card requests from one address');
    this.keylessGlobal = limit('keyless-global', perMinute.keylessGlobal, 'anonymous card requests in total');
    this.anonymous = limit('anonymous', perMinute.anonymous, 'anonymous requests from one address');
    this.failedLogins = limit('failed', perMinute.anonymous, 'failed logins from one address');
    this.credential = limit('credential', perMinute.credential, 'requests with one credential');
  }
}
