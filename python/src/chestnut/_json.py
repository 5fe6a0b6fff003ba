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
    return json.dumps(value, separators=(",", ":"), default=_plain).encode()


def cells(row: Mapping[str, object]) -> dict[str, object]:
    """A row in which NaN, as data frames mark a missing value, is None."""
    if not isinstance(row, Mapping):
        raise TypeError(f"Give a list of rows, each a dict from name to value, and not a {type(row).__name__}.")
    return {name: None if isinstance(value, float) and math.isnan(value) else value for name, value in row.items()}


def _plain(value: object) -> object:
    if isinstance(value, Decimal | uuid.UUID):
        return str(value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, set | frozenset):
        return list(value)
    # NumPy's arrays and numbers.
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"Chestnut has no type for a {type(value).__name__}. Turn it into text or a number.")
