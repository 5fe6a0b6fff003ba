"""Turns a caller's arguments into the parts of a request, and splits what is too large for one."""

import itertools
import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias, TypeVar, cast

from chestnut import _json
from chestnut._files import Source
from chestnut._frames import DataFrame, Frame, library_of

Filter: TypeAlias = Mapping[str, object]

T = TypeVar("T")

_BATCH = 1000

# The most matches in one reply of the server, and JSON that one with a small heap still takes.
_MOST_MATCHES = 100_000
_MOST_BYTES = 4 << 20


def several(texts: str | Iterable[str]) -> Iterable[str]:
    return [texts] if isinstance(texts, str) else texts


def fields(joined: str) -> list[str]:
    return [name.strip() for name in joined.split(",")]


def has_name(source: Source) -> bool:
    if isinstance(source, str | os.PathLike):
        return True
    return not library_of(source) and isinstance(getattr(source, "name", None), str)


def records(rows: Iterable[Mapping[str, object]] | DataFrame | Frame) -> list[dict[str, object]]:
    if isinstance(rows, Frame):
        return rows.records()
    if library_of(rows):
        return Frame(rows).records()
    return [_json.cells(row) for row in cast(Iterable[Mapping[str, object]], rows)]


def pairs(by_column: Mapping[str, str] | None) -> list[dict[str, str]]:
    return [{"column": column, "field": field} for column, field in (by_column or {}).items()]


def grouping(
    schema: str, on: str | Sequence[str], same: str | Sequence[str], where: Filter | None, explain: bool
) -> dict[str, object]:
    return {
        "schema": schema,
        "on": list(several(on)),
        "same": list(several(same)),
        "where": where,
        "explain": explain,
    }


def parts(rows: list[T], top: int) -> list[list[T]]:
    """As few parts as the server's limits allow, since the weights are learned from each request's rows."""
    count = max(math.ceil(len(rows) * max(top, 1) / _MOST_MATCHES), math.ceil(len(_json.encode(rows)) / _MOST_BYTES))
    size = max(1, min(math.ceil(len(rows) / count), _MOST_MATCHES // max(top, 1)))
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(itertools.islice(remaining, _BATCH)):
        yield batch
