import { applyDecorators, createParamDecorator, HttpCode, SetMetadata } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import type { Request } from 'express';
import { operationOf, type RouteFacts, successStatuses } from './operation.js';

export const ACCESS = Symbol('access');

/** Declares who may call a controller method, and documents it. A method without it is closed to everyone. */
export const Endpoint = (facts: RouteFacts): MethodDecorator =>
  applyDecorators(
    SetMetadata(ACCESS, facts.access),
    HttpCode(successStatuses(facts)[0] ?? 200),
    ApiOperation(operationOf(facts)),
  );

/** The authenticated caller. */
export const Who = createParamDecorator((_data, context) => context.switchToHttp().getRequest<Request>().user);
