import { Injectable } from '@nestjs/common';
import { Type } from '@sinclair/typebox';
import { formAsked, VERSION_HEADER } from '../discovery/request-headers.js';
import { tenantHeaderOf } from '../discovery/tenant.routes.js';
import { type Call, DirectRoutes, type Reply } from '../platform/http/direct-routes.js';
import { type CachePolicy, cachePolicy, type PreparedAnswer } from '../platform/http/prepared-answer.js';
import { andThen, type Soon } from '../platform/soon.js';
import { CatalogDocuments } from './catalog-documents.js';
import { AI_CATALOG_PATH, AI_CATALOG_TYPE, ARD_PATH, Entry } from './entry.js';
import { type Visit, CatalogVisits } from './catalog-visits.js';

const tags = ['Catalogs'];
const access = 'optional:agents:list';
const PREFIXES = { '': '/t/{tenantId}', ByHeader: '' };

const head = { specVersion: Type.String(), host: Type.Object({ displayName: Type.String() }) };
const ArdManifest = Type.Object({ ...head, entries: Type.Array(Entry) });
const AiCatalog = Type.Object({
  ...head,
  entries: Type.Array(
    Type.Object({
      ...Type.Omit(Entry, ['capabilities', 'representativeQueries', 'version', 'metadata']).properties,
      digest: Type.Optional(Type.String({ description: 'Of what `url` gives this caller, if it gives a card.' })),
    }),
  ),
});

/** The two well-known documents. */
@Injectable()
export class CatalogRoutes {
  constructor(
    private readonly visits: CatalogVisits,
    documents: CatalogDocuments,
    routes: DirectRoutes,
  ) {
    for (const [suffix, prefix] of Object.entries(PREFIXES)) {
      const { varies, parameters } = tenantHeaderOf(prefix);
      const manifestPolicy = cachePolicy(...varies, 'Authorization');
      const catalogPolicy = cachePolicy(...varies, 'Authorization', 'A2A-Version');
      routes.add({
        method: 'GET',
        path: prefix + ARD_PATH,
        access,
        summary: "Get a tenant's ARD manifest",
        returns: ArdManifest,
        openApi: { operationId: `getArdManifest${suffix}`, tags, parameters },
        answer: (call) =>
          this.serve(call, manifestPolicy, ({ tenant, audience }) => documents.ardManifest(tenant, audience)),
      });
      routes.add({
        method: 'GET',
        path: prefix + AI_CATALOG_PATH,
        access,
        summary: "Get a tenant's AI Catalog",
        returns: AiCatalog,
        mediaType: AI_CATALOG_TYPE,
        openApi: { operationId: `getAiCatalog${suffix}`, tags, parameters: [...parameters, VERSION_HEADER] },
        // Only the header chooses the digests' form: a client repeats its headers for a card, but not this query.
        answer: (call) =>
          this.serve(call, catalogPolicy, ({ tenant, audience }) =>
            documents.aiCatalog(tenant, audience, formAsked({ ...call, query: {} })),
          ),
      });
    }
  }

  private serve(call: Call, policy: CachePolicy, documentFor: (visit: Visit) => Soon<PreparedAnswer>): Soon<Reply> {
    return andThen(andThen(this.visits.admit(call), documentFor), (answer) => answer.replyTo(call.request, policy));
  }
}
