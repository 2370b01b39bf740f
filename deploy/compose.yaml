# One machine. docs/operations.md says how to start it.
name: starpost

x-starpost: &starpost
  image: starpost
  pull_policy: never
  # Holds the two passwords, and any further STARPOST_* settings.
  env_file: .env
  environment:
    STARPOST_DATABASE_URL: postgresql://starpost:${POSTGRES_PASSWORD:?}@postgres/starpost
    STARPOST_NATS_URL: nats://starpost:${NATS_PASSWORD:?}@nats:4222
    STARPOST_TRUSTED_PROXIES: ${STARPOST_TRUSTED_PROXIES-172.29.80.1}
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-service: &service
  <<: *starpost
  restart: unless-stopped
  stop_grace_period: 60s
  depends_on:
    migrate: { condition: service_completed_successfully }
    nats: { condition: service_healthy }
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import os, urllib.request as web; web.urlopen('http://127.0.0.1:%s/readyz' % os.environ['STARPOST_MONITOR_PORT'])
    interval: 15s
    timeout: 5s
    start_period: 60s

services:
  gateway:
    <<: *service
    command: [service, gateway]
    # For a proxy on this machine, which ends TLS.
    ports: ["127.0.0.1:8000:8000"]
  orders:
    <<: *service
    command: [service, orders]
  turn-engine:
    <<: *service
    command: [service, turn-engine]
  reports:
    <<: *service
    command: [service, reports]

  migrate:
    <<: *starpost
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: [migrate]
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: starpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, on which the server that initialises the database does not listen.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=starpost]
      interval: 5s
      start_period: 60s

  nats:
    image: nats:2.10-alpine
    restart: unless-stopped
    command: [nats-server, --config, /etc/nats/starpost.conf]
    environment:
      # NATS parses the value, and without quotes would take 12e3... for a number.
      NATS_PASSWORD: '"${NATS_PASSWORD:?}"'
    volumes: ["./nats.conf:/etc/nats/starpost.conf:ro", "nats:/data"]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8222/healthz"]
      interval: 5s
      start_period: 60s

# A fixed address for this machine, so that STARPOST_TRUSTED_PROXIES can name it.
networks:
  default:
    ipam:
      config: [{ subnet: 172.29.80.0/24, gateway: 172.29.80.1 }]

volumes:
  postgres:
  nats:
