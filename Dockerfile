FROM python:3.11-slim AS build
RUN python -m venv /opt/nardy
WORKDIR /src
COPY . .
RUN /opt/nardy/bin/pip install --no-cache-dir --disable-pip-version-check -c constraints.txt .
# arm64 has no wheel of the short nardy engine. If it cannot be built, the bot runs without it.
RUN /opt/nardy/bin/pip show --quiet bgsage \
    || (apt-get update && apt-get install -y --no-install-recommends build-essential \
        && /opt/nardy/bin/pip install --no-cache-dir -c constraints.txt '.[short]') \
    || echo "bgsage was not built, so the computer will not play short nardy."

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home nardy
COPY --from=build /opt/nardy /opt/nardy
ENV PATH=/opt/nardy/bin:$PATH PYTHONUNBUFFERED=1 NARDY_LISTEN=0.0.0.0:8080
USER 10001
WORKDIR /home/nardy
# A volume mounted here takes the folder's owner.
RUN mkdir -p data/backups
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["nardy", "ready"]
CMD ["nardy", "run"]
