# docs/deployment.md says how to make the two secrets that this file needs.
name: burstein

x-logging: &logging
  driver: local
  options: { max-size: 10m, max-file: "5" }

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  logging: *logging
  stop_grace_period: 20s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgres://burstein:${POSTGRES_PASSWORD:?see docs/deployment.md}@postgres:5432/burstein
    REDIS_URL: redis://redis:6379/0
    BURSTEIN_SECRET_KEY: ${BURSTEIN_SECRET_KEY:?see docs/deployment.md}
    BURSTEIN_URL: ${BURSTEIN_URL:-}
    BURSTEIN_SMTP_URL: ${BURSTEIN_SMTP_URL:-}
    BURSTEIN_MAIL_FROM: ${BURSTEIN_MAIL_FROM:-}
    BURSTEIN_TIME_ZONE: ${BURSTEIN_TIME_ZONE:-}
    BURSTEIN_LOG_LEVEL: ${BURSTEIN_LOG_LEVEL:-info}
    BURSTEIN_WEB_PROCESSES: ${BURSTEIN_WEB_PROCESSES:-2}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

# Each check is of the service itself, so that one that is down marks no other as unhealthy.
x-check: &check
  interval: 30s
  timeout: 20s
  start_period: 60s

services:
  migrate:
    <<: *site
    command: [burstein, migrate]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *site
    command: [burstein, serve, --web-only, --host, 0.0.0.0, --port, "8000"]
    ports:
      - ${BURSTEIN_PUBLISH:-127.0.0.1:8000}:8000
    volumes:
      - data:/data
    healthcheck:
      <<: *check
      test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz?only=database', timeout=9)"]
      interval: 10s

  worker:
    <<: *site
    command: [burstein, worker, --concurrency, "${SEARCHES_AT_ONCE:-2}"]
    healthcheck:
      <<: *check
      test: [CMD, burstein, worker, --check]

  # Rating lists, backups and restores, apart from the searches. Backups are kept in /data.
  site-worker:
    <<: *site
    command: [burstein, worker, --site]
    volumes:
      - data:/data
    healthcheck:
      <<: *check
      test: [CMD, burstein, worker, --site, --check]

  scheduler:
    <<: *site
    command: [burstein, scheduler]
    volumes:
      - data:/data
    healthcheck:
      <<: *check
      test: [CMD, burstein, scheduler, --check]

  postgres:
    image: postgres:15
    logging: *logging
    restart: unless-stopped
    environment:
      POSTGRES_USER: burstein
      POSTGRES_DB: burstein
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/deployment.md}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the temporary server that makes the database answers on the socket too early.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, burstein]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    logging: *logging
    restart: unless-stopped
    # Jobs are rows in PostgreSQL, so Redis holds nothing that needs to be kept.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
