"""Real servers, started by this checkout's launcher. Each test gets a tenant of its own."""

import contextlib
import json
import os
import subprocess
import uuid
from pathlib import Path

import pytest

from chestnut import Api, ChestnutError

LAUNCHER = Path(__file__).parents[2] / "chestnut"
STREETS = """\
Id,Street Name,City,Zip Code,Length
1,CHESTNUT ST,Salem,01970,860.50
2,CHESTNUT ST,Dover,03820,1240
3,WALNUT AVE,Salem,01970,0.1
4,LA PEÑA BLVD,Dover,03820,
"""


class Server:
    def __init__(self, data, *options):
        self._data = data
        self._process = self._start("serve", "--port", "0", *options)
        self.url = json.loads(self._process.stdout.readline())["url"]

    def command(self, *words):
        with self._start(*words) as process:
            printed = process.stdout.read()
        assert process.returncode == 0
        return json.loads(printed)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def close(self):
        with self._process:
            self._process.terminate()

    def _start(self, *words):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("CHESTNUT_")}
        command = [LAUNCHER, *words, "--data", self._data, "--format", "jsonl"]
        return subprocess.Popen(command, stdout=subprocess.PIPE, env=environment)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with contextlib.closing(Server(tmp_path_factory.mktemp("data"))) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """For a test that changes or ends the server."""
    with contextlib.closing(Server(tmp_path / "data", "--model", "none")) as running:
        yield running


@pytest.fixture
def api(server):
    with Api(server.url, tenant=uuid.uuid4().hex) as client:
        yield client


@pytest.fixture
def model(api):
    try:
        api.embed("is the model there?")
    except ChestnutError as failure:
        if failure.code != "model_unavailable" or os.environ.get("CI") == "true":
            raise
        pytest.skip(failure.message)


@pytest.fixture
def streets_csv(tmp_path):
    path = tmp_path / "streets.csv"
    path.write_text(STREETS, encoding="utf-8")
    return path


@pytest.fixture
def streets(api, streets_csv):
    return api.load(streets_csv, key="id", index="city", match="street_name")
