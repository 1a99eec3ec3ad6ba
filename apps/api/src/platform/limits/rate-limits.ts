import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import type { Call } from '../http/direct-routes.js';
import { SharedRedis } from '../redis/shared-redis.js';
import type { Soon } from '../soon.js';
import { ClientAddresses } from './client-addresses.js';
import { RateLimit } from './rate-limit.js';

@Injectable()
export class RateLimits {
  readonly keyless: RateLimit;
  readonly keylessGlobal: RateLimit;
  readonly failedLogins: RateLimit;
  readonly credential: RateLimit;
  private readonly anonymous: RateLimit;

  constructor(
    { perMinute }: Settings,
    redis: SharedRedis,
    private readonly addresses: ClientAddresses,
  ) {
    const limit = (name: string, count: number, subject: string) =>
      new RateLimit(count, subject, redis.client, `${redis.prefix}:rate:${name}`);

    this.keyless = limit('keyless', perMinute.keyless, 'anonymous card requests from one address');
    this.keylessGlobal = limit('keyless-global', perMinute.keylessGlobal, 'anonymous card requests in total');
    this.anonymous = limit('anonymous', perMinute.anonymous, 'anonymous requests from one address');
    this.failedLogins = limit('failed', perMinute.anonymous, 'failed logins from one address');
    this.credential = limit('credential', perMinute.credential, 'requests with one credential');
  }

  /** A credential was counted when it was checked. */
  takeIfAnonymous({ caller, request }: Call): Soon<void> {
    return caller ? undefined : this.anonymous.take(this.addresses.of(request));
  }
}
