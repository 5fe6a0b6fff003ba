"""The files that calls read and write, as paths or as open streams."""

import contextlib
import os
import re
import secrets
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any, Literal, TypeAlias, TypedDict, cast

from chestnut._errors import ChestnutError
from chestnut._frames import DataFrame, Frame, library_of
from chestnut._results import Progress

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str] | DataFrame
Destination: TypeAlias = str | os.PathLike[str] | IO[bytes]
Listener: TypeAlias = Callable[[Progress], object]
OutputFormat: TypeAlias = Literal["csv", "tsv", "json", "jsonl", "xlsx", "parquet"]

_FORMATS_BY_ENDING = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".xlsx": "xlsx",
    ".parquet": "parquet",
}

# Markers, checksums and the files of a job that is still running.
_NO_PART = re.compile(r"(^|/)(\.|_[^=/]*(/|$))")


class ReadOptions(TypedDict, total=False):
    """How to read a file, as the command line's options of the same names. What is left out is found from the file."""

    format: Literal["csv", "tsv", "json", "jsonl", "xml", "xlsx", "parquet", "xls", "ods", "html"]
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
            with self._opened.enter_context(
                _zipped(Path(source)) if os.path.isdir(source) else open(source, "rb")
            ) as stream:
                yield from self._pieces(stream)
            return
        pieces = Frame(source).lines() if library_of(source) else _read(cast(IO[bytes] | IO[str], source))
        for data in pieces:
            yield data
            self._sent += len(data)
            if self._listener:
                self._listener(Progress(step="uploading", done=self._sent, total=self._total))


def _read(stream: IO[bytes] | IO[str]) -> Iterator[bytes]:
    while piece := stream.read(1 << 16):
        yield piece.encode() if isinstance(piece, str) else piece


@contextlib.contextmanager
def _zipped(folder: Path) -> Iterator[IO[bytes]]:
    """A folder's Parquet files as one archive, which the server reads as it would the folder."""
    with tempfile.TemporaryFile() as archive:
        with zipfile.ZipFile(archive, "w", strict_timestamps=False) as parts:
            for name in _parts_in(folder):
                parts.write(folder / name, name)
        archive.seek(0)
        yield archive


def _parts_in(folder: Path) -> list[str]:
    if (folder / "_delta_log").is_dir() or (folder / "metadata").is_dir():
        raise ChestnutError(
            "invalid_request",
            f"{folder} is a Delta or Iceberg table, whose files hold old versions of rows too. Export it as Parquet.",
        )
    root = folder.resolve()
    files = sorted(Path(parent, name) for parent, _, names in os.walk(root, followlinks=True) for name in names)
    parts: dict[Path, str] = {}
    for file in files:
        name, real = file.relative_to(root).as_posix(), file.resolve()
        # A file that a link such as "latest" also leads to is read once, under its own path.
        if not _NO_PART.search(name) and _is_parquet(file) and (real not in parts or real == file):
            parts[real] = name
    if not parts:
        raise ChestnutError("invalid_request", f"{folder} is a folder with no Parquet files. Name the files in it.")
    return sorted(parts.values())


def _is_parquet(file: Path) -> bool:
    """Hive gives its files no ending, and others end in .parq or .parquet.gzip."""
    if file.suffix == ".parquet" or not file.is_file():
        return file.suffix == ".parquet"
    with file.open("rb") as stream:
        return stream.read(4) == b"PAR1"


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
    if os.path.isdir(source):
        _parts_in(Path(source))
    return size if os.path.isfile(source) else None


def _describe(source: Source) -> dict[str, str]:
    if isinstance(source, str | os.PathLike):
        path = Path(os.path.abspath(source))
        return {"name": path.name, "source": path.as_uri()}
    if library_of(source):
        return {"name": "frame"}
    if not hasattr(source, "read"):
        raise TypeError(f"Give a path, an open file or a data frame, and not a {type(source).__name__}.")
    name = getattr(source, "name", None)
    return {"name": os.path.basename(name) if isinstance(name, str) and name else "upload"}
