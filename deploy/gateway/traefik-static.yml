# Run `traefik --configFile=traefik-static.yml` in the folder that holds traefik.yml, after replacing
# GATEWAY_HOST and GATEWAY_PORT, the address to listen on, with their double underscores.
global:
  checkNewVersion: false
  sendAnonymousUsage: false

entryPoints:
  # With no forwardedHeaders, Traefik discards a client's X-Forwarded-For, which the keyless limits depend on.
  agents:
    address: '__GATEWAY_HOST__:__GATEWAY_PORT__'

providers:
  file:
    filename: traefik.yml
