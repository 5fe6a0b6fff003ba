"""Turns results into the tables of pandas, Polars and Arrow."""

import datetime
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from chestnut._frames import Frame, need

_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
_NANOSECONDS = re.compile(r"\.\d{6}(\d{1,3})")
_LONGS = range(-(2**63) + 1, 2**63)
_DECIMAL_DIGITS = 38


@dataclass(frozen=True)
class Column:
    """Values of a field's type, as calls return them. A column of no type is text."""

    name: str
    type: str | None
    values: Sequence[Any]


def columns_of(types: Mapping[str, str], rows: Iterable[Mapping[str, Any] | None], prefix: str = "") -> list[Column]:
    values: dict[str, list[Any]] = {name: [] for name in types}
    for row in rows:
        for name, column in values.items():
            column.append(None if row is None else row.get(name))
    return [Column(prefix + name, types[name], column) for name, column in values.items()]


class Tabular:
    """A result that can be a table. Where it answers a caller's table, that one's columns and index come first."""

    def _table(self) -> tuple[Frame | None, list[Column]]:
        raise NotImplementedError

    def to_pandas(self) -> Any:
        """A `pandas.DataFrame`, whose integers and flags can be null."""
        pandas = need("pandas")
        given, columns = self._beside("pandas")
        table = pandas.DataFrame({name: _for_pandas(column) for name, column in columns.items()})
        if given is None:
            return table
        both = pandas.concat([given.reset_index(drop=True), table], axis="columns")
        return both.set_axis(given.index)

    def to_polars(self) -> Any:
        """A `polars.DataFrame`."""
        given, columns = self._beside("polars")
        series = [_for_polars(column).alias(name) for name, column in columns.items()]
        return need("polars").DataFrame(series) if given is None else given.hstack(series)

    def to_arrow(self) -> Any:
        """A `pyarrow.Table`."""
        given, columns = self._beside("pyarrow")
        arrays = {name: _for_arrow(column) for name, column in columns.items()}
        if given is None:
            return need("pyarrow").table(arrays)
        for name, array in arrays.items():
            given = given.append_column(name, array)
        return given

    def _beside(self, library: str) -> tuple[Any, dict[str, "_Typed"]]:
        """The caller's table if it is of this library, and the other columns under names that are free."""
        frame, columns = self._table()
        given = frame.table if frame is not None and frame.library == library else None
        if frame is not None and given is None:
            rows = list(frame.rows())
            described = enumerate(zip(frame.names, frame.types(), strict=True))
            columns = [Column(name, kind, [row[place] for row in rows]) for place, (name, kind) in described] + columns
        taken = set() if given is None else set(given.column_names if library == "pyarrow" else given.columns)
        named: dict[str, _Typed] = {}
        for column in columns:
            name, number = column.name, 1
            while name in taken or name in named:
                number += 1
                name = f"{column.name}_{number}"
            named[name] = _typed(column)
        return given, named


@dataclass(frozen=True)
class _Typed:
    """Values in a form that all three libraries take. Timestamps count `unit`s since 1970."""

    kind: str
    values: list[Any]
    unit: str = "us"
    zone: str | None = None


def _typed(column: Column) -> _Typed:
    """Text, unless a type holds every value exactly."""

    def each(convert: Callable[[Any], Any]) -> list[Any]:
        return [None if value is None else convert(value) for value in column.values]

    try:
        if column.type in ("integer", "long", "float"):
            return _numbers(each(lambda value: Decimal(str(value))), whole=column.type != "float")
        if column.type == "boolean" and all(value in (None, True, False) for value in column.values):
            return _Typed("boolean", list(column.values))
        if column.type == "date":
            return _Typed("date", each(datetime.date.fromisoformat))
        if column.type == "time" and not any(each(_NANOSECONDS.search)):
            return _Typed("time", each(datetime.time.fromisoformat))
        if column.type == "timestamp":
            zone = "UTC" if any(each(lambda text: datetime.datetime.fromisoformat(text).tzinfo)) else None
            nanoseconds = each(_nanoseconds)
            if not any(count % 1000 for count in nanoseconds if count):
                return _Typed("timestamp", [count and count // 1000 for count in nanoseconds], "us", zone)
            if all(count in _LONGS for count in nanoseconds if count):
                return _Typed("timestamp", nanoseconds, "ns", zone)
    except (ValueError, TypeError, ArithmeticError):
        # A field that was retyped may still hold text of its former type.
        pass
    return _Typed("string", each(str))


def _numbers(numbers: list[Decimal | None], *, whole: bool) -> _Typed:
    present = [number for number in numbers if number is not None]
    if whole and all(number == int(number) and int(number) in _LONGS for number in present):
        return _Typed("integer", [None if number is None else int(number) for number in numbers])
    if not whole and all(Decimal(repr(float(number))) == number for number in present):
        return _Typed("float", [None if number is None else float(number) for number in numbers])
    decimals = max(0, *(-int(number.as_tuple().exponent) for number in present))
    if decimals + max(0, *(number.adjusted() + 1 for number in present)) > _DECIMAL_DIGITS:
        raise ValueError("too many digits for a decimal")
    return _Typed("decimal", numbers)


def _nanoseconds(text: str) -> int:
    time = datetime.datetime.fromisoformat(text)
    since = time.replace(tzinfo=time.tzinfo or datetime.UTC) - _EPOCH
    rest = _NANOSECONDS.search(text)
    return since // datetime.timedelta(microseconds=1) * 1000 + (int(rest[1].ljust(3, "0")) if rest else 0)


def _for_pandas(column: _Typed) -> Any:
    pandas = need("pandas")
    if column.kind == "timestamp":
        times = pandas.Series(need("numpy").array(column.values, dtype=f"datetime64[{column.unit}]"))
        return times.dt.tz_localize(column.zone)
    dtypes = {"integer": "Int64", "float": "float64", "boolean": "boolean", "string": "string"}
    return pandas.Series(column.values, dtype=dtypes.get(column.kind, object))


def _for_polars(column: _Typed) -> Any:
    polars = need("polars")
    if column.kind == "timestamp":
        return polars.Series(column.values, dtype=polars.Int64).cast(polars.Datetime(column.unit, column.zone))
    if column.kind == "decimal":
        scale = max(0, *(-number.as_tuple().exponent for number in column.values if number is not None))
        return polars.Series(column.values, dtype=polars.Decimal(_DECIMAL_DIGITS, scale))
    dtypes = {"integer": "Int64", "float": "Float64"}
    return polars.Series(column.values, dtype=getattr(polars, dtypes.get(column.kind, column.kind.title())))


def _for_arrow(column: _Typed) -> Any:
    arrow = need("pyarrow")
    types = {
        "integer": arrow.int64(),
        "float": arrow.float64(),
        "boolean": arrow.bool_(),
        "string": arrow.string(),
        "date": arrow.date32(),
        "time": arrow.time64("us"),
        "timestamp": arrow.timestamp(column.unit, column.zone),
    }
    return arrow.array(column.values, types.get(column.kind))
