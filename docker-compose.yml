# docs/deployment.md walks through this file. Its variables come from a .env file beside it.
name: accordion

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  environment:
    SECRET_KEY: ${SECRET_KEY:?set SECRET_KEY in .env, for example from `openssl rand -hex 32`}
    SECRET_KEY_FALLBACKS: ${SECRET_KEY_FALLBACKS:-}
    DATABASE_URL: postgres://accordion:${POSTGRES_PASSWORD:?}@postgres:5432/accordion
    REDIS_URL: redis://redis:6379/0
    PUBLIC_URL: ${PUBLIC_URL:-http://127.0.0.1:8000}
    # The web port is published on loopback alone, so visitors arrive through a proxy.
    TRUSTED_PROXIES: ${TRUSTED_PROXIES:-1}
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:-}
    TIME_ZONE: ${TIME_ZONE:-}
    OUTBOX_HOSTS: ${OUTBOX_HOSTS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    OIDC_ISSUER: ${OIDC_ISSUER:-}
    OIDC_CLIENT_ID: ${OIDC_CLIENT_ID:-}
    OIDC_CLIENT_SECRET: ${OIDC_CLIENT_SECRET:-}
    OIDC_NAME: ${OIDC_NAME:-}
    ADMINS: ${ADMINS:-}
    METRICS_TOKEN: ${METRICS_TOKEN:-}
    LOG_LEVEL: ${LOG_LEVEL:-}
    PREPARED_STATEMENTS: ${PREPARED_STATEMENTS:-}
    WEB_PROCESSES: ${WEB_PROCESSES:-}
    WEB_THREADS: ${WEB_THREADS:-}
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-worker-check: &worker-check
  interval: 60s
  timeout: 30s
  start_period: 60s

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    # A failed statement and its details can quote a session key or a password's hash.
    command: ["postgres", "--log_min_error_statement=panic", "--log_error_verbosity=terse"]
    shm_size: 256mb
    environment:
      POSTGRES_USER: accordion
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env, for example from `openssl rand -hex 32`}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      # Over TCP, which stays closed while a new database is being set up.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "accordion"]
      interval: 5s
      retries: 12

  redis:
    image: redis:8
    restart: unless-stopped
    # Nothing in Redis is worth keeping, so nothing is saved.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

  migrate:
    <<: *site
    command: ["accordion", "migrate", "--no-input"]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *site
    command: ["accordion", "web", "--host", "0.0.0.0", "--port", "8000"]
    ports:
      - "127.0.0.1:${WEB_PORTS:-8000}:8000"
    healthcheck:
      test: ["CMD", "python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
      interval: 15s
      timeout: 10s
      start_period: 60s

  hints:
    <<: *site
    command: ["accordion", "worker", "hints"]
    healthcheck:
      <<: *worker-check
      test: ["CMD-SHELL", "python -m celery --app accordion_site inspect ping --timeout 10 --destination hints@$$(hostname)"]

  batch:
    <<: *site
    command: ["accordion", "worker", "batch"]
    healthcheck:
      <<: *worker-check
      test: ["CMD-SHELL", "python -m celery --app accordion_site inspect ping --timeout 10 --destination batch@$$(hostname)"]

  beat:
    <<: *site
    command: ["accordion", "beat"]

volumes:
  postgres:
