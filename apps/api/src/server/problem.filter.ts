import type { ServerResponse } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import { Problem } from '../platform/errors/problem.js';
import { refuse } from './answers.js';

export const noSuchRoute = (): Problem =>
  new Problem('not_found', 'No route has this method and path. They are listed at /docs.');

/** What Nest refuses by itself, for a path or for a static file under /docs. Any other refusal is a missing route. */
const NEST_REFUSALS: Partial<Record<number, () => Problem>> = {
  400: () => new Problem('invalid_request', 'The path is not a valid URL.'),
  412: () => new Problem('precondition_failed', 'The file does not meet the condition.'),
  416: () => new Problem('range_not_satisfiable', 'The range is outside the file.'),
};

function fromNest(error: unknown): unknown {
  if (!(error instanceof HttpException) || error.getStatus() >= 500) return error;
  return (NEST_REFUSALS[error.getStatus()] ?? noSuchRoute)();
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    refuse(host.switchToHttp().getResponse<ServerResponse>(), fromNest(error));
  }
}
