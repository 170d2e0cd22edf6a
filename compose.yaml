name: nardy

services:
  bot:
    build: .
    init: true
    restart: unless-stopped
    environment:
      BOT_TOKEN: ${BOT_TOKEN:?send /newbot to @BotFather and put its token in .env}
      REDIS_URL: redis://redis:6379/0
      TELEGRAM_API_URL: ${TELEGRAM_API_URL:-}
      NARDY_PROXY: ${NARDY_PROXY:-}
      NARDY_API_FILES: ${NARDY_API_FILES:-}
      NARDY_DELAY: ${NARDY_DELAY:-}
      NARDY_PRIVATE_RATE: ${NARDY_PRIVATE_RATE:-}
      NARDY_GROUP_RATE: ${NARDY_GROUP_RATE:-}
      NARDY_GLOBAL_RATE: ${NARDY_GLOBAL_RATE:-}
      NARDY_ENGINES: ${NARDY_ENGINES:-}
      NARDY_WEBHOOK_URL: ${NARDY_WEBHOOK_URL:-}
      NARDY_WEBHOOK_SECRET: ${NARDY_WEBHOOK_SECRET:-}
      NARDY_PUBLIC_URL: ${NARDY_PUBLIC_URL:-}
      # Only Caddy and this machine reach the bot's port, both through Docker's own networks.
      NARDY_TRUSTED_PROXIES: ${NARDY_TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
      NARDY_LOG_FORMAT: ${NARDY_LOG_FORMAT:-}
      NARDY_ADMINS: ${NARDY_ADMINS:-}
      NARDY_BACKUPS: ${NARDY_BACKUPS:-}
      NARDY_CLUB: /club
    ports:
      # For the HTTPS proxy in front of a webhook. With polling, Docker picks a free port.
      - "127.0.0.1:${NARDY_WEBHOOK_URL:+${NARDY_PORT:-8080}}:8080"
    extra_hosts:
      # The name by which NARDY_PROXY can reach a proxy on this machine.
      - host.docker.internal:host-gateway
    volumes:
      - ./club:/club:ro
      - backups:/home/nardy/data/backups
    depends_on:
      redis:
        condition: service_healthy

  caddy:
    image: caddy:2-alpine
    profiles: [https]
    restart: unless-stopped
    environment:
      NARDY_PUBLIC_URL: ${NARDY_PUBLIC_URL:-}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - ./Caddyfile.slash:/etc/caddy/Caddyfile.slash:ro
      - caddy-data:/data

  redis:
    image: redis:8-alpine
    restart: unless-stopped
    command: redis-server --appendonly yes --appendfsync always --save "" --maxmemory-policy noeviction
    volumes:
      - redis-data:/data
    healthcheck:
      # redis-cli also exits with 0 on the LOADING error.
      test: redis-cli ping | grep -q PONG
      interval: 5s
      timeout: 3s
      retries: 5
      start_period: 60s

volumes:
  backups:
  caddy-data:
  redis-data:
