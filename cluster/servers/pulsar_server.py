"""Runs a standalone Pulsar from its Maven artifact."""

from __future__ import annotations

import os

from launch import LOOPBACK, Servers, classpath, free_port, java

# Like Cassandra's commit log, the journal is synced for each write only if the data is kept.
SETTINGS = """\
clusterName=standalone
bindAddress={address}
advertisedAddress={address}
brokerServicePort={port}
webServicePort={web_port}
managedLedgerDefaultEnsembleSize=1
managedLedgerDefaultWriteQuorum=1
managedLedgerDefaultAckQuorum=1
allowLoopback=true
listeningInterface={interface}
journalSyncData={sync}
loadBalancerEnabled=false
"""


def start(servers: Servers) -> None:
    home = servers.home("pulsar")
    port, web_port = free_port(6650), free_port(8080)
    interface = "lo0" if os.uname().sysname == "Darwin" else "lo"
    (home / "standalone.conf").write_text(
        SETTINGS.format(
            address=LOOPBACK, port=port, web_port=web_port, interface=interface, sync=str(servers.keep).lower()
        )
    )
    command = [
        *java("Pulsar", range(17, 100), "17 or newer"),
        "-Xmx512m",
        "-XX:MaxDirectMemorySize=512m",
        "-XX:TieredStopAtLevel=1",
        "-Dlog4j2.level=INFO",
        "-cp",
        os.pathsep.join(classpath("pulsar")),
        "org.apache.pulsar.PulsarStandaloneStarter",
        *("-c", str(home / "standalone.conf")),
        *("--metadata-dir", str(home / "metadata")),
        *("--bookkeeper-dir", str(home / "bookkeeper")),
        "--no-functions-worker",
        "--no-stream-storage",
    ]
    servers.start("pulsar", command, ready="messaging service is ready")
    servers.environment["PULSAR_HOST"] = f"pulsar://{LOOPBACK}:{port}"
    servers.environment["PULSAR_ADMIN_URL"] = f"http://{LOOPBACK}:{web_port}"
