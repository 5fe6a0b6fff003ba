# The whole cluster profile on one machine, with one node of each server. See docs/cluster.md.
#
#   docker compose -f deploy/compose.yaml run --rm chestnut keys create
#   docker compose -f deploy/compose.yaml up --detach --scale row-embeddings=2
#
# The three servers have no logins, and only these containers can reach them.
name: chestnut

x-chestnut: &chestnut
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  stop_grace_period: 1m
  environment:
    CASSANDRA_HOST: cassandra
    QDRANT_URL: http://qdrant:6333
    PULSAR_HOST: pulsar://pulsar:6650
    PULSAR_ADMIN_URL: http://pulsar:8080
    JAVA_OPTS: -Xmx1g
  volumes:
    - models:/home/chestnut/.cache
  depends_on:
    cassandra:
      condition: service_healthy
    pulsar:
      condition: service_healthy
    qdrant:
      condition: service_started

services:
  chestnut:
    <<: *chestnut
    command: [serve, --host, 0.0.0.0, --no-workers]
    ports:
      - 127.0.0.1:8088:8088

  rows-write:
    <<: *chestnut
    command: [worker, rows-write-cassandra]

  search-write:
    <<: *chestnut
    command: [worker, row-spellings-write-qdrant, row-embeddings-write-qdrant]

  row-embeddings:
    <<: *chestnut
    command: [worker, row-embeddings]

  responders:
    <<: *chestnut
    command: [worker, rows-query-cassandra, row-embeddings-query-qdrant]

  cassandra:
    image: cassandra:5.0
    restart: unless-stopped
    stop_grace_period: 1m
    # The image has no variable for this. By default, Cassandra acknowledges a write up to ten seconds before it syncs it.
    command:
      - bash
      - -c
      - >-
        sed -i -e 's/^commitlog_sync:.*/commitlog_sync: batch/' -e '/^commitlog_sync_period/d' /etc/cassandra/cassandra.yaml
        && exec docker-entrypoint.sh cassandra -f
    environment:
      MAX_HEAP_SIZE: 2G
    volumes:
      - cassandra:/var/lib/cassandra
    healthcheck:
      test: [CMD, cqlsh, --execute, SELECT key FROM system.local]
      interval: 10s
      timeout: 10s
      start_period: 5m

  qdrant:
    image: qdrant/qdrant:v1.16.3
    restart: unless-stopped
    # Each collection keeps many files open.
    ulimits:
      nofile: 10000
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes:
      - qdrant:/qdrant/storage

  pulsar:
    image: apachepulsar/pulsar:4.2.4
    restart: unless-stopped
    stop_grace_period: 1m
    command:
      - bash
      - -c
      - >-
        bin/apply-config-from-env.py conf/standalone.conf
        && exec bin/pulsar standalone --advertised-address pulsar --no-functions-worker --no-stream-storage
    environment:
      # Standalone Pulsar otherwise acknowledges a message before it syncs it.
      PULSAR_PREFIX_journalSyncData: "true"
      PULSAR_MEM: -Xms512m -Xmx1g -XX:MaxDirectMemorySize=1g
    volumes:
      - pulsar:/pulsar/data
    healthcheck:
      test: [CMD, bin/pulsar-admin, brokers, healthcheck]
      interval: 30s
      timeout: 30s
      start_period: 5m

volumes:
  cassandra:
  qdrant:
  pulsar:
  models:
