"""Requests to the server. Whatever goes wrong with one becomes a ChestnutError."""

import base64
import contextlib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import IO, Any
from urllib.parse import quote

import httpx

from chestnut import _json, _options
from chestnut._errors import ChestnutError
from chestnut._files import Listener, Upload
from chestnut._results import Progress
from chestnut._retries import Retries

_CONNECT_SECONDS = 10.0
_EVENTS = "application/x-ndjson"
_UNCERTAIN = "A change may or may not have been made."
# What a server, or a proxy before it, may refuse or resolve in a path however it is escaped.
_UNFIT_FOR_A_PATH = re.compile(r"[/\\\x00-\x1f\x7f]|^\.\.?$")


@dataclass(frozen=True)
class Route:
    path: str
    query: Mapping[str, str] = field(default_factory=dict)

    def __truediv__(self, segment: str) -> "Route":
        return Route(f"{self.path}/{segment}", self.query)

    def named(self, parameter: str, name: str) -> "Route":
        """Adds a name that a user chose. `parameter` is what the server calls that part of the path."""
        if not name.strip():
            raise ChestnutError("invalid_request", f"A {parameter} needs a name that is not blank.")
        if _UNFIT_FOR_A_PATH.search(name):
            return Route(f"{self.path}/-", {**self.query, parameter: name})
        return self / quote(name, safe="")


class Http:
    def __init__(self, url: str, token: str | None, timeout: float | None, retries: int) -> None:
        self._retries = retries
        headers = dict(_json.MARK_DECIMALS)
        if token:
            # Checked here, since the error of the HTTP library would quote it.
            if not re.fullmatch(r"[!-~]+", token.strip()):
                raise ChestnutError("invalid_request", "The token has characters that no key has. Copy it again.")
            headers["Authorization"] = f"Bearer {token.strip()}"
        base = _parse(url)
        self.url = str(base.copy_with(userinfo=b"")).rstrip("/")
        self._client = httpx.Client(
            base_url=base, headers=headers, timeout=httpx.Timeout(timeout, connect=timeout or _CONNECT_SECONDS)
        )

    def close(self) -> None:
        self._client.close()

    def call(self, method: str, route: Route, body: object = None) -> Any:
        """Only a GET is sent again."""
        return self._call(method, route, _content(body), Retries(self._retries if method == "GET" else 0))

    def read(self, route: Route, body: object) -> Any:
        """Posts a request that changes nothing, and so may be sent again."""
        return self._call("POST", route, _content(body), Retries(self._retries))

    def write(self, route: Route, body: object, idempotency_key: str) -> Any:
        """Posts a change that the server makes once, however often it is sent under its key."""
        if not re.fullmatch(r"[!-~]{1,255}", idempotency_key):
            raise ChestnutError(
                "invalid_request",
                "An idempotency key has 1 to 255 ASCII characters and no spaces. A random UUID will do.",
            )
        request = _content(body)
        request["headers"]["Idempotency-Key"] = idempotency_key
        return self._call("POST", route, request, Retries(self._retries))

    def _call(self, method: str, route: Route, request: Mapping[str, Any], retries: Retries) -> Any:
        while True:
            try:
                with self._send(method, route, **request) as response:
                    reply = self._parsed(response, response.read())
                # TrustGraph's routes fail with status 200.
                _raise_if_error(reply)
            except ChestnutError as failure:
                if not retries.pause_after(failure):
                    raise
            else:
                if not (_reports_outage(reply) and retries.pause()):
                    return reply

    def lines(self, route: Route, body: object) -> Iterator[bytes]:
        """Reads lines. The request may be sent again until the first has been passed on."""
        request = _content(body)
        retries = Retries(self._retries)
        while True:
            try:
                with self._send("POST", route, **request) as response:
                    for line in _lines(response):
                        retries = Retries(0)
                        yield line
            except ChestnutError as failure:
                if not retries.pause_after(failure):
                    raise
            else:
                return

    def download(self, route: Route, body: Mapping[str, object], output: IO[bytes]) -> Any:
        """Makes a long call that changes nothing. It may be sent again until the first of its file is written."""
        retries = Retries(self._retries)

        def save(chunk: bytes) -> None:
            nonlocal retries
            retries = Retries(0)
            output.write(chunk)

        while True:
            try:
                return self._follow(route, _content(body), None, {"chunk": save})
            except ChestnutError as failure:
                if not retries.pause_after(failure):
                    raise

    def follow(
        self,
        route: Route,
        body: Mapping[str, object],
        listener: Listener | None,
        *,
        upload: Upload | None = None,
        output: IO[bytes] | None = None,
        unmatched: IO[bytes] | None = None,
    ) -> Any:
        """Makes a long call, passes on its progress and any file that it makes, and returns its result."""
        request = _content(body)
        if upload:
            options = _json.encode({**body, "files": upload.descriptions()})
            request = {"data": {"options": options}, "files": upload.parts()}
        files = {"chunk": output, "unmatched_chunk": unmatched}
        return self._follow(
            route, request, listener, {key: file.write for key, file in files.items() if file is not None}
        )

    def _follow(
        self,
        route: Route,
        request: dict[str, Any],
        listener: Listener | None,
        saves: Mapping[str, Callable[[bytes], object]],
    ) -> Any:
        request["headers"] = {**request.get("headers", {}), "Accept": _EVENTS}
        result = None
        with self._send("POST", route, **request) as response:
            for line in _lines(response):
                event = self._parsed(response, line)
                _raise_if_error(event)
                for key in saves.keys() & event.keys():
                    saves[key](base64.b64decode(event[key]))
                if "progress" in event and listener:
                    step, done, total = (event["progress"][key] for key in ("step", "done", "total"))
                    listener(Progress(step=step, done=done, total=total if total >= 0 else None))
                result = event.get("result", result)
        if result is None:
            raise ChestnutError("unavailable", f"The reply from {self.url} was cut off. {_UNCERTAIN}")
        told = {key: result[key] for key in ("warnings", "stops", "changes", "first_rejected") if key in result}
        return result | _options.spell(told, result.get("options", []))

    @contextlib.contextmanager
    def _send(self, method: str, route: Route, **request: Any) -> Iterator[httpx.Response]:
        try:
            with self._client.stream(method, route.path, params=dict(route.query), **request) as response:
                if not response.is_success:
                    _raise_if_error(self._parsed(response, response.read()))
                    raise self._not_chestnut(response)
                yield response
        except (httpx.ConnectError, httpx.ConnectTimeout) as failure:
            raise ChestnutError(
                "unavailable", f'Cannot reach {self.url}: {failure}. Is "chestnut serve" running there?'
            ) from failure
        except httpx.RequestError as failure:
            raise ChestnutError(
                "unavailable", f"The call to {self.url} broke off: {failure}. {_UNCERTAIN}"
            ) from failure

    def _parsed(self, response: httpx.Response, text: bytes) -> dict[str, Any]:
        with contextlib.suppress(ValueError):
            reply = _json.decode(text)
            if isinstance(reply, dict):
                return reply
        raise self._not_chestnut(response)

    def _not_chestnut(self, response: httpx.Response) -> ChestnutError:
        failure = ChestnutError(
            "unavailable",
            f"{self.url} answered with status {response.status_code}, and not as Chestnut does."
            " Check the URL, and any proxy on the way.",
        )
        failure.__cause__ = httpx.HTTPStatusError(response.reason_phrase, request=response.request, response=response)
        return failure


