"""Makes results from the JSON of a reply."""

import dataclasses
import functools
import types
import typing
from typing import Any, TypeVar

T = TypeVar("T")


def build(kind: type[T], parsed: Any) -> T:
    """Makes a result, or a list of them, from parsed JSON. Keys that a newer server adds are passed over."""
    if typing.get_origin(kind) is list:
        (item,) = typing.get_args(kind)
        return typing.cast(T, [build(item, each) for each in parsed])
    if typing.get_origin(kind) is types.UnionType and parsed is not None:
        return typing.cast(T, build(typing.get_args(kind)[0], parsed))
    if not dataclasses.is_dataclass(kind):
        return typing.cast(T, parsed)
    parts = {name: build(part, parsed[name]) for name, part in _parts(kind).items() if name in parsed}
    return typing.cast(T, kind(**parts))


@functools.cache
def _parts(kind: type) -> dict[str, Any]:
    return typing.get_type_hints(kind)
