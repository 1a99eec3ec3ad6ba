import type { IncomingMessage, ServerResponse } from 'node:http';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import FindMyWay from 'find-my-way';
import { Gatekeeper } from '../credentials/gatekeeper.js';
import { Problem } from '../platform/errors/problem.js';
import { type Call, type DirectRoute, DirectRoutes, type Reply } from '../platform/http/direct-routes.js';
import { OPEN_CORS } from '../platform/http/json-reply.js';
import { andThen, type Soon } from '../platform/soon.js';
import { refuse, send } from './answers.js';
import { writeWithBatch } from './outbox.js';
import { RequestObserver } from './request-observer.js';

const ALLOWED = { GET: 'GET, HEAD, OPTIONS', POST: 'POST, OPTIONS' };

// The wildcard does not cover Authorization (Fetch standard, CORS-preflight fetch).
const preflight = ({ method }: DirectRoute): Reply => ({
  status: 204,
  headers: [
    ...OPEN_CORS,
    ...['access-control-allow-methods', ALLOWED[method]],
    ...['access-control-allow-headers', 'Authorization, *'],
    ...['access-control-max-age', '7200'],
  ],
});

/** Answers the direct routes, without Express. */
@Injectable()
export class DirectListener implements OnModuleInit {
  // An over-long id is just an unknown one, and must get its route's answer for that.
  private readonly router = FindMyWay({ maxParamLength: Infinity });

  constructor(
    private readonly routes: DirectRoutes,
    private readonly gatekeeper: Gatekeeper,
    private readonly observer: RequestObserver,
  ) {}

  onModuleInit(): void {
    // A path has one method, so all are filed under GET and a wrong method still finds its route.
    for (const route of this.routes.all)
      this.router.on('GET', route.path.replace('{path}', '*').replace(/\{(\w+)\}/g, ':$1'), () => undefined, route);
  }

  /** False when the path is not one of these routes. */
  handle(request: IncomingMessage, response: ServerResponse): boolean {
    const match = this.router.find('GET', request.url ?? '');
    if (!match) return false;
    const route = match.store as DirectRoute;
    const startedAt = performance.now();
    const fail = (error: unknown) => {
      refuse(response, error, route.refuse);
      this.observer.finished(response, route.path, startedAt);
    };
    const finish = (reply: Reply) =>
      writeWithBatch(() => {
        try {
          send(response, reply);
          this.observer.finished(response, route.path, startedAt);
        } catch (error) {
          fail(error);
        }
      });

    try {
      const sent = andThen(this.answer(route, request, match.params, match.searchParams), finish);
      if (sent instanceof Promise) sent.catch(fail);
    } catch (error) {
      fail(error);
    }
    return true;
  }

  private answer(
    route: DirectRoute,
    request: IncomingMessage,
    params: Call['params'],
    query: Call['query'],
  ): Soon<Reply> {
    const { method } = request;
    if (method === route.method || route.anyMethod || (method === 'HEAD' && route.method === 'GET')) {
      return andThen(this.gatekeeper.admit(request, route.access), (caller) =>
        route.answer({ request, caller, params, query }),
      );
    }
    if (method === 'OPTIONS') return preflight(route);
    const allow = ALLOWED[route.method];
    throw new Problem('method_not_allowed', `This path allows only ${allow}.`, { headers: { allow } });
  }
}
