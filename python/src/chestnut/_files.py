"""The files that calls read and write, as paths or as open streams."""

import contextlib
import os
import secrets
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any, Literal, TypeAlias, TypedDict

from chestnut._errors import ChestnutError
from chestnut._results import Progress

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]
Destination: TypeAlias = str | os.PathLike[str] | IO[bytes]
Listener: TypeAlias = Callable[[Progress], object]
OutputFormat: TypeAlias = Literal["csv", "tsv", "json", "jsonl", "xlsx"]

_FORMATS_BY_ENDING = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".xlsx": "xlsx",
}


class ReadOptions(TypedDict, total=False):
    """How to read a file, as the command line's options of the same names. What is left out is found from the file."""

    format: Literal["csv", "tsv", "json", "jsonl", "xml", "xlsx"]
    encoding: str
    delimiter: str
    path: str
    sheet: str
    no_header: bool
    skip_rows: int
    header_rows: int
    skip_footer: int
    nulls: list[str]
    date_order: Literal["dmy", "mdy", "ymd"]
    decimal: Literal[".", ","]


class Upload(contextlib.AbstractContextManager["Upload"]):
    """Files on their way to the server. They are read a piece at a time, and each path is open only meanwhile."""

    def __init__(self, sources: Sequence[Source], listener: Listener | None) -> None:
        self._sources = sources
        self._listener = listener
        self._opened = contextlib.ExitStack()
        self._sent = 0
        sizes = [_size(source) for source in sources]
        self._total = None if None in sizes else sum(size for size in sizes if size)

    def descriptions(self) -> list[dict[str, str]]:
        return [_describe(source) for source in self._sources]

    def parts(self) -> list[tuple[str, tuple[str, Any]]]:
        return [("file", ("file", _Reader(self._pieces(source)))) for source in self._sources]

    def __exit__(self, *failure: object) -> None:
        self._opened.close()

    def _pieces(self, source: Source) -> Iterator[bytes]:
        if isinstance(source, str | os.PathLike):
            with self._opened.enter_context(open(source, "rb")) as stream:
                yield from self._pieces(stream)
            return
        while piece := source.read(1 << 16):
            data = piece.encode() if isinstance(piece, str) else piece
            yield data
            self._sent += len(data)
            if self._listener:
                self._listener(Progress(step="uploading", done=self._sent, total=self._total))


class _Reader:
    """Offers httpx nothing but `read`. Given more, it would rewind a stream, and take a pipe's size to be 0."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces = pieces

    def read(self, size: int = -1) -> bytes:
        return next(self._pieces, b"")


@contextlib.contextmanager
def writing(destination: Destination) -> Iterator[IO[bytes]]:
    """A file at a path is replaced only once the new one is whole."""
    if not isinstance(destination, str | os.PathLike):
        yield destination
        return
    path = Path(destination)
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    path = path.resolve()
    draft = path.with_name(f".chestnut-{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as stream:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            yield stream
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def format_of(destination: Destination) -> str:
    """By a path's ending. A stream gets CSV."""
    if not isinstance(destination, str | os.PathLike):
        return "csv"
    path = Path(destination)
    if path.suffix.lower() not in _FORMATS_BY_ENDING:
        endings = ", ".join(_FORMATS_BY_ENDING)
        raise ChestnutError("invalid_request", f'"{path.name}" names no format. End it with one of {endings}.')
    return _FORMATS_BY_ENDING[path.suffix.lower()]


def _size(source: Source) -> int | None:
    if not isinstance(source, str | os.PathLike):
        return None
    # Raises for a missing file, before anything is sent.
    size = os.stat(source).st_size
    return size if os.path.isfile(source) else None


def _describe(source: Source) -> dict[str, str]:
    if isinstance(source, str | os.PathLike):
        path = Path(os.path.abspath(source))
        return {"name": path.name, "source": path.as_uri()}
    name = getattr(source, "name", None)
    return {"name": os.path.basename(name) if isinstance(name, str) and name else "upload"}
