import type { ServerResponse } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import { Problem } from '../platform/errors/problem.js';
import { refuse } from './answers.js';

export const noSuchRoute = (): Problem =>
  new Problem('not_found', 'No route has this method and path. They are listed at /docs.');

/** Nest's own refusals: a route that it does not have or will not open, and a path that does not decode. */
function fromNest(error: unknown): unknown {
  if (!(error instanceof HttpException) || error.getStatus() >= 500) return error;
  return error.getStatus() === 400 ? new Problem('invalid_request', 'The path is not a valid URL.') : noSuchRoute();
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    refuse(host.switchToHttp().getResponse<ServerResponse>(), fromNest(error));
  }
}
