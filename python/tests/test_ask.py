import contextlib
import http.server
import json
import threading
from pathlib import Path

import pytest

from chestnut import Api, ChestnutError
from conftest import Server


class Chat(http.server.BaseHTTPRequestHandler):
    """Plans a count of the street that the question ends in."""

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        street = request["messages"][-1]["content"].rpartition(" are called ")[2]
        plan = {
            "from": "streets",
            "select": ["count(*)"],
            "where": [{"field": "street_name", "op": "=", "value": street}],
        }
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": json.dumps(plan)}}]}).encode())


def test_a_question_is_answered_or_asked_back(tmp_path: Path, streets_csv: Path) -> None:
    with http.server.HTTPServer(("127.0.0.1", 0), Chat) as chat:
        threading.Thread(target=chat.serve_forever, daemon=True).start()
        options = ("--model", "none", "--language-model", f"http://127.0.0.1:{chat.server_port}")
        with contextlib.closing(Server(tmp_path / "data", *options)) as server, Api(server.url) as api:
            api.load(streets_csv)
            answer = api.ask("How many streets are called Chestnut Street")
            unsure = api.ask("How many streets are called Dover")
        chat.shutdown()

    assert answer.data == {"streets_aggregate": [{"count": 2}]}
    assert answer.values[0].stored == ["CHESTNUT ST"]
    assert unsure.data is None
    assert unsure.questions[0].candidates[0].field == "city"


def test_a_server_with_no_language_model_says_how_to_set_one(api: Api) -> None:
    with pytest.raises(ChestnutError, match="CHESTNUT_LANGUAGE_MODEL"):
        api.ask("How many streets are there?")
