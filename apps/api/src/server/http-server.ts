import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { Express } from 'express';
import { Settings } from '../platform/config/settings.js';
import { withDeadline } from '../platform/deadline.js';
import { Problem, unavailable } from '../platform/errors/problem.js';
import { StartupError } from '../platform/errors/startup-error.js';
import { refuse, requestIdOf } from './answers.js';
import { DirectListener } from './direct-listener.js';
import { refuseMalformed, toOriginForm } from './malformed-requests.js';
import { noSuchRoute } from './problem.filter.js';
import { RequestObserver } from './request-observer.js';

/** Longer than the 60 s for which common load balancers keep an idle connection. */
const KEEP_ALIVE_MS = 65_000;
const REQUEST_MS = 60_000;
/** Time for busy keep-alive connections to be told to close, before idle ones are cut. */
const DRAIN_MS = 250;
const FINISH_MS = 15_000;

const WORKER_PATHS = /^\/(health\/(live|ready)|metrics)$/;

/** The HTTP server. Its listener answers the direct routes, and hands everything else to Nest. */
@Injectable()
export class HttpServer {
  private readonly server: Server;
  private draining = false;

  constructor(
    private readonly direct: DirectListener,
    private readonly observer: RequestObserver,
    private readonly nest: HttpAdapterHost,
    private readonly settings: Settings,
  ) {
    this.server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: REQUEST_MS }, (request, response) => {
      if (this.draining) response.shouldKeepAlive = false;
      if (!toOriginForm(request)) refuse(response, new Problem('invalid_request', 'The request target is not a path.'));
      else if (settings.role === 'worker' || !this.direct.handle(request, response)) this.toNest(request, response);
    });
    this.server.on('clientError', refuseMalformed).on('checkExpectation', (_request, response) => {
      refuse(response, new Problem('expectation_failed', 'The only known expectation is 100-continue.'));
    });
  }

  async listen(): Promise<void> {
    const { port, host } = this.settings;
    await once(this.server.listen(port, host), 'listening').catch((error: unknown) => {
      const { code = '' } = error as NodeJS.ErrnoException;
      throw new StartupError(
        code === 'EADDRINUSE'
          ? 'PORT is in use, perhaps by another Fleetcard or its demo. Stop that program, or set PORT to a free one.'
          : `Cannot listen on FLEETCARD_HOST and PORT: ${code}`,
      );
    });
  }

  /** Finishes the requests under way, and takes no more. */
  async close(): Promise<void> {
    this.draining = true;
    await sleep(DRAIN_MS);
    // A connection that becomes idle after `close` would otherwise stay for the whole keep-alive time.
    const sweep = setInterval(() => this.server.closeIdleConnections(), DRAIN_MS);
    await withDeadline(once(this.server.close(), 'close'), FINISH_MS).catch(() => this.server.closeAllConnections());
    clearInterval(sweep);
  }

  private toNest(request: IncomingMessage & { route?: { path: string } }, response: ServerResponse): void {
    const startedAt = performance.now();
    response.on('finish', () =>
      this.observer.finished(response, request.route?.path.replace(/:(\w+)/g, '{$1}') ?? 'other', startedAt),
    );
    response.setHeader('x-request-id', requestIdOf(request));
    response.setHeader('x-content-type-options', 'nosniff');
    response.setHeader('cache-control', 'private, no-store');

    if (this.draining && request.url === '/health/ready')
      refuse(response, unavailable('This replica is shutting down.'));
    else if (this.settings.role === 'worker' && !WORKER_PATHS.test(request.url ?? '')) refuse(response, noSuchRoute());
    else this.nest.httpAdapter.getInstance<Express>()(request, response);
  }
}
