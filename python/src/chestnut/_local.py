"""Runs a server for this process alone."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import weakref
from pathlib import Path

from chestnut._api import Api
from chestnut._errors import ChestnutError

# Stands between this process and the server, and stops that once its own input ends. So a notebook's kernel that is
# killed leaves no server holding the folder.
_WATCHER = """
import os, subprocess, sys, threading
server = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
threading.Thread(target=lambda: (os.read(0, 1), server.terminate()), daemon=True).start()
sys.exit(server.wait())
"""

_lock = threading.Lock()
_servers: "weakref.WeakValueDictionary[Path, _Server]" = weakref.WeakValueDictionary()


class _Server:
    def __init__(self, program: str, folder: Path, model: str | None) -> None:
        self.model = model
        self.users = 0
        command = [program, "serve", "--port", "0", "--format", "jsonl", "--data", str(folder)]
        command += [] if model is None else ["--model", model]
        with tempfile.TemporaryFile() as log:
            # In a session of its own, so that interrupting a cell doesn't stop it.
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-c", _WATCHER, *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
                start_new_session=True,
            )
            self.stop = weakref.finalize(self, _stop, self._process, os.getpid())
            try:
                self.url: str = json.loads(self._process.stdout.readline() if self._process.stdout else "")["url"]
            except BaseException as failure:
                self.stop()
                if not isinstance(failure, ValueError):
                    raise
                log.seek(0)
                reason = log.read().decode(errors="replace").strip().rpartition("Error: ")[2]
                raise ChestnutError("unavailable", f"The server did not start. {reason}") from None

    def is_running(self) -> bool:
        return self._process.poll() is None


def _stop(process: "subprocess.Popen[bytes]", owner: int) -> None:
    # A forked child has a copy of the pipe. It must not stop the server, nor can closing the pipe be relied on to.
    if os.getpid() == owner:
        process.communicate(b"\n")


class _LocalApi(Api):
    def __init__(self, server: _Server, timeout: float | None, token: str | None, tenant: str | None) -> None:
        super().__init__(server.url, timeout, token, tenant=tenant)
        server.users += 1
        self._release = weakref.finalize(self, _release, server)

    def close(self) -> None:
        super().close()
        with _lock:
            self._release()


def _release(server: _Server) -> None:
    server.users -= 1
    if server.users == 0:
        server.stop()


def open(
    folder: str | os.PathLike[str] = "chestnut-data",
    *,
    model: str | None = None,
    program: str | os.PathLike[str] = "chestnut",
    timeout: float | None = None,
    token: str | None = None,
    tenant: str | None = None,
) -> Api:
    """Starts a server on a data folder, at a free port of this machine, and returns its `Api`.

    The server stops when that is closed or dropped, or when Python ends. Opening a folder again shares its server.
    `model` is the embedding model for new tables, or "none".
    """
    found = shutil.which(program)
    if found is None:
        raise ChestnutError(
            "not_found",
            f'There is no program "{os.fspath(program)}" on the PATH. Unpack Chestnut\'s archive, as docs/install.md '
            "describes, and add its bin folder to the PATH, or give the path of bin/chestnut as program.",
        )
    path = Path(folder).expanduser().resolve()
    with _lock:
        server = _servers.get(path)
        if server is None or not server.is_running():
            server = _servers[path] = _Server(found, path, model)
        elif model not in (None, server.model):
            raise ChestnutError("conflict", f"{path} is open with another model. Close that first.")
        return _LocalApi(server, timeout, token, tenant)
