# UNTESTED: written from Envoy's v3 API reference, and never run in Envoy.
#
# Guards one agent. Replace each value between double underscores:
#   GATEWAY_HOST, GATEWAY_PORT      the IP address and port to listen on
#   FLEETCARD_HOST, FLEETCARD_PORT  Fleetcard
#   AGENT_HOST, AGENT_PORT          the agent, which nothing but the gateway should be able to reach
#   TENANT_ID, AGENT_SLUG           the agent in Fleetcard
static_resources:
  listeners:
    - name: agents
      address:
        socket_address: { address: '__GATEWAY_HOST__', port_value: __GATEWAY_PORT__ }
      filter_chains:
        - filters:
            - name: envoy.filters.network.http_connection_manager
              typed_config:
                '@type': type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
                stat_prefix: agents
                # Ends X-Forwarded-For with the caller's real address, which the keyless limits depend on.
                use_remote_address: true
                # Applied before routing and ext_authz, so the agent gets the path that was judged.
                normalize_path: true
                path_with_escaped_slashes_action: REJECT_REQUEST
                stream_idle_timeout: 3600s
                common_http_protocol_options:
                  # CGI and WSGI servers read "_" as "-".
                  headers_with_underscores_action: DROP_HEADER
                early_header_mutation_extensions:
                  - name: envoy.http.early_header_mutation.header_mutation
                    typed_config:
                      '@type': type.googleapis.com/envoy.extensions.http.early_header_mutation.header_mutation.v3.HeaderMutation
                      mutations:
                        - remove: x-forwarded-method
                        - remove: x-forwarded-uri
                        - remove: x-replaced-path
                        - remove: x-envoy-original-path
                        - remove: x-fleetcard-tenant
                        - remove: x-fleetcard-client
                route_config:
                  virtual_hosts:
                    - name: agent
                      domains: ['*']
                      routes:
                        # Fleetcard serves the cards, and checks any credential itself: a proof works only once.
                        # Keep this in step with FLEETCARD_KEYLESS_SUFFIXES.
                        - match:
                            safe_regex:
                              regex: '(?i).*(/\.well-known/agent-card\.json|/extendedAgentCard)/?'
                          route:
                            cluster: fleetcard
                            # Keeps the query, and puts the original path in x-envoy-original-path.
                            regex_rewrite:
                              pattern: { regex: '^/.*$' }
                              substitution: /v1/gateway/__TENANT_ID__/__AGENT_SLUG__/card
                          typed_per_filter_config:
                            envoy.filters.http.ext_authz:
                              '@type': type.googleapis.com/envoy.extensions.filters.http.ext_authz.v3.ExtAuthzPerRoute
                              disabled: true
                        - match: { prefix: / }
                          # The default would cut a stream off after 15 seconds.
                          route: { cluster: agent, timeout: 0s }
                          request_headers_to_remove: [authorization, dpop]
                http_filters:
                  - name: envoy.filters.http.ext_authz
                    typed_config:
                      '@type': type.googleapis.com/envoy.extensions.filters.http.ext_authz.v3.ExtAuthz
                      transport_api_version: V3
                      failure_mode_allow: false
                      status_on_error: { code: ServiceUnavailable }
                      # Envoy adds the method, the path and Authorization itself.
                      allowed_headers:
                        patterns: [{ exact: dpop }, { exact: x-forwarded-for }]
                      http_service:
                        server_uri:
                          uri: http://__FLEETCARD_HOST__:__FLEETCARD_PORT__
                          cluster: fleetcard
                          timeout: 15s
                        path_prefix: /v1/gateway/__TENANT_ID__/__AGENT_SLUG__/ext-authz
                        # With no allowed_client_headers, a refusal keeps all of its headers.
                        authorization_response:
                          allowed_upstream_headers:
                            patterns: [{ exact: x-fleetcard-tenant }, { exact: x-fleetcard-client }]
                  - name: envoy.filters.http.router
                    typed_config:
                      '@type': type.googleapis.com/envoy.extensions.filters.http.router.v3.Router

  clusters:
    - name: fleetcard
      type: STRICT_DNS
      load_assignment:
        cluster_name: fleetcard
        endpoints:
          - lb_endpoints:
              - endpoint:
                  address:
                    socket_address: { address: '__FLEETCARD_HOST__', port_value: __FLEETCARD_PORT__ }
    - name: agent
      type: STRICT_DNS
      load_assignment:
        cluster_name: agent
        endpoints:
          - lb_endpoints:
              - endpoint:
                  address:
                    socket_address: { address: '__AGENT_HOST__', port_value: __AGENT_PORT__ }
