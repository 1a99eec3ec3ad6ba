import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { Caller } from '../access/caller.js';
import type { Problem } from '../errors/problem.js';
import type { QueryInput } from './fields.js';
import type { Operation, RouteFacts } from './operation.js';

export interface Reply {
  status: number;
  /** Names and values in turn, as `writeHead` takes them. */
  headers: string[];
  body?: Uint8Array | string;
}

export interface Call {
  request: IncomingMessage;
  caller: Caller | undefined;
  params: Record<string, string | undefined>;
  query: Record<string, string | string[] | undefined>;
}

/** A route that the HTTP server's listener answers itself, because Express costs more than all its work. */
export interface DirectRoute extends RouteFacts {
  method: 'GET' | 'POST';
  /** Answers every other method as well. */
  anyMethod?: boolean;
  /** With `{name}` for each parameter. `{path}` takes all that is left, slashes included. */
  path: string;
  openApi: Partial<Operation> & { operationId: string; tags: string[] };
  /** The class that describes its query string, for the OpenAPI document. */
  query?: new () => QueryInput;
  answer(call: Call): Reply | Promise<Reply>;
  /** For a route whose standard has its own error format. */
  refuse?: (problem: Problem, requestId: string) => Reply;
}

@Injectable()
export class DirectRoutes {
  readonly all: DirectRoute[] = [];

  add(route: DirectRoute): void {
    this.all.push(route);
  }
}
