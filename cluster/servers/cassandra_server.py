"""Runs Cassandra from its Maven artifact: one node, or three on 127.0.0.1 to 127.0.0.3."""

from __future__ import annotations

import os
from pathlib import Path

from launch import LOOPBACK, Servers, classpath, free_port, java

OPENED = [
    "java.base/java.io",
    "java.base/java.lang",
    "java.base/java.lang.reflect",
    "java.base/java.nio",
    "java.base/java.util",
    "java.base/java.util.concurrent",
    "java.base/java.util.concurrent.atomic",
    "java.base/jdk.internal.misc",
    "java.base/jdk.internal.ref",
    "java.base/sun.nio.ch",
    "java.management.rmi/com.sun.jmx.remote.internal.rmi",
    "java.rmi/sun.rmi.registry",
    "java.rmi/sun.rmi.server",
    "jdk.management/com.sun.management.internal",
]

# Limits on batches, tombstones and messages keep their defaults, so that what works here works on a real cluster.
SETTINGS = """\
cluster_name: chestnut
partitioner: org.apache.cassandra.dht.Murmur3Partitioner
endpoint_snitch: SimpleSnitch
{sync}
auto_snapshot: false
num_tokens: 1
initial_token: {token}
auto_bootstrap: false
listen_address: {address}
rpc_address: {address}
storage_port: {storage_port}
native_transport_port: {port}
seed_provider:
  - class_name: org.apache.cassandra.locator.SimpleSeedProvider
    parameters:
      - seeds: "{seed}:{storage_port}"
"""

# Data that is kept is synced before a write is acknowledged. Data that is discarded need only survive a kill.
SYNC_EACH_WRITE = "commitlog_sync: batch"
SYNC_NOW_AND_THEN = "commitlog_sync: periodic\ncommitlog_sync_period: 10000ms"

LOGGING = """\
<configuration>
  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%date %level %logger{0} %message%n</pattern></encoder>
  </appender>
  <root level="INFO"><appender-ref ref="out"/></root>
</configuration>
"""


def start(servers: Servers) -> None:
    jvm = java("Cassandra 5.0", (11, 17), "17")
    jars = classpath("cassandra")
    agent = next(jar for jar in jars if Path(jar).name.startswith("jamm-"))
    port, storage_port = free_port(9042), free_port(7000)
    addresses = [f"127.0.0.{node + 1}" for node in range(servers.nodes)]
    for node, address in enumerate(addresses):
        name = "cassandra" if node == 0 else f"cassandra-{node + 1}"
        home = servers.home(name)
        token = node * 2**64 // servers.nodes - 2**62
        (home / "cassandra.yaml").write_text(
            SETTINGS.format(
                sync=SYNC_EACH_WRITE if servers.keep else SYNC_NOW_AND_THEN,
                token=token,
                address=address,
                port=port,
                storage_port=storage_port,
                seed=LOOPBACK,
            )
        )
        (home / "logback.xml").write_text(LOGGING)
        (home / "triggers").mkdir(exist_ok=True)
        if node > 0:
            # Nodes join a ring one at a time.
            servers.await_ready()
        command = [
            *jvm,
            "-Xms1g",
            "-Xmx1g",
            f"-javaagent:{agent}",
            *(f"--add-opens={package}=ALL-UNNAMED" for package in OPENED),
            "-Dcassandra-foreground=yes",
            f"-Dcassandra.config={(home / 'cassandra.yaml').as_uri()}",
            f"-Dcassandra.storagedir={home / 'data'}",
            f"-Dcassandra.triggers_dir={home / 'triggers'}",
            "-Dcassandra.skip_wait_for_gossip_to_settle=0",
            "-Dcassandra.ring_delay_ms=1000",
            f"-Dlogback.configurationFile={home / 'logback.xml'}",
            "-cp",
            os.pathsep.join(jars),
            "org.apache.cassandra.service.CassandraDaemon",
        ]
        servers.start(name, command, ready="Startup complete")
    servers.environment["CASSANDRA_HOST"] = ",".join(
        address if port == 9042 else f"{address}:{port}" for address in addresses
    )
