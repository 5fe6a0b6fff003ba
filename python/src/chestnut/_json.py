"""JSON in which no digit is lost."""

import datetime
import json
import math
import uuid
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

# Asks the server to write every value of a float field with a lower-case e, which no integer or score has.
MARK_DECIMALS = {"Chestnut-Decimals": "marked"}

_FROM_INTEGER: dict[str, Callable[[int], object]] = {"float": Decimal, "long": str}


def decode(text: bytes) -> Any:
    return json.loads(text, parse_float=lambda digits: Decimal(digits) if "e" in digits else float(digits))


def decode_exported(line: bytes, types: Mapping[str, str]) -> dict[str, Any]:
    """A row as other calls give it. An export writes a long, and a whole decimal, as it does an integer."""
    row: dict[str, Any] = json.loads(line, parse_float=Decimal)
    for name, value in row.items():
        if isinstance(value, int) and (convert := _FROM_INTEGER.get(types.get(name, ""))):
            row[name] = convert(value)
    return row


def encode(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), default=plain).encode()


def cells(row: Mapping[str, object]) -> dict[str, object]:
    """A row in which every mark of a missing value is None."""
    if not isinstance(row, Mapping):
        raise TypeError(f"Give a list of rows, each a dict from name to value, and not a {type(row).__name__}.")
    return {name: None if is_missing(value) else value for name, value in row.items()}


def is_missing(value: object) -> bool:
    """Whether it is NaN, or the NaT or NA of pandas or NumPy."""
    if isinstance(value, float):
        return math.isnan(value)
    if isinstance(value, Decimal):
        return value.is_nan()
    return (
        type(value).__module__.startswith(("pandas", "numpy"))
        and str(value) in ("nan", "NaT", "<NA>")
        and not isinstance(value, str)
    )


def plain(value: object) -> object:
    if isinstance(value, Decimal | uuid.UUID):
        return str(value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return list(value)
    # As a Python object, one of NumPy's timestamps may be a count of nanoseconds.
    if type(value).__name__ == "datetime64":
        return str(value)
    # Widened to Python's float, 0.1 would become 0.10000000149.
    if type(value).__name__ in ("float16", "float32"):
        return float(str(value))
    # NumPy's arrays and numbers.
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"Chestnut has no type for a {type(value).__name__}. Turn it into text or a number.")
