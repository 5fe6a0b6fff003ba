"""Keys, and servers that are missing, silent, cut off or something else."""

import contextlib
import http.server
import pickle
import socket
import threading

import pytest

from chestnut import Api, ChestnutError


def failure_of(call):
    with pytest.raises(ChestnutError) as raised:
        call()
    return raised.value


@contextlib.contextmanager
def answering(status, body, length=None):
    """An Api for a server that gives every request this reply."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(status)
            self.send_header("Content-Length", str(length or len(body)))
            self.end_headers()
            self.wfile.write(body)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as stub:
        thread = threading.Thread(target=stub.handle_request)
        thread.start()
        with Api(f"http://127.0.0.1:{stub.server_port}", retries=0) as api:
            yield api
        thread.join()


def test_keys_and_a_server_that_has_gone(own_server, streets_csv, tmp_path):
    large = tmp_path / "large.csv"
    large.write_text("n\n" + "1\n" * 10_000_000)
    token = own_server.command("keys", "create", "--user", "acme")["token"]

    with (
        Api(own_server.url, token=token + "\n") as acme,
        Api(own_server.url, token=token, tenant="other") as other,
        Api(own_server.url) as anyone,
    ):
        acme.load(streets_csv)
        assert acme.flow().id().row_embeddings_query("walnut avenue", "streets")[0].text == "WALNUT AVE"
        assert failure_of(other.status).code == "forbidden"
        assert failure_of(lambda: anyone.flow().id().rows_query("{ streets { id } }")).code == "unauthenticated"
        assert failure_of(lambda: anyone.load(large)).code == "unauthenticated"
        assert token not in repr(acme)

        own_server.kill()
        gone = failure_of(acme.status)

    assert gone.code == "unavailable"
    assert own_server.url in str(gone)


def test_a_silent_server_times_out():
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        Api(f"http://127.0.0.1:{silent.getsockname()[1]}", timeout=0.05) as api,
    ):
        assert failure_of(api.status).code == "unavailable"


@pytest.mark.parametrize(("status", "body"), [(502, b"<h1>Bad Gateway</h1>"), (200, b"Welcome"), (404, b"{}")])
def test_another_kind_of_server_is_named(status, body):
    with answering(status, body) as api:
        assert f"status {status}, and not as Chestnut does" in str(failure_of(lambda: api.search("elm")))


def test_an_export_that_is_cut_off_leaves_no_file(tmp_path):
    with answering(200, b'{"chunk": "aWQK"}\n') as api:
        assert "cut off" in str(failure_of(lambda: api.export("streets", tmp_path / "out.csv")))

    assert list(tmp_path.iterdir()) == []


def test_a_reply_that_breaks_off_is_no_reply():
    with answering(200, b'{"verdict": "none"', length=100) as api:
        assert "broke off" in str(failure_of(lambda: api.search("elm")))


def test_a_search_has_its_reason():
    with answering(200, b'{"verdict": "ambiguous", "reason": "unsure", "matches": []}') as api:
        assert api.search("elm").reason == "unsure"


def test_keys_that_a_newer_server_adds_are_passed_over():
    with answering(200, b'{"verdict": "none", "matches": [], "novelty": 1}') as api:
        assert api.search("elm").verdict == "none"


@pytest.mark.parametrize("url", ["localhost:8088", "", "http://", "http://host:port"])
def test_a_bad_url_is_refused_at_once(url):
    assert failure_of(lambda: Api(url)).code == "invalid_request"


def test_a_garbled_token_is_not_quoted():
    assert "secret" not in str(failure_of(lambda: Api(token="secret\nkey")))


def test_errors_cross_processes():
    copy = pickle.loads(pickle.dumps(ChestnutError("not_found", "There is none.")))

    assert (copy.code, str(copy)) == ("not_found", "There is none.")
