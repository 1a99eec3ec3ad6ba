import type { ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Histogram } from 'prom-client';
import type { Problem } from '../platform/errors/problem.js';
import { log } from '../platform/observing/log.js';
import { Metrics } from '../platform/observing/metrics.js';
import { requestIdOf } from './answers.js';

/** Times and logs finished requests. It sees a route's template, never the URL, which could hold a secret. */
@Injectable()
export class RequestObserver {
  private readonly durations;

  constructor({ registry }: Metrics) {
    this.durations = new Histogram({
      name: 'fleetcard_request_duration_seconds',
      help: 'Requests and how long they took',
      labelNames: ['method', 'route', 'status'],
      buckets: [0.0001, 0.0005, 0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
      registers: [registry],
    });
  }

  finished(response: ServerResponse & { problem?: Problem }, route: string, startedAt: number): void {
    const ms = performance.now() - startedAt;
    const { statusCode: status, req: request } = response;
    const { method = '' } = request;
    this.durations.observe({ method, route, status }, ms / 1000);

    // Successful reads are nearly all the traffic, and the metrics count them.
    const level = status < 400 && (method === 'GET' || method === 'HEAD') ? 'debug' : 'info';
    if (!log.isLevelEnabled(level)) return;
    log[level](
      { requestId: requestIdOf(request), method, route, status, code: response.problem?.code, ms: Math.round(ms) },
      'Request',
    );
  }
}
