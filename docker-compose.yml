# docs/configuration.md says how to make the two secrets that this file needs.
name: burstein

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgres://burstein:${POSTGRES_PASSWORD:?see docs/configuration.md}@postgres:5432/burstein
    REDIS_URL: redis://redis:6379/0
    BURSTEIN_SECRET_KEY: ${BURSTEIN_SECRET_KEY:?see docs/configuration.md}
    BURSTEIN_URL: ${BURSTEIN_URL:-}
    BURSTEIN_SMTP_URL: ${BURSTEIN_SMTP_URL:-}
    BURSTEIN_MAIL_FROM: ${BURSTEIN_MAIL_FROM:-}
    BURSTEIN_TIME_ZONE: ${BURSTEIN_TIME_ZONE:-}
    BURSTEIN_LOG_LEVEL: ${BURSTEIN_LOG_LEVEL:-}
    BURSTEIN_WEB_PROCESSES: ${BURSTEIN_WEB_PROCESSES:-2}
  volumes:
    - data:/data

services:
  web:
    <<: *site
    command: [burstein, serve, --host, 0.0.0.0, --port, "8000"]
    ports:
      - ${BURSTEIN_PUBLISH:-127.0.0.1:8000}:8000
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=9)"]
      interval: 10s
      timeout: 10s
      start_period: 60s

  worker: &worker
    <<: *site
    command: [celery, --app, burstein_site.celery, worker, --concurrency, "2", --without-mingle, --without-gossip]
    depends_on:
      # The web service is healthy once it has migrated the database.
      web: { condition: service_healthy }
    healthcheck:
      test: [CMD-SHELL, "celery --app burstein_site.celery inspect ping --timeout 5 --destination celery@$$(hostname)"]
      interval: 60s
      timeout: 20s
      start_period: 30s

  # Rating lists, backups and restores, apart from the searches. It shares /data, where backups are kept.
  site-worker:
    <<: *worker
    command: [celery, --app, burstein_site.celery, worker, --queues, site, --concurrency, "1",
              --max-tasks-per-child, "1", --hostname, site@%h, --without-mingle, --without-gossip]
    healthcheck:
      test: [CMD-SHELL, "celery --app burstein_site.celery inspect ping --timeout 5 --destination site@$$(hostname)"]
      interval: 60s
      timeout: 20s
      start_period: 30s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: burstein
      POSTGRES_DB: burstein
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?see docs/configuration.md}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the temporary server that makes the database answers on the socket too early.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, burstein]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    restart: unless-stopped
    # Jobs are rows in PostgreSQL, so Redis holds nothing that needs to be kept.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
