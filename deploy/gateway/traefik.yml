# Guards one agent, as dynamic configuration for Traefik 3. Replace each value between double underscores:
#   FLEETCARD_HOST, FLEETCARD_PORT  Fleetcard
#   AGENT_HOST, AGENT_PORT          the agent, which nothing but the gateway should be able to reach
#   TENANT_ID, AGENT_SLUG           the agent in Fleetcard
http:
  routers:
    # Fleetcard serves the cards, and checks any credential itself: a proof works only once.
    # Keep this in step with FLEETCARD_KEYLESS_SUFFIXES. Many servers ignore case and a final slash, so this does too.
    card:
      entryPoints: [agents]
      rule: 'PathRegexp(`(?i)(/\.well-known/agent-card\.json|/extendedAgentCard)/?$`)'
      priority: 2
      middlewares: [drop-forged-headers, card-path]
      service: fleetcard
    agent:
      entryPoints: [agents]
      rule: 'PathPrefix(`/`)'
      priority: 1
      middlewares: [drop-forged-headers, ask-fleetcard, drop-credentials]
      service: agent

  middlewares:
    drop-forged-headers:
      headers:
        customRequestHeaders:
          X-Forwarded-Method: ''
          X-Forwarded-Uri: ''
          X-Replaced-Path: ''
          X-Envoy-Original-Path: ''
          X-Fleetcard-Tenant: ''
          X-Fleetcard-Client: ''
          # CGI and WSGI servers read "_" as "-".
          X_Fleetcard_Tenant: ''
          X_Fleetcard-Tenant: ''
          X-Fleetcard_Tenant: ''
          X_Fleetcard_Client: ''
          X_Fleetcard-Client: ''
          X-Fleetcard_Client: ''
    # Keeps the query, and puts the original path in X-Replaced-Path.
    card-path:
      replacePath:
        path: /v1/gateway/__TENANT_ID__/__AGENT_SLUG__/card
    ask-fleetcard:
      forwardAuth:
        address: http://__FLEETCARD_HOST__:__FLEETCARD_PORT__/v1/gateway/__TENANT_ID__/__AGENT_SLUG__/forward-auth
        trustForwardHeader: false
        authResponseHeaders: [X-Fleetcard-Tenant, X-Fleetcard-Client]
    drop-credentials:
      headers:
        customRequestHeaders:
          Authorization: ''
          DPoP: ''

  services:
    fleetcard:
      loadBalancer:
        servers:
          - url: http://__FLEETCARD_HOST__:__FLEETCARD_PORT__
    # Traefik passes each event of a stream on as it arrives.
    agent:
      loadBalancer:
        servers:
          - url: http://__AGENT_HOST__:__AGENT_PORT__
