import type { ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { Metric } from 'prom-client';
import type { Problem } from '../platform/errors/problem.js';
import { log } from '../platform/observing/log.js';
import { Metrics } from '../platform/observing/metrics.js';
import { requestIdOf } from './answers.js';
import { RequestDurations } from './request-durations.js';

/** Times and logs finished requests. It sees a route's template, never the URL, which could hold a secret. */
@Injectable()
export class RequestObserver {
  private readonly durations = new RequestDurations();

  constructor({ registry }: Metrics) {
    // The registry asks nothing of a metric but its `name` and `get`.
    registry.registerMetric(this.durations as unknown as Metric);
  }

  finished(response: ServerResponse & { problem?: Problem }, route: string, startedAt: number): void {
    const ms = performance.now() - startedAt;
    const { statusCode: status, req: request } = response;
    const { method = '' } = request;
    this.durations.observe(method, route, status, ms / 1000);

    // Successful reads are nearly all the traffic, and the metrics count them.
    const level = status < 400 && (method === 'GET' || method === 'HEAD') ? 'debug' : 'info';
    if (!log.isLevelEnabled(level)) return;
    log[level](
      { requestId: requestIdOf(request), method, route, status, code: response.problem?.code, ms: Math.round(ms) },
      'Request',
    );
  }
}
