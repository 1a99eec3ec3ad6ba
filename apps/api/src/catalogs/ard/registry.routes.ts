import { Injectable } from '@nestjs/common';
import type { Static, TSchema } from '@sinclair/typebox';
import type { Problem } from '../../platform/errors/problem.js';
import { type Call, type DirectRoute, DirectRoutes, type Reply } from '../../platform/http/direct-routes.js';
import { readInput } from '../../platform/http/input.js';
import { jsonReply } from '../../platform/http/json-reply.js';
import { cachePolicy, PreparedAnswer } from '../../platform/http/prepared-answer.js';
import { Entry, registryPath } from '../entry.js';
import { type Visit, CatalogVisits } from '../catalog-visits.js';
import {
  ArdError,
  BrowseQuery,
  BrowseResponse,
  ExploreRequest,
  ExploreResponse,
  readRequest,
  SearchRequest,
  SearchResponse,
} from './ard.dto.js';
import { Registry } from './registry.js';

const POLICY = cachePolicy('Authorization');

/** ARD's appendix names no code for 403 or 503, so those two follow its style. */
const ERROR_CODES: Record<number, string | undefined> = {
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RATE_LIMIT_EXCEEDED',
  500: 'INTERNAL_ERROR',
  503: 'UNAVAILABLE',
};

const ardError = ({ status, code, message, headers }: Problem): Reply =>
  jsonReply(status, { errorCode: ERROR_CODES[status] ?? 'INVALID_ARGUMENT', message, code }, headers);

const asJson = (schema: object) => ({ 'application/json': { schema } });

type Described = Pick<DirectRoute, 'path' | 'summary' | 'returns' | 'query'> & { operationId: string };

function ardRoute({ operationId, path, ...facts }: Described, body?: TSchema): Omit<DirectRoute, 'answer'> {
  return {
    ...facts,
    method: body ? 'POST' : 'GET',
    path: registryPath('{tenantId}') + path,
    access: 'optional:agents:list',
    openApi: {
      operationId,
      tags: ['Catalogs'],
      requestBody: body && { required: true, content: asJson(body) },
      responses: { default: { description: "A refusal, in ARD's format", content: asJson(ArdError) } },
    },
    refuse: ardError,
  };
}

/** ARD's REST interface. */
@Injectable()
export class RegistryRoutes {
  constructor(
    private readonly routes: DirectRoutes,
    private readonly visits: CatalogVisits,
    registry: Registry,
  ) {
    this.post(
      { operationId: 'ardSearch', path: '/search', summary: 'Find agents for a task (ARD)', returns: SearchResponse },
      SearchRequest,
      (visit, request) => registry.search(visit, request),
    );
    this.post(
      { operationId: 'ardExplore', path: '/explore', summary: 'Count agents by facet (ARD)', returns: ExploreResponse },
      ExploreRequest,
      (visit, request) => registry.explore(visit, request),
    );
    this.get(
      {
        operationId: 'ardList',
        path: '/agents',
        summary: 'List entries (ARD)',
        returns: BrowseResponse,
        query: BrowseQuery,
      },
      (visit, { query }) => {
        // Generated clients send an empty value for a parameter that is not set.
        const given = Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ''));
        return registry.browse(visit, readInput(BrowseQuery, given));
      },
    );
    this.get(
      { operationId: 'ardRetrieve', path: '/agents/{identifier}', summary: 'Get one entry (ARD)', returns: Entry },
      (visit, { params }) => registry.retrieve(visit, params.identifier),
    );
  }

  private post<T extends TSchema>(
    route: Described,
    body: T,
    run: (visit: Visit, body: Static<T>) => Promise<object>,
  ): void {
    this.routes.add({
      ...ardRoute(route, body),
      answer: async (call) =>
        jsonReply(200, await run(await this.visits.admit(call), await readRequest(body, call.request))),
    });
  }

  private get(route: Described, run: (visit: Visit, call: Call) => Promise<object>): void {
    this.routes.add({
      ...ardRoute(route),
      answer: async (call) =>
        PreparedAnswer.ofJson(await run(await this.visits.admit(call), call)).replyTo(call.request, POLICY),
    });
  }
}
