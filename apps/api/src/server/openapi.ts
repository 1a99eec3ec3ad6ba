import type { INestApplication } from '@nestjs/common';
import { ApiProperty, DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { Type } from '@sinclair/typebox';
import { Settings } from '../platform/config/settings.js';
import { type DirectRoute, DirectRoutes } from '../platform/http/direct-routes.js';
import { FIELDS } from '../platform/http/fields.js';
import { fieldsOf } from '../platform/http/input.js';
import { type Operation, operationOf } from '../platform/http/operation.js';
import { JsonObject, ProblemDetails } from '../platform/http/schemas.js';
import { VERSION } from '../platform/package.js';

function queryParameters({ query }: DirectRoute): NonNullable<Operation['parameters']> {
  return query ? fieldsOf(query).map((field) => ({ ...field, in: 'query' })) : [];
}

function directOperation(route: DirectRoute): Operation {
  const common = operationOf(route);
  const inPath = [...route.path.matchAll(/\{(\w+)\}/g)].map(
    ([, name = '']) => ({ name, in: 'path', required: true, schema: { type: 'string' } }) as const,
  );
  return {
    ...common,
    ...route.openApi,
    parameters: [...inPath, ...queryParameters(route), ...(route.openApi.parameters ?? [])],
    responses: { ...common.responses, ...route.openApi.responses },
  };
}

/** The routes that SwaggerModule adds by itself. */
const OWN_PATHS: OpenAPIObject['paths'] = {
  '/openapi.json': {
    get: {
      ...operationOf({ access: 'public', summary: 'Get this document', returns: JsonObject('An OpenAPI document') }),
      operationId: 'getOpenApi',
      tags: ['Operations'],
    },
  },
  '/docs': {
    get: {
      ...operationOf({
        access: 'public',
        summary: 'Browse this document',
        returns: Type.String(),
        mediaType: 'text/html',
      }),
      operationId: 'getDocs',
      tags: ['Operations'],
    },
  },
};

function describe(app: INestApplication): OpenAPIObject {
  const base = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Fleetcard')
    .setDescription('Publish, discover and verify signed A2A agent cards.')
    .setVersion(VERSION)
    .addServer(app.get(Settings).publicUrl)
    .addSecurity('apiKey', { type: 'http', scheme: 'bearer', description: "A tenant's API key." })
    .addSecurity('operatorKey', { type: 'http', scheme: 'bearer', description: 'FLEETCARD_OPERATOR_KEY.' })
    .addSecurity('dpop', {
      type: 'http',
      scheme: 'dpop',
      description: 'An access token, with a fresh proof in the DPoP header.',
    })
    .build();
  for (const { owner, name, schema, ...about } of FIELDS) ApiProperty({ ...schema, ...about })(owner, name);
  const document = SwaggerModule.createDocument(app, base, { operationIdFactory: (_controller, method) => method });

  const Problem = {
    description: 'A refusal (RFC 9457)',
    content: { 'application/problem+json': { schema: ProblemDetails as object } },
  };
  document.components = { ...document.components, responses: { Problem } };
  for (const route of app.get(DirectRoutes).all)
    document.paths[route.path] = { [route.method.toLowerCase()]: directOperation(route) };
  return { ...document, paths: { ...document.paths, ...OWN_PATHS } };
}

/** One document for Nest's routes and the listener's, built when it is first asked for. */
export function serveOpenApi(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => describe(app), {
    raw: ['json'],
    jsonDocumentUrl: 'openapi.json',
    customSiteTitle: 'Fleetcard API',
    // By default the page would send the document's address to an outside validator.
    swaggerOptions: { validatorUrl: null },
  });
}
