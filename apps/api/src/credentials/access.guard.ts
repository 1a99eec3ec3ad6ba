import type { IncomingMessage } from 'node:http';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Request } from 'express';
import passport from 'passport';
import { Strategy as BearerStrategy } from 'passport-http-bearer';
import type { Access, Caller } from '../platform/access/caller.js';
import { ACCESS } from '../platform/http/endpoint.js';
import { ApiKeys } from './api-keys.js';
import { Gatekeeper } from './gatekeeper.js';

type Middleware = (request: object, response: object, next: (error: Error) => void) => void;

/** Guards every Nest route. */
@Injectable()
export class AccessGuard implements CanActivate {
  private readonly passport = new passport.Passport();

  constructor(
    private readonly reflector: Reflector,
    private readonly gatekeeper: Gatekeeper,
    apiKeys: ApiKeys,
  ) {
    // Passport copies a strategy for each request only when it is asked for by name. One that is passed as an object
    // is shared, and would hand one request's caller to another.
    this.passport.use(
      'bearer',
      new BearerStrategy((key, done) => {
        apiKeys.identify(key).then((caller) => done(null, caller), done);
      }),
    );
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const access = this.reflector.get<Access | undefined>(ACCESS, context.getHandler());
    if (!access) return false;
    const request = context.switchToHttp().getRequest<Request>();
    request.user = await this.gatekeeper.admit(request, access, this.identify);
    return true;
  }

  private readonly identify = async (request: IncomingMessage): Promise<Caller> => {
    const caller = await new Promise<Caller | false>((resolve, reject) => {
      const done = (error: Error | null, user: Caller | false) => (error ? reject(error) : resolve(user));
      // The strategy would also take a key from the query or the body, so it is shown the headers alone.
      (this.passport.authenticate('bearer', { session: false }, done) as Middleware)(
        { headers: request.headers },
        {},
        reject,
      );
    });
    return caller || this.gatekeeper.identify(request);
  };
}
