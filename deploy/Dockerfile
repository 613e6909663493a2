# From the top of the repository: docker build -f deploy/Dockerfile -t paravia .
FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY rules rules
COPY protocol protocol
COPY server server
RUN python -m venv /opt/paravia \
    && /opt/paravia/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/paravia /opt/paravia
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin paravia \
    && install -d -m 700 -o 10001 -g paravia /data
ENV PATH=/opt/paravia/bin:$PATH \
    HOME=/data \
    PARAVIA_DATA=/data \
    PARAVIA_PARTY=true \
    PARAVIA_METRICS_PORT=2325
USER 10001
VOLUME /data
# Telnet, SSH and the browser. The metrics stay on the container's loopback.
EXPOSE 2323 2222 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PARAVIA_METRICS_PORT']), timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["paravia"]
CMD ["serve"]
