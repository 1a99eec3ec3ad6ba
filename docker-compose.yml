# Two replicas on Postgres and Redis, behind nginx at http://127.0.0.1:3000.
# Put FLEETCARD_OPERATOR_KEY, FLEETCARD_MASTER_KEY and POSTGRES_PASSWORD in .env, then: docker compose up --build
name: fleetcard

x-replica: &replica
  build: .
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  stop_grace_period: 30s
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
  environment:
    DATABASE_URL: postgresql://fleetcard:${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}@postgres/fleetcard
    REDIS_URL: redis://redis
    FLEETCARD_OPERATOR_KEY: ${FLEETCARD_OPERATOR_KEY:?make one with openssl rand -base64 32}
    FLEETCARD_MASTER_KEY: ${FLEETCARD_MASTER_KEY:?make one with openssl rand -base64 32}
    FLEETCARD_MASTER_KEY_FALLBACKS: ${FLEETCARD_MASTER_KEY_FALLBACKS:-none}
    FLEETCARD_PUBLIC_URL: ${FLEETCARD_PUBLIC_URL:-http://127.0.0.1:3000}
    FLEETCARD_KEYLESS_ENABLED: ${FLEETCARD_KEYLESS_ENABLED:-false}
    # Only nginx can reach a replica, and it overwrites X-Forwarded-For.
    FLEETCARD_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

services:
  replica-1: *replica
  replica-2: *replica

  nginx:
    image: nginx:1.28
    restart: unless-stopped
    ports: ['127.0.0.1:3000:3000']
    volumes: ['./deploy/compose/nginx.conf:/etc/nginx/conf.d/default.conf:ro']
    depends_on:
      replica-1: { condition: service_healthy, restart: true }
      replica-2: { condition: service_healthy, restart: true }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: fleetcard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fleetcard]
      interval: 2s
      retries: 30

  # Nothing in Redis has to outlive it.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, '', --maxmemory-policy, noeviction]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

volumes:
  postgres:
