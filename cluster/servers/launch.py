"""What the servers of scripts/cluster share: Java, ports, and their processes."""

from __future__ import annotations

import fcntl
import hashlib
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "chestnut"
LOOPBACK = "127.0.0.1"
START_SECONDS = 600
STOP_SECONDS = 60


class CannotStart(Exception):
    """Says what is missing or went wrong, in a way that the user can act on."""


@dataclass
class Server:
    name: str
    process: subprocess.Popen[bytes]
    log: Path
    ready: str


class Servers:
    """The running servers, and the variables that lead to them."""

    def __init__(self, folder: Path, nodes: int, keep: bool) -> None:
        self.folder = folder
        self.nodes = nodes
        self.keep = keep
        # Credentials and hosts that are meant for a real cluster must not reach the command.
        self.environment = {
            name: value for name, value in os.environ.items() if not re.match("(CHESTNUT_)?(CASSANDRA|PULSAR)_", name)
        }
        self.environment["CLUSTER_FOLDER"] = str(folder)
        self._started: list[Server] = []

    def home(self, name: str) -> Path:
        """The folder of one server's settings, data, log and pid file."""
        home = self.folder / name
        home.mkdir(parents=True, exist_ok=True)
        return home

    def start(self, name: str, command: list[str], ready: str) -> None:
        """Starts a server that is ready once its log holds a text."""
        print(f"Starting {name}...", file=sys.stderr)
        home = self.home(name)
        with (home / "log").open("wb") as log:
            process = subprocess.Popen(
                command, cwd=home, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )
        self._started.append(Server(name, process, home / "log", ready))
        (home / "pid").write_text(str(process.pid))

    def await_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        for server in self._started:
            while server.ready not in (log := server.log.read_text(errors="replace")):
                if server.process.poll() is not None or time.monotonic() > deadline:
                    ending = "\n".join(log.splitlines()[-20:])
                    raise CannotStart(f"{server.name} did not start. Its log ends:\n{ending}")
                time.sleep(0.2)

    def stop(self) -> None:
        for server in self._started:
            if self.keep:
                server.process.terminate()
            else:
                server.process.kill()
        for server in self._started:
            try:
                server.process.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                server.process.kill()
                server.process.wait()


def free_port(usual: int) -> int:
    """The server's usual port, or any other if that is taken."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((LOOPBACK, usual))
        except OSError:
            probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def java(server: str, versions: Container[int], wanted: str) -> list[str]:
    """The start of a command that runs a server in a small JVM of one of these versions."""
    on_path = shutil.which("java")
    homes = [
        *([Path(os.environ["JAVA_HOME"])] if os.environ.get("JAVA_HOME") else []),
        *([Path(on_path).resolve().parent.parent] if on_path else []),
        *sorted(Path("/usr/lib/jvm").glob("*")),
        *sorted(Path("/Library/Java/JavaVirtualMachines").glob("*/Contents/Home")),
        *sorted(Path("/opt/homebrew/opt").glob("openjdk*/libexec/openjdk.jdk/Contents/Home")),
        *sorted(Path.home().glob(".sdkman/candidates/java/*")),
        *sorted(CACHE.glob("jdk*/lib/jvm")),
    ]
    for home in homes:
        release = home / "release"
        version = re.search(r'^JAVA_VERSION="(\d+)', release.read_text(), re.MULTILINE) if release.is_file() else None
        if version and int(version[1]) in versions:
            return [str(home / "bin" / "java"), "-XX:+UseParallelGC", "-Djava.net.preferIPv4Stack=true"]
    raise CannotStart(f"{server} needs Java {wanted}, and none was found. Install it, or set JAVA_HOME to it.")


@contextmanager
def fetching(server: str) -> Iterator[None]:
    """Waits for any other process that is fetching the same server."""
    (CACHE / "servers").mkdir(parents=True, exist_ok=True)
    with (CACHE / "servers" / f"{server}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def classpath(server: str) -> list[str]:
    """A server's jars, which Maven fetches the first time."""
    pom = HERE / f"{server}.pom.xml"
    listing = CACHE / "servers" / f"{server}-{hashlib.sha256(pom.read_bytes()).hexdigest()[:12]}.classpath"
    with fetching(server):
        if not (listing.is_file() and all(Path(jar).is_file() for jar in listing.read_text().split(os.pathsep))):
            if not shutil.which("mvn"):
                raise CannotStart(f"Fetching {server} takes Maven, and mvn is not on the PATH.")
            print(f"Fetching {server}, once...", file=sys.stderr)
            goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
            options = ["-Dmdep.includeScope=runtime", f"-Dmdep.outputFile={listing}"]
            fetch = ["mvn", "-B", "-q", "-f", str(pom), goal, *options]
            quick = {"MAVEN_OPTS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC", **os.environ}
            if subprocess.run(fetch, env=quick, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False).returncode:
                raise CannotStart(f"Maven could not fetch {server}.")
        return listing.read_text().split(os.pathsep)
