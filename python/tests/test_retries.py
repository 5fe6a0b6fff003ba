"""Calls through a proxy that loses or refuses some of them, to a real server."""

import http.server
import io
import threading
import uuid

import httpx
import pytest

from chestnut import Api, ChestnutError

NOTE = [{"text": "elm"}]
BUSY = (503, b'{"error": {"code": "unavailable", "message": "Busy."}}')
OUTAGE_IN_GRAPHQL = (200, b'{"data": null, "errors": [{"message": "Away.", "extensions": {"code": "unavailable"}}]}')
LOST_REPLY = None


class Proxy(http.server.BaseHTTPRequestHandler):
    """Answers with its server's `faults` in turn, and then passes requests on."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.keys.append(self.headers.get("Idempotency-Key"))
        reply = self.server.faults.pop(0) if self.server.faults else "pass"
        if not isinstance(reply, tuple):
            headers = {name: value for name, value in self.headers.items() if name != "Host"}
            passed = httpx.request(self.command, self.server.target + self.path, content=body, headers=headers)
            if reply is LOST_REPLY:
                return
            reply = (passed.status_code, passed.content)
        self.send_response(reply[0])
        self.send_header("Content-Length", str(len(reply[1])))
        self.end_headers()
        self.wfile.write(reply[1])

    def do_GET(self):
        self.do_POST()

    def do_PUT(self):
        self.do_POST()


@pytest.fixture
def proxy(server):
    with http.server.HTTPServer(("127.0.0.1", 0), Proxy) as running:
        running.target, running.faults, running.keys = server.url, [], []
        thread = threading.Thread(target=running.serve_forever, args=(0.01,))
        thread.start()
        yield running
        running.shutdown()
        thread.join()


@pytest.fixture
def api(proxy):
    with Api(f"http://127.0.0.1:{proxy.server_port}", tenant=uuid.uuid4().hex, retries=2) as client:
        client.put_schema("notes", {"fields": [{"name": "text"}]})
        proxy.keys.clear()
        yield client


def test_each_write_adds_its_rows_once_though_replies_are_lost(api, proxy):
    proxy.faults += [LOST_REPLY, BUSY]

    assert [api.write("notes", NOTE).stored for _ in range(2)] == [1, 1]

    assert proxy.keys[0] == proxy.keys[1] == proxy.keys[2] != proxy.keys[3]
    assert list(api.rows("notes")) == NOTE * 2


def test_a_write_that_gave_up_is_repeated_under_its_key(api, proxy):
    proxy.faults += [LOST_REPLY] * 3

    with pytest.raises(ChestnutError, match="broke off"):
        api.write("notes", NOTE, idempotency_key="monday")
    api.write("notes", NOTE, idempotency_key="monday")

    assert list(api.rows("notes")) == NOTE
    with pytest.raises(ChestnutError, match="other rows"):
        api.write("notes", NOTE * 2, idempotency_key="monday")
    with pytest.raises(ChestnutError, match="ASCII"):
        api.write("notes", NOTE, idempotency_key="lundi été")


def test_reads_are_sent_again(api, proxy):
    api.write("notes", NOTE)

    proxy.faults += [(502, b"<h1>Bad Gateway</h1>")]
    assert api.status().tables[0].rows == 1
    proxy.faults += [OUTAGE_IN_GRAPHQL]
    assert api.query("{ notes { text } }").data == {"notes": NOTE}
    proxy.faults += ["pass", LOST_REPLY]
    assert list(api.rows("notes")) == NOTE
    proxy.faults += [BUSY]
    assert api.export("notes", io.BytesIO(), format="csv") == 1


@pytest.mark.parametrize(
    ("fault", "call"),
    [
        (BUSY, lambda api: api.delete("notes", where={})),
        ((404, b"Not here"), lambda api: api.status()),
        ((200, b'{"chunk": "aWQK"}\n'), lambda api: api.export("notes", io.BytesIO(), format="csv")),
    ],
    ids=["a delete", "another kind of server", "an export that has begun"],
)
def test_what_is_sent_once(api, proxy, fault, call):
    proxy.faults += [fault]

    with pytest.raises(ChestnutError) as raised:
        call(api)

    assert (raised.value.code, len(proxy.keys)) == ("unavailable", 1)
