import {
  type ArgumentMetadata,
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  type PipeTransform,
} from '@nestjs/common';
import type { Observable } from 'rxjs';
import { Problem } from '../platform/errors/problem.js';
import { BodyInput, QueryInput } from '../platform/http/fields.js';
import { readInput } from '../platform/http/input.js';
import { type JsonRequest, parseJsonBody } from '../platform/http/json-body.js';
import { readText } from '../platform/http/request-body.js';

/**
 * Reads a request's body, once the guard has let it in, and refuses a body or query on a route that takes none:
 * `DELETE ...?dryRun=true` must not delete.
 */
@Injectable()
export class InputReader implements NestInterceptor {
  async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const request = context.switchToHttp().getRequest<JsonRequest>();
    const types = Reflect.getMetadata(
      'design:paramtypes',
      context.getClass().prototype as object,
      context.getHandler().name,
    ) as { prototype: unknown }[];
    const takes = (base: typeof BodyInput | typeof QueryInput) =>
      types.some(({ prototype }) => prototype instanceof base);

    request.json = parseJsonBody(await readText(request));
    request.body = request.json.value;
    if (!takes(BodyInput)) readInput(undefined, request.body);
    if (!takes(QueryInput)) readInput(undefined, request.query);
    return next.handle();
  }
}

@Injectable()
export class InputPipe implements PipeTransform {
  transform(value: unknown, { type, metatype }: ArgumentMetadata): unknown {
    if (type === 'body' || type === 'query') return readInput(metatype, value) as unknown;
    // Postgres cannot even compare text that holds NUL.
    if (type === 'param' && String(value).includes('\0'))
      throw new Problem('invalid_request', 'The path holds a NUL character.');
    return value;
  }
}
