"""Requests to the server. Whatever goes wrong with one becomes a ChestnutError."""

import base64
import contextlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import IO, Any
from urllib.parse import quote

import httpx

from chestnut import _json
from chestnut._errors import ChestnutError
from chestnut._files import Listener, Upload
from chestnut._results import Progress

_CONNECT_SECONDS = 10.0
_EVENTS = "application/x-ndjson"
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
    def __init__(self, url: str, token: str | None, timeout: float | None) -> None:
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
        with self._send(method, route, **_content(body)) as response:
            reply = self._parsed(response, response.read())
        # TrustGraph's routes fail with status 200.
        _raise_if_error(reply)
        return reply

    def lines(self, route: Route, body: object) -> Iterator[bytes]:
        with self._send("POST", route, **_content(body)) as response:
            yield from _lines(response)

    def follow(
        self,
        route: Route,
        body: Mapping[str, object],
        listener: Listener | None,
        *,
        upload: Upload | None = None,
        output: IO[bytes] | None = None,
    ) -> Any:
        """Makes a long call, passes on its progress and any file that it makes, and returns its result."""
        request = _content(body)
        if upload:
            options = _json.encode({**body, "files": upload.descriptions()})
            request = {"data": {"options": options}, "files": upload.parts()}
        request["headers"] = {**request.get("headers", {}), "Accept": _EVENTS}
        result = None
        with self._send("POST", route, **request) as response:
            for line in _lines(response):
                event = self._parsed(response, line)
                _raise_if_error(event)
                if "chunk" in event and output is not None:
                    output.write(base64.b64decode(event["chunk"]))
                elif "progress" in event and listener:
                    step, done, total = (event["progress"][key] for key in ("step", "done", "total"))
                    listener(Progress(step=step, done=done, total=total if total >= 0 else None))
                result = event.get("result", result)
        if result is None:
            raise ChestnutError("unavailable", f"The reply from {self.url} was cut off. It is safe to call again.")
        return result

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
                "unavailable", f"The call to {self.url} broke off: {failure}. It is safe to call again."
            ) from failure

    def _parsed(self, response: httpx.Response, text: bytes) -> dict[str, Any]:
        with contextlib.suppress(ValueError):
            reply = _json.decode(text)
            if isinstance(reply, dict):
                return reply
        raise self._not_chestnut(response)

    def _not_chestnut(self, response: httpx.Response) -> ChestnutError:
        return ChestnutError(
            "unavailable",
            f"{self.url} answered with status {response.status_code}, and not as Chestnut does."
            " Check the URL, and any proxy on the way.",
        )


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
        raise ChestnutError(str(error.get("code", "internal")), str(error["message"]))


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
