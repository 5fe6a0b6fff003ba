"""A server that the SDK starts for itself."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import chestnut
from conftest import LAUNCHER


def test_a_folder_is_served_until_its_last_user_closes_it(tmp_path, streets_csv, monkeypatch):
    monkeypatch.setenv("PATH", f"{LAUNCHER.parent}{os.pathsep}{os.environ['PATH']}")

    with chestnut.open(tmp_path / "data", model="none") as api:
        api.load(streets_csv)
        with chestnut.open(tmp_path / "data") as again:
            assert again.url == api.url
        assert len(list(api.rows("streets"))) == 4

    with chestnut.Api(api.url, retries=0) as late, pytest.raises(chestnut.ChestnutError) as gone:
        late.status()
    assert gone.value.code == "unavailable"


def test_a_python_that_is_killed_leaves_the_folder_free(tmp_path):
    script = """if True:
        import chestnut, os, sys
        api = chestnut.open(sys.argv[1], model="none", program=sys.argv[2])
        os.kill(os.getpid(), 9)"""
    killed = subprocess.run([sys.executable, "-c", script, tmp_path, LAUNCHER], cwd=Path(__file__).parents[1] / "src")

    with chestnut.open(tmp_path, model="none", program=LAUNCHER) as api:
        assert (killed.returncode, api.schemas()) == (-9, [])


def test_what_keeps_it_from_starting_is_said(tmp_path):
    (tmp_path / "format").write_text("something else")

    with pytest.raises(chestnut.ChestnutError, match=r"PATH.*docs/install\.md"):
        chestnut.open(tmp_path, program="no-such-chestnut")
    with pytest.raises(chestnut.ChestnutError, match=r"did not start.*format"):
        chestnut.open(tmp_path, program=LAUNCHER)
