// Generated from /openapi.json by `npm run client:types`.

export interface paths {
    "/v1/tenants": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List tenants */
        get: operations["listTenants"];
        put?: never;
        /** Create a tenant */
        post: operations["createTenant"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tenants/{tenantId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a tenant */
        get: operations["getTenant"];
        put?: never;
        post?: never;
        /** Delete a tenant and all its data */
        delete: operations["deleteTenant"];
        options?: never;
        head?: never;
        /** Rename, suspend or resume a tenant, or change its limit */
        patch: operations["editTenant"];
        trace?: never;
    };
    "/v1/tenants/{tenantId}/admin-keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Issue a new admin key to a tenant */
        post: operations["issueAdminKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/tenant": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the caller's tenant */
        get: operations["getOwnTenant"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change the tenant's card settings */
        patch: operations["editOwnTenant"];
        trace?: never;
    };
    "/v1/admin/api-keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List API keys */
        get: operations["listApiKeys"];
        put?: never;
        /** Create an API key */
        post: operations["createApiKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/api-keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an API key, without its secret */
        get: operations["getApiKey"];
        put?: never;
        post?: never;
        /** Delete an API key, which ends its access */
        delete: operations["deleteApiKey"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/clients": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List OAuth clients */
        get: operations["listClients"];
        put?: never;
        /** Create an OAuth client */
        post: operations["createClient"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/clients/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an OAuth client, without its secret */
        get: operations["getClient"];
        put?: never;
        post?: never;
        /** Delete an OAuth client, which also ends its issued tokens */
        delete: operations["deleteClient"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List signing keys, newest first */
        get: operations["listKeys"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a signing key */
        get: operations["getKey"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/keys/rotate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Publish the next signing key, which takes over after a wait */
        post: operations["rotateKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/keys/{id}/revoke": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take a key out of the key set now */
        post: operations["revokeKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/fleet-secret/rotate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace the fleet secret; the old one also signs for an overlap */
        post: operations["rotateFleetSecret"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/agents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the tenant's agents, hidden ones too */
        get: operations["listOwnAgents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/agents/{slug}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an agent and its live card */
        get: operations["getOwnAgent"];
        /** Publish a card, or import one by URL */
        put: operations["putAgent"];
        post?: never;
        /** Delete an agent and its revisions */
        delete: operations["deleteAgent"];
        options?: never;
        head?: never;
        /** Change who sees an agent */
        patch: operations["editAgent"];
        trace?: never;
    };
    "/v1/admin/agents/{slug}/rollback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Publish an earlier card again, as a new revision */
        post: operations["rollBackAgent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/agents/{slug}/refresh": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Fetch an imported card again now; `source.error` says if that failed */
        post: operations["refreshAgent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/agents/{slug}/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Compare two revisions, with breaking changes marked */
        get: operations["diffRevisions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/agents/{slug}/source": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the live card exactly as it was sent */
        get: operations["getSource"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/agents/{slug}/revisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List an agent's revisions, newest first */
        get: operations["listRevisions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/agents/{slug}/revisions/{revision}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one revision */
        get: operations["getRevision"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/approvals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the changes that wait for approval, oldest first */
        get: operations["listApprovals"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/approvals/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a waiting change, with its difference from the live card */
        get: operations["getApproval"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/approvals/{id}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a waiting change */
        post: operations["approveChange"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/approvals/{id}/reject": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Discard a waiting change */
        post: operations["rejectChange"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/publisher-keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List pinned publisher keys */
        get: operations["listPublisherKeys"];
        put?: never;
        /** Pin a publisher's public key */
        post: operations["pinPublisherKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/publisher-keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a pinned publisher key */
        get: operations["getPublisherKey"];
        put?: never;
        post?: never;
        /** Unpin a publisher key; earlier revisions keep their verdict */
        delete: operations["deletePublisherKey"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/publisher-keys/{id}/refresh": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Fetch a pinned key set again now */
        post: operations["refreshPublisherKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/a2a/changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the agents that changed since a cursor */
        get: operations["listChanges"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/agents/{slug}/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Show what each audience would get of a card under some settings, and store nothing */
        post: operations["previewAgent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/catalogs/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Import the A2A entries of another site's ARD manifest or AI Catalog */
        post: operations["importCatalog"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List webhooks */
        get: operations["listWebhooks"];
        put?: never;
        /** Subscribe a URL to events */
        post: operations["createWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/webhooks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a webhook, without its secret */
        get: operations["getWebhook"];
        put?: never;
        post?: never;
        /** Delete a webhook and its deliveries */
        delete: operations["deleteWebhook"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/webhooks/{id}/ping": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Queue a test message */
        post: operations["pingWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/webhooks/{id}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a webhook's deliveries, newest first */
        get: operations["listDeliveries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/webhooks/{id}/deliveries/{deliveryId}/redeliver": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Queue a message again */
        post: operations["redeliver"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the tenant's audit events, newest first */
        get: operations["listEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/admin/audit/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read an audit event */
        get: operations["getEvent"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List tenant deletions and master key changes, newest first */
        get: operations["listOperatorEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/live": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tell whether the process runs */
        get: operations["getLiveness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/ready": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Tell whether this replica can serve reads */
        get: operations["getReadiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Prometheus metrics */
        get: operations["getMetrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/master-key/reseal": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Encrypt every stored secret with the current master key */
        post: operations["resealSecrets"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/console": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Open the console */
        get: operations["getConsole"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/console/": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Open the console */
        get: operations["getConsoleIndex"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/console/main.js": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a file of the console */
        get: operations["getConsoleScript"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/console/main.css": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a file of the console */
        get: operations["getConsoleStyles"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/console/icon.svg": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a file of the console */
        get: operations["getConsoleIcon"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/.well-known/oauth-authorization-server": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Authorization server metadata (RFC 8414) */
        get: operations["getServerMetadata"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/.well-known/oauth-protected-resource": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Protected resource metadata (RFC 9728) */
        get: operations["getResourceMetadata"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/oauth/jwks.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The keys that sign access tokens */
        get: operations["getTokenKeys"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/t/{tenantId}/.well-known/agent-card.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a tenant's fleet card */
        get: operations["getFleetCard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/.well-known/agent-card.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a tenant's fleet card */
        get: operations["getFleetCardByHeader"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/a2a/agent-card": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a tenant's fleet card */
        get: operations["getFleetCardAtA2aPath"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/t/{tenantId}/.well-known/jwks.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get the keys that verify a tenant's cards */
        get: operations["getKeySet"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/.well-known/jwks.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get the keys that verify a tenant's cards */
        get: operations["getKeySetByHeader"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/oauth/token": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get a DPoP-bound access token, with the client secret by Basic or in the form */
        post: operations["issueToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/t/{tenantId}/ard/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Find agents for a task (ARD) */
        post: operations["ardSearch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/t/{tenantId}/ard/explore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Count agents by facet (ARD) */
        post: operations["ardExplore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/t/{tenantId}/ard/agents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List entries (ARD) */
        get: operations["ardList"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/t/{tenantId}/ard/agents/{identifier}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get one entry (ARD) */
        get: operations["ardRetrieve"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/a2a/agents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the agents that the caller may see */
        get: operations["listAgents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/a2a/agents/{slug}/card": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get an agent's card, by slug or id, in a signed envelope */
        get: operations["getCardEnvelope"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/t/{tenantId}/agents/{slug}/.well-known/agent-card.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get an agent's bare card: extended with a credential, redacted without */
        get: operations["getAgentCard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/t/{tenantId}/a2a": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Ask a tenant's directory agent for agents, or for its fleet card, over A2A JSON-RPC */
        post: operations["callDirectoryAgent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/t/{tenantId}/mcp": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Call the tools search_agents and get_agent_card, over stateless MCP */
        post: operations["callMcp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/t/{tenantId}/.well-known/ard.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a tenant's ARD manifest */
        get: operations["getArdManifest"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/t/{tenantId}/.well-known/ai-catalog.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a tenant's AI Catalog */
        get: operations["getAiCatalog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/.well-known/ard.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a tenant's ARD manifest */
        get: operations["getArdManifestByHeader"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/.well-known/ai-catalog.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get a tenant's AI Catalog */
        get: operations["getAiCatalogByHeader"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/gateway/{tenantId}/{slug}/forward-auth": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Judge a request to an agent, for nginx auth_request and Traefik forwardAuth */
        get: operations["forwardAuth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/gateway/{tenantId}/{slug}/ext-authz/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Judge a request to an agent, for Envoy's HTTP ext_authz, which repeats its method and appends its path */
        get: operations["extAuthz"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/gateway/{tenantId}/{slug}/card": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get an agent's card, for a request that arrived at the agent's own host */
        get: operations["getGatewayCard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/openapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get this document */
        get: operations["getOpenApi"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/docs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Browse this document */
        get: operations["getDocs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        NewTenant: {
            /** @description How many agents the tenant may have. The default is 10,000. */
            maxAgents?: number;
            name: string;
        };
        TenantEdits: {
            /** @description How many agents the tenant may have. The default is 10,000. */
            maxAgents?: number;
            name?: string;
            /**
             * @description A suspended tenant's credentials are refused, and nobody sees its agents.
             * @enum {string}
             */
            status?: "active" | "suspended";
        };
        TenantSettings: {
            /** @description URIs of extensions that redacted cards keep. */
            publicExtensions?: string[];
            /** @description Refuse a card unless a pinned publisher key signed it. */
            requireSignedCards?: boolean;
            /** @description Hold publishers' changes and refreshed cards until an admin approves them. */
            requireApproval?: boolean;
        };
        NewApiKey: {
            name: string;
            scopes: ("agents:list" | "agents:invoke" | "agents:write" | "tenant:admin")[];
            /**
             * Format: date-time
             * @description When the key stops working. The default is never.
             */
            expiresAt?: string;
        };
        NewClient: {
            name: string;
            scopes: ("agents:list" | "agents:invoke" | "agents:write" | "tenant:admin")[];
        };
        Rotation: {
            /** @description Switch now, without the usual wait or overlap. Verifiers may fail until they catch up. */
            immediate?: boolean;
        };
        Publication: {
            /**
             * @description Who can find the agent. A new agent is internal.
             * @enum {string}
             */
            a2aVisibility?: "internal" | "tenant" | "external";
            /**
             * @description What anonymous callers get of an external agent. A new agent has off.
             * @enum {string}
             */
            publicCard?: "off" | "redacted" | "full";
            /** @description The agent's address on its gateway. Served cards then show it, and the gateway's security. */
            publicUrl?: string | null;
            /** @description Other tenants that may call the agent through its gateway, if it is external. */
            invokers?: string[];
            /** @description The only paths that the gateway opens to anonymous reads. */
            routes?: {
                path: string;
                /** @enum {string} */
                auth: "optional" | "required";
            }[];
            /** @description An A2A agent card, in the 1.0 shape or an older one. */
            card?: {
                [key: string]: unknown;
            };
            /**
             * Format: uri
             * @description Instead of `card`: an origin, a base path, the agent's endpoint or the card's own address.
             */
            sourceUrl?: string;
            /** @description A request header for a protected card. It is sent only to the source's origin. */
            sourceHeader?: {
                name: string;
                value: string;
            } | null;
        };
        AgentSettings: {
            /**
             * @description Who can find the agent. A new agent is internal.
             * @enum {string}
             */
            a2aVisibility?: "internal" | "tenant" | "external";
            /**
             * @description What anonymous callers get of an external agent. A new agent has off.
             * @enum {string}
             */
            publicCard?: "off" | "redacted" | "full";
            /** @description The agent's address on its gateway. Served cards then show it, and the gateway's security. */
            publicUrl?: string | null;
            /** @description Other tenants that may call the agent through its gateway, if it is external. */
            invokers?: string[];
            /** @description The only paths that the gateway opens to anonymous reads. */
            routes?: {
                path: string;
                /** @enum {string} */
                auth: "optional" | "required";
            }[];
        };
        Rollback: {
            revision: number;
        };
        NewPublisherKey: {
            name: string;
            /** @description A public JWK for ES256, RS256 or EdDSA. */
            jwk?: {
                [key: string]: unknown;
            };
            /**
             * Format: uri
             * @description Instead of `jwk`: the publisher's key set, which is fetched now and on a schedule.
             */
            jwksUrl?: string;
        };
        PreviewRequest: {
            /**
             * @description Who can find the agent. A new agent is internal.
             * @enum {string}
             */
            a2aVisibility?: "internal" | "tenant" | "external";
            /**
             * @description What anonymous callers get of an external agent. A new agent has off.
             * @enum {string}
             */
            publicCard?: "off" | "redacted" | "full";
            /** @description The agent's address on its gateway. Served cards then show it, and the gateway's security. */
            publicUrl?: string | null;
            /** @description Other tenants that may call the agent through its gateway, if it is external. */
            invokers?: string[];
            /** @description The only paths that the gateway opens to anonymous reads. */
            routes?: {
                path: string;
                /** @enum {string} */
                auth: "optional" | "required";
            }[];
            /** @description A draft to show instead of the live card. A new agent needs one. */
            card?: {
                [key: string]: unknown;
            };
        };
        CatalogImport: {
            /**
             * Format: uri
             * @description A site, or the address of its ARD manifest or AI Catalog.
             */
            url: string;
            /**
             * @description Without it a new agent is internal, and one imported earlier stays as it is.
             * @enum {string}
             */
            a2aVisibility?: "internal" | "tenant" | "external";
            /** @enum {string} */
            publicCard?: "off" | "redacted" | "full";
            /** @description Goes before each slug, such as `partner-`. */
            slugPrefix?: string;
            /** @description The nextCursor of an earlier import of this catalog. */
            cursor?: string;
        };
        NewWebhook: {
            /** Format: uri */
            url: string;
            /** @description The default is all of them. */
            events?: ("agent.*" | "approval.*" | "key.*" | "agent.created" | "agent.updated" | "agent.deleted" | "agent.unreachable" | "agent.reachable" | "approval.requested" | "approval.approved" | "approval.rejected" | "approval.withdrawn" | "key.published" | "key.activated" | "key.retired" | "key.revoked")[];
        };
    };
    responses: {
        /** @description A refusal (RFC 9457) */
        Problem: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": {
                    type: string;
                    title: string;
                    status: number;
                    /** @enum {string} */
                    code: "invalid_request" | "invalid_json" | "tenant_required" | "unsupported_version" | "unsupported_grant_type" | "invalid_scope" | "credential_required" | "invalid_token" | "invalid_client" | "invalid_dpop_proof" | "insufficient_scope" | "credential_too_strong" | "not_an_invoker" | "tenant_suspended" | "not_found" | "method_not_allowed" | "request_timeout" | "limit_reached" | "no_source" | "precondition_failed" | "body_too_large" | "range_not_satisfiable" | "expectation_failed" | "invalid_card" | "invalid_key" | "source_unusable" | "too_deep" | "rate_limited" | "headers_too_large" | "internal_error" | "unavailable";
                    detail: string;
                    errors?: {
                        path: string;
                        message: string;
                    }[];
                    requestId: string;
                };
            };
        };
    };
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    listTenants: {
        parameters: {
            query?: {
                /** @description Items a page. The default is 1000. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description Only tenants whose name or id contains this text, in any case. */
                q?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        tenants: {
                            id: string;
                            name: string;
                            /** @enum {string} */
                            status: "active" | "suspended";
                            agentCount: number;
                            maxAgents: number;
                            publicExtensions: string[];
                            requireSignedCards: boolean;
                            requireApproval: boolean;
                            /** Format: date-time */
                            createdAt: string;
                        }[];
                        /** @description Present when more follow. Pass it as `cursor`. */
                        nextCursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createTenant: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTenant"];
            };
        };
        responses: {
            /** @description Success */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        /** @enum {string} */
                        status: "active" | "suspended";
                        agentCount: number;
                        maxAgents: number;
                        publicExtensions: string[];
                        requireSignedCards: boolean;
                        requireApproval: boolean;
                        /** Format: date-time */
                        createdAt: string;
                        /** @description Shown only now. */
                        adminKey: string;
                        /** @description Shown only now. */
                        fleetSecret: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getTenant: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tenantId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        /** @enum {string} */
                        status: "active" | "suspended";
                        agentCount: number;
                        maxAgents: number;
                        publicExtensions: string[];
                        requireSignedCards: boolean;
                        requireApproval: boolean;
                        /** Format: date-time */
                        createdAt: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    deleteTenant: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tenantId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    editTenant: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tenantId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TenantEdits"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        /** @enum {string} */
                        status: "active" | "suspended";
                        agentCount: number;
                        maxAgents: number;
                        publicExtensions: string[];
                        requireSignedCards: boolean;
                        requireApproval: boolean;
                        /** Format: date-time */
                        createdAt: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    issueAdminKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tenantId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        /** @description Shown only now. */
                        adminKey: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getOwnTenant: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        /** @enum {string} */
                        status: "active" | "suspended";
                        agentCount: number;
                        maxAgents: number;
                        publicExtensions: string[];
                        requireSignedCards: boolean;
                        requireApproval: boolean;
                        /** Format: date-time */
                        createdAt: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    editOwnTenant: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TenantSettings"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        /** @enum {string} */
                        status: "active" | "suspended";
                        agentCount: number;
                        maxAgents: number;
                        publicExtensions: string[];
                        requireSignedCards: boolean;
                        requireApproval: boolean;
                        /** Format: date-time */
                        createdAt: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listApiKeys: {
        parameters: {
            query?: {
                /** @description Items a page. The default is 1000. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        apiKeys: {
                            id: string;
                            name: string;
                            scopes: ("agents:list" | "agents:invoke" | "agents:write" | "tenant:admin")[];
                            /** Format: date-time */
                            createdAt: string;
                            expiresAt: string | null;
                        }[];
                        /** @description Present when more follow. Pass it as `cursor`. */
                        nextCursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createApiKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewApiKey"];
            };
        };
        responses: {
            /** @description Success */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        scopes: ("agents:list" | "agents:invoke" | "agents:write" | "tenant:admin")[];
                        /** Format: date-time */
                        createdAt: string;
                        expiresAt: string | null;
                        /** @description Shown only now. */
                        key: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getApiKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        scopes: ("agents:list" | "agents:invoke" | "agents:write" | "tenant:admin")[];
                        /** Format: date-time */
                        createdAt: string;
                        expiresAt: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    deleteApiKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    listClients: {
        parameters: {
            query?: {
                /** @description Items a page. The default is 1000. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        clients: {
                            clientId: string;
                            name: string;
                            scopes: ("agents:list" | "agents:invoke" | "agents:write" | "tenant:admin")[];
                            /** Format: date-time */
                            createdAt: string;
                        }[];
                        /** @description Present when more follow. Pass it as `cursor`. */
                        nextCursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createClient: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewClient"];
            };
        };
        responses: {
            /** @description Success */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        clientId: string;
                        name: string;
                        scopes: ("agents:list" | "agents:invoke" | "agents:write" | "tenant:admin")[];
                        /** Format: date-time */
                        createdAt: string;
                        /** @description Shown only now. */
                        clientSecret: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getClient: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        clientId: string;
                        name: string;
                        scopes: ("agents:list" | "agents:invoke" | "agents:write" | "tenant:admin")[];
                        /** Format: date-time */
                        createdAt: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    deleteClient: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    listKeys: {
        parameters: {
            query?: {
                /** @description Items a page. The default is 1000. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        keys: {
                            id: string;
                            /** @enum {string} */
                            state: "pending" | "active" | "retiring" | "retired" | "revoked";
                            /** @description The JWK's `x`. */
                            publicKey: string;
                            /** Format: date-time */
                            createdAt: string;
                            activatedAt: string | null;
                            replacedAt: string | null;
                            withdrawnAt: string | null;
                            /** @description When a pending key starts to sign, or a retiring one leaves the key set. */
                            dueAt: string | null;
                        }[];
                        /** @description Present when more follow. Pass it as `cursor`. */
                        nextCursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        /** @enum {string} */
                        state: "pending" | "active" | "retiring" | "retired" | "revoked";
                        /** @description The JWK's `x`. */
                        publicKey: string;
                        /** Format: date-time */
                        createdAt: string;
                        activatedAt: string | null;
                        replacedAt: string | null;
                        withdrawnAt: string | null;
                        /** @description When a pending key starts to sign, or a retiring one leaves the key set. */
                        dueAt: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    rotateKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rotation"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        /** @enum {string} */
                        state: "pending" | "active" | "retiring" | "retired" | "revoked";
                        /** @description The JWK's `x`. */
                        publicKey: string;
                        /** Format: date-time */
                        createdAt: string;
                        activatedAt: string | null;
                        replacedAt: string | null;
                        withdrawnAt: string | null;
                        /** @description When a pending key starts to sign, or a retiring one leaves the key set. */
                        dueAt: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    revokeKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        /** @enum {string} */
                        state: "pending" | "active" | "retiring" | "retired" | "revoked";
                        /** @description The JWK's `x`. */
                        publicKey: string;
                        /** Format: date-time */
                        createdAt: string;
                        activatedAt: string | null;
                        replacedAt: string | null;
                        withdrawnAt: string | null;
                        /** @description When a pending key starts to sign, or a retiring one leaves the key set. */
                        dueAt: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    rotateFleetSecret: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rotation"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Shown only now. */
                        fleetSecret: string;
                        overlapEndsAt: string | null;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listOwnAgents: {
        parameters: {
            query?: {
                /** @description Items a page. The default is 1000. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description Only agents whose slug, name or description contains this text, in any case. */
                q?: string;
                a2aVisibility?: "internal" | "tenant" | "external";
                /** @description Only imported agents whose source last gave a usable card, or did not. */
                reachable?: "true" | "false";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        agents: {
                            id: string;
                            slug: string;
                            name: string;
                            revision: number;
                            /** @enum {string} */
                            a2aVisibility: "internal" | "tenant" | "external";
                            /** @enum {string} */
                            publicCard: "off" | "redacted" | "full";
                            /** @description Only for an imported agent. */
                            reachable?: boolean;
                            /** Format: date-time */
                            createdAt: string;
                            /** Format: date-time */
                            updatedAt: string;
                        }[];
                        /** @description Present when more follow. Pass it as `cursor`. */
                        nextCursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getOwnAgent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        slug: string;
                        name: string;
                        revision: number;
                        /** @enum {string} */
                        a2aVisibility: "internal" | "tenant" | "external";
                        /** @enum {string} */
                        publicCard: "off" | "redacted" | "full";
                        /** @description Only for an imported agent. */
                        reachable?: boolean;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        updatedAt: string;
                        publicUrl: string | null;
                        invokers: string[];
                        routes: {
                            path: string;
                            /** @enum {string} */
                            auth: "optional" | "required";
                        }[];
                        adjustments: {
                            path: string;
                            message: string;
                        }[];
                        publisherSignature: {
                            /** @enum {string} */
                            status: "verified" | "unsigned" | "invalid";
                            keyId?: string;
                            form?: string;
                            reason?: string;
                        };
                        /** @description The card in its normal form, A2A 1.0, unsigned. */
                        card: {
                            [key: string]: unknown;
                        };
                        source?: {
                            url: string;
                            /** @description Where the card was found. */
                            cardUrl: string;
                            headerName: string | null;
                            /** Format: date-time */
                            checkedAt: string;
                            /** Format: date-time */
                            nextCheckAt: string;
                            error: string | null;
                        };
                        /** @description Changes to this agent that wait for an admin. */
                        approvals: {
                            id: string;
                            reasons: string[];
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    putAgent: {
        parameters: {
            query?: {
                /** @description Show the result and what would change, and store nothing. */
                dryRun?: "true" | "false";
            };
            header?: {
                /** @description Go on only if the agent still has this ETag. */
                "If-Match"?: string;
            };
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Publication"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        slug: string;
                        name: string;
                        revision: number;
                        /** @enum {string} */
                        a2aVisibility: "internal" | "tenant" | "external";
                        /** @enum {string} */
                        publicCard: "off" | "redacted" | "full";
                        /** @description Only for an imported agent. */
                        reachable?: boolean;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        updatedAt: string;
                        publicUrl: string | null;
                        invokers: string[];
                        routes: {
                            path: string;
                            /** @enum {string} */
                            auth: "optional" | "required";
                        }[];
                        adjustments: {
                            path: string;
                            message: string;
                        }[];
                        publisherSignature: {
                            /** @enum {string} */
                            status: "verified" | "unsigned" | "invalid";
                            keyId?: string;
                            form?: string;
                            reason?: string;
                        };
                        /** @description With 202: the rest is the agent as it would be once approved. */
                        approval?: {
                            id: string;
                            reasons: string[];
                        };
                        /** @constant */
                        dryRun?: true;
                        /** @description In a dry run, why the change would wait for an admin. Empty if it would not. */
                        approvalReasons?: string[];
                        /** @description The card in its normal form, A2A 1.0, unsigned. */
                        card?: {
                            [key: string]: unknown;
                        };
                        /** @description In a dry run, the difference from the live card. */
                        changes?: {
                            path: string;
                            /** @enum {string} */
                            kind: "added" | "removed" | "changed";
                            before?: unknown;
                            after?: unknown;
                            breaking: boolean;
                        }[];
                    };
                };
            };
            /** @description Success */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        slug: string;
                        name: string;
                        revision: number;
                        /** @enum {string} */
                        a2aVisibility: "internal" | "tenant" | "external";
                        /** @enum {string} */
                        publicCard: "off" | "redacted" | "full";
                        /** @description Only for an imported agent. */
                        reachable?: boolean;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        updatedAt: string;
                        publicUrl: string | null;
                        invokers: string[];
                        routes: {
                            path: string;
                            /** @enum {string} */
                            auth: "optional" | "required";
                        }[];
                        adjustments: {
                            path: string;
                            message: string;
                        }[];
                        publisherSignature: {
                            /** @enum {string} */
                            status: "verified" | "unsigned" | "invalid";
                            keyId?: string;
                            form?: string;
                            reason?: string;
                        };
                        /** @description With 202: the rest is the agent as it would be once approved. */
                        approval?: {
                            id: string;
                            reasons: string[];
                        };
                        /** @constant */
                        dryRun?: true;
                        /** @description In a dry run, why the change would wait for an admin. Empty if it would not. */
                        approvalReasons?: string[];
                        /** @description The card in its normal form, A2A 1.0, unsigned. */
                        card?: {
                            [key: string]: unknown;
                        };
                        /** @description In a dry run, the difference from the live card. */
                        changes?: {
                            path: string;
                            /** @enum {string} */
                            kind: "added" | "removed" | "changed";
                            before?: unknown;
                            after?: unknown;
                            breaking: boolean;
                        }[];
                    };
                };
            };
            /** @description Success */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        slug: string;
                        name: string;
                        revision: number;
                        /** @enum {string} */
                        a2aVisibility: "internal" | "tenant" | "external";
                        /** @enum {string} */
                        publicCard: "off" | "redacted" | "full";
                        /** @description Only for an imported agent. */
                        reachable?: boolean;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        updatedAt: string;
                        publicUrl: string | null;
                        invokers: string[];
                        routes: {
                            path: string;
                            /** @enum {string} */
                            auth: "optional" | "required";
                        }[];
                        adjustments: {
                            path: string;
                            message: string;
                        }[];
                        publisherSignature: {
                            /** @enum {string} */
                            status: "verified" | "unsigned" | "invalid";
                            keyId?: string;
                            form?: string;
                            reason?: string;
                        };
                        /** @description With 202: the rest is the agent as it would be once approved. */
                        approval?: {
                            id: string;
                            reasons: string[];
                        };
                        /** @constant */
                        dryRun?: true;
                        /** @description In a dry run, why the change would wait for an admin. Empty if it would not. */
                        approvalReasons?: string[];
                        /** @description The card in its normal form, A2A 1.0, unsigned. */
                        card?: {
                            [key: string]: unknown;
                        };
                        /** @description In a dry run, the difference from the live card. */
                        changes?: {
                            path: string;
                            /** @enum {string} */
                            kind: "added" | "removed" | "changed";
                            before?: unknown;
                            after?: unknown;
                            breaking: boolean;
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    deleteAgent: {
        parameters: {
            query?: never;
            header?: {
                /** @description Go on only if the agent still has this ETag. */
                "If-Match"?: string;
            };
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    editAgent: {
        parameters: {
            query?: never;
            header?: {
                /** @description Go on only if the agent still has this ETag. */
                "If-Match"?: string;
            };
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AgentSettings"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        slug: string;
                        name: string;
                        revision: number;
                        /** @enum {string} */
                        a2aVisibility: "internal" | "tenant" | "external";
                        /** @enum {string} */
                        publicCard: "off" | "redacted" | "full";
                        /** @description Only for an imported agent. */
                        reachable?: boolean;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        updatedAt: string;
                        publicUrl: string | null;
                        invokers: string[];
                        routes: {
                            path: string;
                            /** @enum {string} */
                            auth: "optional" | "required";
                        }[];
                        adjustments: {
                            path: string;
                            message: string;
                        }[];
                        publisherSignature: {
                            /** @enum {string} */
                            status: "verified" | "unsigned" | "invalid";
                            keyId?: string;
                            form?: string;
                            reason?: string;
                        };
                        /** @description With 202: the rest is the agent as it would be once approved. */
                        approval?: {
                            id: string;
                            reasons: string[];
                        };
                        /** @constant */
                        dryRun?: true;
                        /** @description In a dry run, why the change would wait for an admin. Empty if it would not. */
                        approvalReasons?: string[];
                        /** @description The card in its normal form, A2A 1.0, unsigned. */
                        card?: {
                            [key: string]: unknown;
                        };
                        /** @description In a dry run, the difference from the live card. */
                        changes?: {
                            path: string;
                            /** @enum {string} */
                            kind: "added" | "removed" | "changed";
                            before?: unknown;
                            after?: unknown;
                            breaking: boolean;
                        }[];
                    };
                };
            };
            /** @description Success */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        slug: string;
                        name: string;
                        revision: number;
                        /** @enum {string} */
                        a2aVisibility: "internal" | "tenant" | "external";
                        /** @enum {string} */
                        publicCard: "off" | "redacted" | "full";
                        /** @description Only for an imported agent. */
                        reachable?: boolean;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        updatedAt: string;
                        publicUrl: string | null;
                        invokers: string[];
                        routes: {
                            path: string;
                            /** @enum {string} */
                            auth: "optional" | "required";
                        }[];
                        adjustments: {
                            path: string;
                            message: string;
                        }[];
                        publisherSignature: {
                            /** @enum {string} */
                            status: "verified" | "unsigned" | "invalid";
                            keyId?: string;
                            form?: string;
                            reason?: string;
                        };
                        /** @description With 202: the rest is the agent as it would be once approved. */
                        approval?: {
                            id: string;
                            reasons: string[];
                        };
                        /** @constant */
                        dryRun?: true;
                        /** @description In a dry run, why the change would wait for an admin. Empty if it would not. */
                        approvalReasons?: string[];
                        /** @description The card in its normal form, A2A 1.0, unsigned. */
                        card?: {
                            [key: string]: unknown;
                        };
                        /** @description In a dry run, the difference from the live card. */
                        changes?: {
                            path: string;
                            /** @enum {string} */
                            kind: "added" | "removed" | "changed";
                            before?: unknown;
                            after?: unknown;
                            breaking: boolean;
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    rollBackAgent: {
        parameters: {
            query?: never;
            header?: {
                /** @description Go on only if the agent still has this ETag. */
                "If-Match"?: string;
            };
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rollback"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        slug: string;
                        name: string;
                        revision: number;
                        /** @enum {string} */
                        a2aVisibility: "internal" | "tenant" | "external";
                        /** @enum {string} */
                        publicCard: "off" | "redacted" | "full";
                        /** @description Only for an imported agent. */
                        reachable?: boolean;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        updatedAt: string;
                        publicUrl: string | null;
                        invokers: string[];
                        routes: {
                            path: string;
                            /** @enum {string} */
                            auth: "optional" | "required";
                        }[];
                        adjustments: {
                            path: string;
                            message: string;
                        }[];
                        publisherSignature: {
                            /** @enum {string} */
                            status: "verified" | "unsigned" | "invalid";
                            keyId?: string;
                            form?: string;
                            reason?: string;
                        };
                        /** @description With 202: the rest is the agent as it would be once approved. */
                        approval?: {
                            id: string;
                            reasons: string[];
                        };
                        /** @constant */
                        dryRun?: true;
                        /** @description In a dry run, why the change would wait for an admin. Empty if it would not. */
                        approvalReasons?: string[];
                        /** @description The card in its normal form, A2A 1.0, unsigned. */
                        card?: {
                            [key: string]: unknown;
                        };
                        /** @description In a dry run, the difference from the live card. */
                        changes?: {
                            path: string;
                            /** @enum {string} */
                            kind: "added" | "removed" | "changed";
                            before?: unknown;
                            after?: unknown;
                            breaking: boolean;
                        }[];
                    };
                };
            };
            /** @description Success */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        slug: string;
                        name: string;
                        revision: number;
                        /** @enum {string} */
                        a2aVisibility: "internal" | "tenant" | "external";
                        /** @enum {string} */
                        publicCard: "off" | "redacted" | "full";
                        /** @description Only for an imported agent. */
                        reachable?: boolean;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        updatedAt: string;
                        publicUrl: string | null;
                        invokers: string[];
                        routes: {
                            path: string;
                            /** @enum {string} */
                            auth: "optional" | "required";
                        }[];
                        adjustments: {
                            path: string;
                            message: string;
                        }[];
                        publisherSignature: {
                            /** @enum {string} */
                            status: "verified" | "unsigned" | "invalid";
                            keyId?: string;
                            form?: string;
                            reason?: string;
                        };
                        /** @description With 202: the rest is the agent as it would be once approved. */
                        approval?: {
                            id: string;
                            reasons: string[];
                        };
                        /** @constant */
                        dryRun?: true;
                        /** @description In a dry run, why the change would wait for an admin. Empty if it would not. */
                        approvalReasons?: string[];
                        /** @description The card in its normal form, A2A 1.0, unsigned. */
                        card?: {
                            [key: string]: unknown;
                        };
                        /** @description In a dry run, the difference from the live card. */
                        changes?: {
                            path: string;
                            /** @enum {string} */
                            kind: "added" | "removed" | "changed";
                            before?: unknown;
                            after?: unknown;
                            breaking: boolean;
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    refreshAgent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        slug: string;
                        name: string;
                        revision: number;
                        /** @enum {string} */
                        a2aVisibility: "internal" | "tenant" | "external";
                        /** @enum {string} */
                        publicCard: "off" | "redacted" | "full";
                        /** @description Only for an imported agent. */
                        reachable?: boolean;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        updatedAt: string;
                        publicUrl: string | null;
                        invokers: string[];
                        routes: {
                            path: string;
                            /** @enum {string} */
                            auth: "optional" | "required";
                        }[];
                        adjustments: {
                            path: string;
                            message: string;
                        }[];
                        publisherSignature: {
                            /** @enum {string} */
                            status: "verified" | "unsigned" | "invalid";
                            keyId?: string;
                            form?: string;
                            reason?: string;
                        };
                        /** @description The card in its normal form, A2A 1.0, unsigned. */
                        card: {
                            [key: string]: unknown;
                        };
                        source?: {
                            url: string;
                            /** @description Where the card was found. */
                            cardUrl: string;
                            headerName: string | null;
                            /** Format: date-time */
                            checkedAt: string;
                            /** Format: date-time */
                            nextCheckAt: string;
                            error: string | null;
                        };
                        /** @description Changes to this agent that wait for an admin. */
                        approvals: {
                            id: string;
                            reasons: string[];
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    diffRevisions: {
        parameters: {
            query?: {
                /** @description The default is the revision before `to`. */
                from?: number;
                /** @description The default is the live revision. */
                to?: number;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        from: number;
                        to: number;
                        breaking: boolean;
                        changes: {
                            path: string;
                            /** @enum {string} */
                            kind: "added" | "removed" | "changed";
                            before?: unknown;
                            after?: unknown;
                            breaking: boolean;
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getSource: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listRevisions: {
        parameters: {
            query?: {
                /** @description Items a page. The default is 1000. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: number;
            };
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        revisions: {
                            revision: number;
                            digest: string;
                            publisherSignature: {
                                /** @enum {string} */
                                status: "verified" | "unsigned" | "invalid";
                                keyId?: string;
                                form?: string;
                                reason?: string;
                            };
                            actor: string;
                            /** Format: date-time */
                            createdAt: string;
                        }[];
                        /** @description Present when more follow. Pass it as `cursor`. */
                        nextCursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getRevision: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
                revision: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        revision: number;
                        digest: string;
                        publisherSignature: {
                            /** @enum {string} */
                            status: "verified" | "unsigned" | "invalid";
                            keyId?: string;
                            form?: string;
                            reason?: string;
                        };
                        actor: string;
                        /** Format: date-time */
                        createdAt: string;
                        adjustments: {
                            path: string;
                            message: string;
                        }[];
                        /** @description The card in its normal form, A2A 1.0, unsigned. */
                        card: {
                            [key: string]: unknown;
                        };
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listApprovals: {
        parameters: {
            query?: {
                /** @description Items a page. The default is 1000. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        approvals: {
                            id: string;
                            slug: string;
                            reasons: string[];
                            actor: string;
                            /** Format: date-time */
                            createdAt: string;
                        }[];
                        /** @description Present when more follow. Pass it as `cursor`. */
                        nextCursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getApproval: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        slug: string;
                        reasons: string[];
                        actor: string;
                        /** Format: date-time */
                        createdAt: string;
                        /** @description The card in its normal form, A2A 1.0, unsigned. */
                        card?: {
                            [key: string]: unknown;
                        };
                        changes?: {
                            path: string;
                            /** @enum {string} */
                            kind: "added" | "removed" | "changed";
                            before?: unknown;
                            after?: unknown;
                            breaking: boolean;
                        }[];
                        /** @description What the card could do to callers who trust the live one. */
                        risks: string[];
                        /** @description The settings that would be set. */
                        settings?: {
                            [key: string]: unknown;
                        };
                        sourceUrl?: string | null;
                        deletesAgent: boolean;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    approveChange: {
        parameters: {
            query?: never;
            header?: {
                /** @description Go on only if the agent still has this ETag. */
                "If-Match"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        slug: string;
                        name: string;
                        revision: number;
                        /** @enum {string} */
                        a2aVisibility: "internal" | "tenant" | "external";
                        /** @enum {string} */
                        publicCard: "off" | "redacted" | "full";
                        /** @description Only for an imported agent. */
                        reachable?: boolean;
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        updatedAt: string;
                        publicUrl: string | null;
                        invokers: string[];
                        routes: {
                            path: string;
                            /** @enum {string} */
                            auth: "optional" | "required";
                        }[];
                        adjustments: {
                            path: string;
                            message: string;
                        }[];
                        publisherSignature: {
                            /** @enum {string} */
                            status: "verified" | "unsigned" | "invalid";
                            keyId?: string;
                            form?: string;
                            reason?: string;
                        };
                        /** @description With 202: the rest is the agent as it would be once approved. */
                        approval?: {
                            id: string;
                            reasons: string[];
                        };
                        /** @constant */
                        dryRun?: true;
                        /** @description In a dry run, why the change would wait for an admin. Empty if it would not. */
                        approvalReasons?: string[];
                        /** @description The card in its normal form, A2A 1.0, unsigned. */
                        card?: {
                            [key: string]: unknown;
                        };
                        /** @description In a dry run, the difference from the live card. */
                        changes?: {
                            path: string;
                            /** @enum {string} */
                            kind: "added" | "removed" | "changed";
                            before?: unknown;
                            after?: unknown;
                            breaking: boolean;
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    rejectChange: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    listPublisherKeys: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        publisherKeys: {
                            id: string;
                            name: string;
                            /** @description A public JWK */
                            jwk?: {
                                [key: string]: unknown;
                            };
                            jwksUrl?: string;
                            keys?: {
                                [key: string]: unknown;
                            }[];
                            checkedAt?: string | null;
                            error?: string | null;
                            /** Format: date-time */
                            createdAt: string;
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    pinPublisherKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPublisherKey"];
            };
        };
        responses: {
            /** @description Success */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        /** @description A public JWK */
                        jwk?: {
                            [key: string]: unknown;
                        };
                        jwksUrl?: string;
                        keys?: {
                            [key: string]: unknown;
                        }[];
                        checkedAt?: string | null;
                        error?: string | null;
                        /** Format: date-time */
                        createdAt: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getPublisherKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        /** @description A public JWK */
                        jwk?: {
                            [key: string]: unknown;
                        };
                        jwksUrl?: string;
                        keys?: {
                            [key: string]: unknown;
                        }[];
                        checkedAt?: string | null;
                        error?: string | null;
                        /** Format: date-time */
                        createdAt: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    deletePublisherKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    refreshPublisherKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        name: string;
                        /** @description A public JWK */
                        jwk?: {
                            [key: string]: unknown;
                        };
                        jwksUrl?: string;
                        keys?: {
                            [key: string]: unknown;
                        }[];
                        checkedAt?: string | null;
                        error?: string | null;
                        /** Format: date-time */
                        createdAt: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listChanges: {
        parameters: {
            query?: {
                /** @description Items a page. The default is 1000. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: {
                /** @description Whose agents to read. The default is the caller's tenant. */
                "X-Tenant-Id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        changes: {
                            /** @enum {string} */
                            type: "changed" | "removed";
                            id: string;
                            slug: string;
                            revision?: number;
                            cardUrl?: string;
                        }[];
                        /** @description Keep it, and pass it as `cursor` next time. */
                        nextCursor: string;
                        hasMore: boolean;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    previewAgent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PreviewRequest"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        tenant: {
                            /** @enum {string} */
                            disclosure: "extended" | "partner" | "full" | "redacted" | "summary" | "hidden";
                            /** @description Its entry in lists, or for anonymous callers in the fleet card. */
                            summary?: {
                                id: string;
                                slug: string;
                                name: string;
                                description: string;
                                skills: string[];
                                /** @enum {string} */
                                a2aVisibility: "internal" | "tenant" | "external";
                                inputModes: string[];
                                outputModes: string[];
                                tenantId: string;
                                cardUrl: string;
                                /** @description With `q`: from 0 to 1, which the best match has. */
                                score?: number;
                                /** @description For an imported agent: whether its source last gave a card. */
                                reachable?: boolean;
                            };
                            /** @description The card in the 1.0 form without its signature, if this audience gets one. */
                            card?: {
                                [key: string]: unknown;
                            };
                        };
                        partner: {
                            /** @enum {string} */
                            disclosure: "extended" | "partner" | "full" | "redacted" | "summary" | "hidden";
                            /** @description Its entry in lists, or for anonymous callers in the fleet card. */
                            summary?: {
                                id: string;
                                slug: string;
                                name: string;
                                description: string;
                                skills: string[];
                                /** @enum {string} */
                                a2aVisibility: "internal" | "tenant" | "external";
                                inputModes: string[];
                                outputModes: string[];
                                tenantId: string;
                                cardUrl: string;
                                /** @description With `q`: from 0 to 1, which the best match has. */
                                score?: number;
                                /** @description For an imported agent: whether its source last gave a card. */
                                reachable?: boolean;
                            };
                            /** @description The card in the 1.0 form without its signature, if this audience gets one. */
                            card?: {
                                [key: string]: unknown;
                            };
                        };
                        anonymous: {
                            /** @enum {string} */
                            disclosure: "extended" | "partner" | "full" | "redacted" | "summary" | "hidden";
                            /** @description Its entry in lists, or for anonymous callers in the fleet card. */
                            summary?: {
                                id: string;
                                slug: string;
                                name: string;
                                description: string;
                                skills: string[];
                                /** @enum {string} */
                                a2aVisibility: "internal" | "tenant" | "external";
                                inputModes: string[];
                                outputModes: string[];
                                tenantId: string;
                                cardUrl: string;
                                /** @description With `q`: from 0 to 1, which the best match has. */
                                score?: number;
                                /** @description For an imported agent: whether its source last gave a card. */
                                reachable?: boolean;
                            };
                            /** @description The card in the 1.0 form without its signature, if this audience gets one. */
                            card?: {
                                [key: string]: unknown;
                            };
                        };
                        /** @description Without it, anonymous callers get no card whatever the settings. */
                        keylessEnabled: boolean;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    importCatalog: {
        parameters: {
            query?: {
                /** @description Show the result and what would change, and store nothing. */
                dryRun?: "true" | "false";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CatalogImport"];
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description Where the catalog was found. */
                        catalogUrl: string;
                        /** @constant */
                        dryRun?: true;
                        /** @description The entries of the whole catalog. */
                        total: number;
                        results: {
                            identifier?: string;
                            /** @enum {string} */
                            status: "created" | "updated" | "unchanged" | "conflict" | "skipped" | "failed";
                            slug?: string;
                            sourceUrl?: string;
                            reason?: string;
                        }[];
                        /** @description Present when more follow. Pass it as `cursor`. */
                        nextCursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listWebhooks: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        webhooks: {
                            id: string;
                            url: string;
                            events: string[];
                            /** Format: date-time */
                            createdAt: string;
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    createWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewWebhook"];
            };
        };
        responses: {
            /** @description Success */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        url: string;
                        events: string[];
                        /** Format: date-time */
                        createdAt: string;
                        /** @description Shown only now. */
                        secret: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        url: string;
                        events: string[];
                        /** Format: date-time */
                        createdAt: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    deleteWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    pingWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        /** @description Sent as webhook-id, and the same on every attempt. */
                        eventId: string;
                        type: string;
                        /** @enum {string} */
                        status: "pending" | "delivered" | "failed";
                        attempts: number;
                        lastStatus: number | null;
                        lastError: string | null;
                        lastAttemptAt: string | null;
                        nextAttemptAt: string | null;
                        /** Format: date-time */
                        createdAt: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listDeliveries: {
        parameters: {
            query?: {
                /** @description Items a page. The default is 1000. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                status?: "pending" | "delivered" | "failed";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        deliveries: {
                            id: string;
                            /** @description Sent as webhook-id, and the same on every attempt. */
                            eventId: string;
                            type: string;
                            /** @enum {string} */
                            status: "pending" | "delivered" | "failed";
                            attempts: number;
                            lastStatus: number | null;
                            lastError: string | null;
                            lastAttemptAt: string | null;
                            nextAttemptAt: string | null;
                            /** Format: date-time */
                            createdAt: string;
                        }[];
                        /** @description Present when more follow. Pass it as `cursor`. */
                        nextCursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    redeliver: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                deliveryId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        /** @description Sent as webhook-id, and the same on every attempt. */
                        eventId: string;
                        type: string;
                        /** @enum {string} */
                        status: "pending" | "delivered" | "failed";
                        attempts: number;
                        lastStatus: number | null;
                        lastError: string | null;
                        lastAttemptAt: string | null;
                        nextAttemptAt: string | null;
                        /** Format: date-time */
                        createdAt: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listEvents: {
        parameters: {
            query?: {
                /** @description Items a page. The default is 1000. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: number;
                type?: "tenant.created" | "tenant.updated" | "agent.created" | "agent.updated" | "agent.deleted" | "agent.unreachable" | "agent.reachable" | "approval.requested" | "approval.approved" | "approval.rejected" | "approval.withdrawn" | "api_key.created" | "api_key.deleted" | "client.created" | "client.deleted" | "key.published" | "key.activated" | "key.retired" | "key.revoked" | "fleet_secret.created" | "fleet_secret.expired" | "publisher_key.created" | "publisher_key.updated" | "publisher_key.deleted" | "webhook.created" | "webhook.deleted";
                /** @description The id of what was changed. */
                subject?: string;
                /** @description A credential's id, `operator` or `schedule`. */
                actor?: string;
                /** @description Only events at or after this time. */
                since?: string;
                /** @description Only events before this time. */
                until?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        events: {
                            id: string;
                            type: string;
                            subject: string;
                            /** Format: date-time */
                            at: string;
                            sequence: number;
                            actor: string;
                            details: unknown;
                        }[];
                        /** @description Present when more follow. Pass it as `cursor`. */
                        nextCursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getEvent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        id: string;
                        type: string;
                        subject: string;
                        /** Format: date-time */
                        at: string;
                        sequence: number;
                        actor: string;
                        details: unknown;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    listOperatorEvents: {
        parameters: {
            query?: {
                /** @description Items a page. The default is 1000. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        events: {
                            id: string;
                            type: string;
                            subject: string;
                            /** Format: date-time */
                            at: string;
                        }[];
                        /** @description Present when more follow. Pass it as `cursor`. */
                        nextCursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getLiveness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @constant */
                        status: "ok";
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getReadiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @constant */
                        status: "ok";
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getMetrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    resealSecrets: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description How many secrets were encrypted again. */
                        resealed: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getConsole: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/html": string;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getConsoleIndex: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/html": string;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getConsoleScript: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/javascript": string;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getConsoleStyles: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/css": string;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getConsoleIcon: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/svg+xml": string;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getServerMetadata: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getResourceMetadata: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getTokenKeys: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        keys: {
                            [key: string]: unknown;
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getFleetCard: {
        parameters: {
            query?: never;
            header?: {
                /** @description 1.0 for the pure 1.0 form. By default the older fields are added. */
                "A2A-Version"?: string;
            };
            path: {
                tenantId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getFleetCardByHeader: {
        parameters: {
            query?: never;
            header: {
                /** @description The tenant. */
                "X-Tenant-Id": string;
                /** @description 1.0 for the pure 1.0 form. By default the older fields are added. */
                "A2A-Version"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getFleetCardAtA2aPath: {
        parameters: {
            query?: never;
            header: {
                /** @description The tenant. */
                "X-Tenant-Id": string;
                /** @description 1.0 for the pure 1.0 form. By default the older fields are added. */
                "A2A-Version"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getKeySet: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tenantId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        keys: {
                            [key: string]: unknown;
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getKeySetByHeader: {
        parameters: {
            query?: never;
            header: {
                /** @description The tenant. */
                "X-Tenant-Id": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        keys: {
                            [key: string]: unknown;
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    issueToken: {
        parameters: {
            query?: never;
            header: {
                DPoP: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/x-www-form-urlencoded": {
                    /** @constant */
                    grant_type: "client_credentials";
                    /** @description Some of the client's scopes. The default is all of them. */
                    scope?: string;
                    client_id?: string;
                    client_secret?: string;
                };
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        access_token: string;
                        /** @constant */
                        token_type: "DPoP";
                        expires_in: number;
                        scope: string;
                    };
                };
            };
            /** @description An OAuth error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        error: string;
                        error_description: string;
                        requestId: string;
                    };
                };
            };
        };
    };
    ardSearch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tenantId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    query: {
                        "@context"?: unknown;
                        filter?: {
                            [key: string]: (string | number | boolean) | (string | number | boolean)[];
                        };
                        text: string;
                    };
                    federation?: "auto" | "referrals" | "none";
                    /** @description 10 by default. More than 100 counts as 100. */
                    pageSize?: number;
                    pageToken?: string;
                };
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: {
                            identifier: string;
                            displayName: string;
                            type: string;
                            url: string;
                            description: string;
                            tags?: string[];
                            capabilities?: string[];
                            representativeQueries?: string[];
                            version?: string;
                            updatedAt?: string;
                            metadata?: {
                                slug: string;
                                createdAt?: string;
                            };
                            score: number;
                            source: string;
                        }[];
                        referrals?: {
                            identifier: string;
                            displayName: string;
                            type: string;
                            url: string;
                            description: string;
                            tags?: string[];
                            capabilities?: string[];
                            representativeQueries?: string[];
                            version?: string;
                            updatedAt?: string;
                            metadata?: {
                                slug: string;
                                createdAt?: string;
                            };
                        }[];
                        pageToken?: string;
                    };
                };
            };
            /** @description A refusal, in ARD's format */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        errorCode: string;
                        message: string;
                        /** @enum {string} */
                        code: "invalid_request" | "invalid_json" | "tenant_required" | "unsupported_version" | "unsupported_grant_type" | "invalid_scope" | "credential_required" | "invalid_token" | "invalid_client" | "invalid_dpop_proof" | "insufficient_scope" | "credential_too_strong" | "not_an_invoker" | "tenant_suspended" | "not_found" | "method_not_allowed" | "request_timeout" | "limit_reached" | "no_source" | "precondition_failed" | "body_too_large" | "range_not_satisfiable" | "expectation_failed" | "invalid_card" | "invalid_key" | "source_unusable" | "too_deep" | "rate_limited" | "headers_too_large" | "internal_error" | "unavailable";
                    };
                };
            };
        };
    };
    ardExplore: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tenantId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    query?: {
                        "@context"?: unknown;
                        filter?: {
                            [key: string]: (string | number | boolean) | (string | number | boolean)[];
                        };
                        text?: string;
                    };
                    resultType: {
                        facets: {
                            field: string;
                            limit?: number;
                            minCount?: number;
                        }[];
                    };
                };
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @constant */
                        resultType: "facets";
                        facets: {
                            [key: string]: {
                                buckets: {
                                    value: string;
                                    count: number;
                                }[];
                                otherCount: number;
                            };
                        };
                    };
                };
            };
            /** @description A refusal, in ARD's format */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        errorCode: string;
                        message: string;
                        /** @enum {string} */
                        code: "invalid_request" | "invalid_json" | "tenant_required" | "unsupported_version" | "unsupported_grant_type" | "invalid_scope" | "credential_required" | "invalid_token" | "invalid_client" | "invalid_dpop_proof" | "insufficient_scope" | "credential_too_strong" | "not_an_invoker" | "tenant_suspended" | "not_found" | "method_not_allowed" | "request_timeout" | "limit_reached" | "no_source" | "precondition_failed" | "body_too_large" | "range_not_satisfiable" | "expectation_failed" | "invalid_card" | "invalid_key" | "source_unusable" | "too_deep" | "rate_limited" | "headers_too_large" | "internal_error" | "unavailable";
                    };
                };
            };
        };
    };
    ardList: {
        parameters: {
            query?: {
                /** @description Such as `displayName = 'invoice' AND updatedAfter > '2030-01-01'`. */
                filter?: string;
                /** @description Such as `updatedAt DESC, displayName`. The default is `identifier`. */
                orderBy?: string;
                /** @description 20 by default. More than 100 counts as 100. */
                pageSize?: number;
                pageToken?: string;
            };
            header?: never;
            path: {
                tenantId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: {
                            identifier: string;
                            displayName: string;
                            type: string;
                            url: string;
                            description: string;
                            tags?: string[];
                            capabilities?: string[];
                            representativeQueries?: string[];
                            version?: string;
                            updatedAt?: string;
                            metadata?: {
                                slug: string;
                                createdAt?: string;
                            };
                        }[];
                        total: number;
                        pageToken?: string;
                    };
                };
            };
            /** @description A refusal, in ARD's format */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        errorCode: string;
                        message: string;
                        /** @enum {string} */
                        code: "invalid_request" | "invalid_json" | "tenant_required" | "unsupported_version" | "unsupported_grant_type" | "invalid_scope" | "credential_required" | "invalid_token" | "invalid_client" | "invalid_dpop_proof" | "insufficient_scope" | "credential_too_strong" | "not_an_invoker" | "tenant_suspended" | "not_found" | "method_not_allowed" | "request_timeout" | "limit_reached" | "no_source" | "precondition_failed" | "body_too_large" | "range_not_satisfiable" | "expectation_failed" | "invalid_card" | "invalid_key" | "source_unusable" | "too_deep" | "rate_limited" | "headers_too_large" | "internal_error" | "unavailable";
                    };
                };
            };
        };
    };
    ardRetrieve: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tenantId: string;
                identifier: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        identifier: string;
                        displayName: string;
                        type: string;
                        url: string;
                        description: string;
                        tags?: string[];
                        capabilities?: string[];
                        representativeQueries?: string[];
                        version?: string;
                        updatedAt?: string;
                        metadata?: {
                            slug: string;
                            createdAt?: string;
                        };
                    };
                };
            };
            /** @description A refusal, in ARD's format */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        errorCode: string;
                        message: string;
                        /** @enum {string} */
                        code: "invalid_request" | "invalid_json" | "tenant_required" | "unsupported_version" | "unsupported_grant_type" | "invalid_scope" | "credential_required" | "invalid_token" | "invalid_client" | "invalid_dpop_proof" | "insufficient_scope" | "credential_too_strong" | "not_an_invoker" | "tenant_suspended" | "not_found" | "method_not_allowed" | "request_timeout" | "limit_reached" | "no_source" | "precondition_failed" | "body_too_large" | "range_not_satisfiable" | "expectation_failed" | "invalid_card" | "invalid_key" | "source_unusable" | "too_deep" | "rate_limited" | "headers_too_large" | "internal_error" | "unavailable";
                    };
                };
            };
        };
    };
    listAgents: {
        parameters: {
            query?: {
                /** @description Items a page. The default is 1000. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description A task in plain words. The best matches come first. */
                q?: string;
                /** @description List every tenant's agents. */
                tenants?: "all";
                /** @description Only agents with this skill id. Repeat a filter to require several values. */
                skill?: string | string[];
                /** @description Only agents with a skill that has this tag. */
                tag?: string | string[];
                /** @description Only agents with this default input mode. */
                inputMode?: string | string[];
                /** @description Only agents with this default output mode. */
                outputMode?: string | string[];
                /** @description Only imported agents whose source last gave a usable card, or did not. */
                reachable?: "true" | "false";
            };
            header?: {
                /** @description Whose agents to read. The default is the caller's tenant. */
                "X-Tenant-Id"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        agents: {
                            id: string;
                            slug: string;
                            name: string;
                            description: string;
                            skills: string[];
                            /** @enum {string} */
                            a2aVisibility: "internal" | "tenant" | "external";
                            inputModes: string[];
                            outputModes: string[];
                            tenantId: string;
                            cardUrl: string;
                            /** @description With `q`: from 0 to 1, which the best match has. */
                            score?: number;
                            /** @description For an imported agent: whether its source last gave a card. */
                            reachable?: boolean;
                        }[];
                        /** @description With `q`: how many agents match. */
                        total?: number;
                        /** @description Present when more follow. Pass it as `cursor`. */
                        nextCursor?: string;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getCardEnvelope: {
        parameters: {
            query?: {
                /** @description An earlier revision that was once live for this kind of caller. */
                revision?: number;
            };
            header?: {
                /** @description Whose agents to read. The default is the caller's tenant. */
                "X-Tenant-Id"?: string;
                /** @description 1.0 for the pure 1.0 form. By default the older fields are added. */
                "A2A-Version"?: string;
            };
            path: {
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description A signed A2A agent card */
                        card: {
                            [key: string]: unknown;
                        };
                        /** @description A compact Ed25519 JWT with the claims iss, sub, tenantId, slug, revision, iat and card. */
                        signature: string;
                        /** Format: date-time */
                        signedAt: string;
                        keyId: string;
                        revision: number;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getAgentCard: {
        parameters: {
            query?: {
                /** @description An earlier revision that was once live for this kind of caller. */
                revision?: number;
            };
            header?: {
                /** @description 1.0 for the pure 1.0 form. By default the older fields are added. */
                "A2A-Version"?: string;
            };
            path: {
                tenantId: string;
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    callDirectoryAgent: {
        parameters: {
            query?: never;
            header?: {
                /** @description 1.0 or 0.3, which decides the method names. The default is 0.3. */
                "A2A-Version"?: string;
            };
            path: {
                tenantId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @constant */
                    jsonrpc: "2.0";
                    id?: (string | number) | null;
                    method: string;
                    /** @description The method's parameters */
                    params?: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @constant */
                        jsonrpc: "2.0";
                        id: (string | number) | null;
                        /** @description The method's result */
                        result?: {
                            [key: string]: unknown;
                        };
                        error?: {
                            code: number;
                            message: string;
                            data?: unknown;
                        };
                    };
                };
            };
            /** @description A JSON-RPC error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @constant */
                        jsonrpc: "2.0";
                        id: (string | number) | null;
                        /** @description The method's result */
                        result?: {
                            [key: string]: unknown;
                        };
                        error?: {
                            code: number;
                            message: string;
                            data?: unknown;
                        };
                    };
                };
            };
        };
    };
    callMcp: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tenantId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @constant */
                    jsonrpc: "2.0";
                    id?: (string | number) | null;
                    method: string;
                    /** @description The method's parameters */
                    params?: {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @constant */
                        jsonrpc: "2.0";
                        id: (string | number) | null;
                        /** @description The method's result */
                        result?: {
                            [key: string]: unknown;
                        };
                        error?: {
                            code: number;
                            message: string;
                            data?: unknown;
                        };
                    };
                };
            };
            /** @description A notification was accepted */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A JSON-RPC error */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @constant */
                        jsonrpc: "2.0";
                        id: (string | number) | null;
                        /** @description The method's result */
                        result?: {
                            [key: string]: unknown;
                        };
                        error?: {
                            code: number;
                            message: string;
                            data?: unknown;
                        };
                    };
                };
            };
        };
    };
    getArdManifest: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tenantId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        specVersion: string;
                        host: {
                            displayName: string;
                        };
                        entries: {
                            identifier: string;
                            displayName: string;
                            type: string;
                            url: string;
                            description: string;
                            tags?: string[];
                            capabilities?: string[];
                            representativeQueries?: string[];
                            version?: string;
                            updatedAt?: string;
                            metadata?: {
                                slug: string;
                                createdAt?: string;
                            };
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getAiCatalog: {
        parameters: {
            query?: never;
            header?: {
                /** @description 1.0 for the pure 1.0 form. By default the older fields are added. */
                "A2A-Version"?: string;
            };
            path: {
                tenantId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/ai-catalog+json": {
                        specVersion: string;
                        host: {
                            displayName: string;
                        };
                        entries: {
                            identifier: string;
                            displayName: string;
                            type: string;
                            url: string;
                            description: string;
                            tags?: string[];
                            updatedAt?: string;
                            /** @description Of what `url` gives this caller, if it gives a card. */
                            digest?: string;
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getArdManifestByHeader: {
        parameters: {
            query?: never;
            header: {
                /** @description The tenant. */
                "X-Tenant-Id": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        specVersion: string;
                        host: {
                            displayName: string;
                        };
                        entries: {
                            identifier: string;
                            displayName: string;
                            type: string;
                            url: string;
                            description: string;
                            tags?: string[];
                            capabilities?: string[];
                            representativeQueries?: string[];
                            version?: string;
                            updatedAt?: string;
                            metadata?: {
                                slug: string;
                                createdAt?: string;
                            };
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getAiCatalogByHeader: {
        parameters: {
            query?: never;
            header: {
                /** @description The tenant. */
                "X-Tenant-Id": string;
                /** @description 1.0 for the pure 1.0 form. By default the older fields are added. */
                "A2A-Version"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/ai-catalog+json": {
                        specVersion: string;
                        host: {
                            displayName: string;
                        };
                        entries: {
                            identifier: string;
                            displayName: string;
                            type: string;
                            url: string;
                            description: string;
                            tags?: string[];
                            updatedAt?: string;
                            /** @description Of what `url` gives this caller, if it gives a card. */
                            digest?: string;
                        }[];
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    forwardAuth: {
        parameters: {
            query?: never;
            header: {
                /** @description The original request's method. */
                "X-Forwarded-Method": string;
                /** @description The original request's path and query, as they were sent. */
                "X-Forwarded-Uri": string;
            };
            path: {
                tenantId: string;
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    extAuthz: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tenantId: string;
                slug: string;
                path: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Problem"];
        };
    };
    getGatewayCard: {
        parameters: {
            query?: {
                /** @description An earlier revision that was once live for this kind of caller. */
                revision?: number;
            };
            header?: {
                /** @description The original request's method. */
                "X-Forwarded-Method"?: string;
                /** @description The original request's path and query, as they were sent. */
                "X-Forwarded-Uri"?: string;
                /** @description 1.0 for the pure 1.0 form. By default the older fields are added. */
                "A2A-Version"?: string;
            };
            path: {
                tenantId: string;
                slug: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getOpenApi: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            default: components["responses"]["Problem"];
        };
    };
    getDocs: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Success */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/html": string;
                };
            };
            default: components["responses"]["Problem"];
        };
    };
}
