"""Uses the Qdrant at QDRANT_URL or, given none, runs the stand-in."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

from launch import CACHE, HERE, LOOPBACK, CannotStart, Servers, fetching, free_port

CLIENT_VERSION = "1.19.1"


def start(servers: Servers) -> None:
    if servers.environment.get("QDRANT_URL"):
        return
    address = f"{LOOPBACK}:{free_port(6334)}"
    command = [str(python_with_client()), "-B", str(HERE / "qdrant_stand_in.py"), address]
    servers.start("qdrant", [*command, *(["--data", "data"] if servers.keep else [])], ready="Listening")
    servers.environment["QDRANT_URL"] = f"http://{address}"
    servers.environment["QDRANT_STAND_IN"] = "true"


def python_with_client() -> Path:
    """The Python of an environment that has qdrant-client, which pip fetches the first time."""
    home = CACHE / "servers" / f"qdrant-client-{CLIENT_VERSION}"
    python, complete = home / "bin" / "python", home / "complete"
    with fetching("qdrant"):
        if not (complete.exists() and python.exists()):
            print("Fetching qdrant-client, once...", file=sys.stderr)
            for step in (
                [sys.executable, "-m", "venv", "--clear", str(home)],
                [str(python), "-m", "pip", "install", "-q", f"qdrant-client=={CLIENT_VERSION}"],
            ):
                if subprocess.run(step, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False).returncode:
                    raise CannotStart(
                        "Could not install qdrant-client, which takes Python 3.10 or newer with venv and pip."
                        " To use a real Qdrant instead, set QDRANT_URL."
                    )
            complete.touch()
    return python