def _parse(url: str) -> httpx.URL:
    with contextlib.suppress(httpx.InvalidURL):
        parsed = httpx.URL(url)
        if parsed.scheme in ("http", "https") and parsed.host:
            return parsed
    raise ChestnutError("invalid_request", "The server's URL must look like http://127.0.0.1:8088.")


def _content(body: object) -> dict[str, Any]:
    if body is None:
        return {}
    content = body if isinstance(body, bytes) else _json.encode(body)
    return {"content": content, "headers": {"Content-Type": "application/json"}}


def _raise_if_error(reply: Mapping[str, Any]) -> None:
    error = reply.get("error")
    if isinstance(error, dict) and "message" in error:
        mentions = error.get("options", [])
        options = {mention["option"]: mention["value"] for mention in mentions}
        raise ChestnutError(str(error.get("code", "internal")), _options.spell(error["message"], mentions), options)


def _reports_outage(reply: Mapping[str, Any]) -> bool:
    """GraphQL reports a store's failure inside its reply."""
    return any((error.get("extensions") or {}).get("code") == "unavailable" for error in reply.get("errors") or ())


def _lines(response: httpx.Response) -> Iterator[bytes]:
    """The lines that are not blank. Those of httpx also end at characters that JSON's strings may hold."""
    unfinished: list[bytes] = []
    for piece in response.iter_bytes():
        *ends, rest = piece.split(b"\n")
        for end in ends:
            line = b"".join([*unfinished, end])
            unfinished.clear()
            if line.strip():
                yield line
        unfinished.append(rest)
    if last := b"".join(unfinished).strip():
        yield last
