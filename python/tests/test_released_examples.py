"""The examples of 0.1's manual, as they were released. Only the server's port is filled in."""

import contextlib
import re
from pathlib import Path

import pytest

from conftest import STREETS, Server

PAGE = Path(__file__).parents[2] / "cli/src/test/resources/examples-of-0.1/python.md"


@pytest.mark.usefixtures("model")
def test_the_examples_run_in_order(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("streets.csv").write_text(STREETS, encoding="utf-8")
    for number, name in enumerate(["north.csv", "south.csv"], start=5):
        Path(name).write_text(f"id,street_name,city,zip\n{number},CAFÉ ROW,Salem,01970\n", encoding="windows-1252")
    examples = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)

    with contextlib.closing(Server(tmp_path / "data")) as server:
        names = {}
        for example in examples:
            if "api.flow()" in example:
                # It takes for granted that the collection geo has streets.
                names["api"].load("streets.csv", collection="geo")
            exec(example.replace("http://127.0.0.1:8088", server.url), names)
        names["api"].close()

    printed = capsys.readouterr().out
    assert "matched CHESTNUT ST" in printed
    assert "{'streets_aggregate': [{'count': 4}]}" in printed
    assert names["report"].stored == 2
    assert "invalid_request" in printed
    assert "street_name ['CHESTNUT ST'] CHESTNUT ST" in printed
