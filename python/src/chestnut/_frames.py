"""Reads the tables of pandas, Polars and Arrow. Each is imported only when a caller uses it."""

import datetime
import importlib
import json
import math
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, Protocol

from chestnut import _json

_BATCH = 10_000

# In this order, since a bool is an int and a datetime a date.
_TYPES: list[tuple[Any, str]] = [
    (bool, "boolean"),
    (int, "integer"),
    (float | Decimal, "float"),
    (datetime.datetime, "timestamp"),
    (datetime.date, "date"),
    (datetime.time, "time"),
    (uuid.UUID, "uuid"),
]
_TYPES_BY_NUMPY_KIND = {"b": "boolean", "i": "integer", "u": "integer", "f": "float", "M": "timestamp"}


class DataFrame(Protocol):
    """A table of pandas, Polars or Arrow, or another that offers Arrow's stream, as DuckDB's results do."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


def library_of(thing: object) -> str | None:
    for kind in type(thing).__mro__:
        library = kind.__module__.partition(".")[0]
        if library in ("pandas", "polars") and kind.__name__ in ("DataFrame", "LazyFrame"):
            return library
    return "pyarrow" if hasattr(thing, "__arrow_c_stream__") and not hasattr(thing, "dtype") else None


def need(library: str) -> Any:
    try:
        return importlib.import_module(library)
    except ImportError as missing:
        raise ImportError(f"This needs {library}. Install it with: pip install {library}") from missing


class Frame:
    """A caller's table, as named and typed columns of plain values. A struct's members get a column each."""

    def __init__(self, table: Any, *, with_index: bool = True) -> None:
        """The named levels of a pandas index are columns too, unless `with_index` is false."""
        self.library = library_of(table)
        self._columns: list[tuple[str, _Column]]
        if self.library == "pandas":
            levels = [name for name in table.index.names if with_index and name is not None and name not in table]
            columns = [(name, table.index.get_level_values(name).to_series()) for name in levels]
            columns += [(name, table.iloc[:, place]) for place, name in enumerate(table.columns)]
            self._columns = [(_heading(name), _PandasColumn(column)) for name, column in columns]
        elif self.library == "polars":
            table = table.collect() if hasattr(table, "collect") else table
            self._columns = [leaf for column in table for leaf in _PolarsColumn.leaves(column.name, column)]
        else:
            table = need("pyarrow").table(table)
            named = zip(table.column_names, table.columns, strict=True)
            self._columns = [leaf for name, column in named for leaf in _ArrowColumn.leaves(name, column)]
        self.table = table
        self.names = [name for name, _ in self._columns]

    def __len__(self) -> int:
        return len(self.table)

    def types(self) -> list[str | None]:
        """None for a column that has neither a type nor a value."""
        return [column.type() for _, column in self._columns]

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """Each cell is None, a bool, an int or text."""
        for start in range(0, len(self), _BATCH):
            batch = [[_cell(value) for value in column.values(start, start + _BATCH)] for _, column in self._columns]
            yield from zip(*batch, strict=True)

    def records(self) -> list[dict[str, Any]]:
        if len(set(self.names)) < len(self.names):
            raise ValueError("Two of the table's columns have one name. Rename one.")
        columns = zip(*self.rows(), strict=True) if len(self) else [()] * len(self.names)
        narrow = [_narrowed(kind, cells) for kind, cells in zip(self.types(), columns, strict=True)]
        return [dict(zip(self.names, row, strict=True)) for row in zip(*narrow, strict=True)]

    def lines(self, *, numbered_as: str | None = None) -> Iterator[bytes]:
        """The table as JSON Lines with declared types, perhaps with a last column that counts the rows from 0."""
        columns = [{"name": name, "type": kind} for name, kind in zip(self.names, self.types(), strict=True)]
        counter = [] if numbered_as is None else [{"name": numbered_as, "type": "integer"}]
        piece = [_json.encode({"@columns": columns + counter})]
        encode = json.JSONEncoder(separators=(",", ":")).encode
        for position, row in enumerate(self.rows()):
            piece.append(encode((*row, position) if counter else row).encode())
            if len(piece) == _BATCH:
                yield b"\n".join(piece) + b"\n"
                piece = []
        yield b"\n".join(piece) + b"\n"


class _Column:
    def __init__(self, column: Any) -> None:
        self._column = column

    def values(self, start: int, end: int) -> Iterable[Any]:
        raise NotImplementedError

    def type(self) -> str | None:
        raise NotImplementedError


class _PandasColumn(_Column):
    def values(self, start: int, end: int) -> Iterable[Any]:
        part = self._column.iloc[start:end]
        if part.dtype.kind == "f" and part.dtype.itemsize < 8:
            # Widened to Python's float, 0.1 would become 0.10000000149.
            return [float(str(value)) for value in part.to_numpy(f"float{8 * part.dtype.itemsize}", na_value=math.nan)]
        values: list[Any] = part.astype(object).tolist()
        return values

    def type(self) -> str | None:
        dtype = self._column.dtype
        if hasattr(dtype, "pyarrow_dtype"):
            return _arrow_type(dtype.pyarrow_dtype)
        if dtype.kind in _TYPES_BY_NUMPY_KIND:
            return _TYPES_BY_NUMPY_KIND[dtype.kind]
        if dtype.name.startswith("str"):
            return "string"
        return _common_type(self._column.dropna())


class _PolarsColumn(_Column):
    @classmethod
    def leaves(cls, name: str, column: Any) -> Iterator[tuple[str, _Column]]:
        if column.dtype == need("polars").Struct:
            for member in column.struct.unnest():
                yield from cls.leaves(f"{name}.{member.name}", member)
        else:
            yield name, cls(column)

    def values(self, start: int, end: int) -> Iterable[Any]:
        polars = need("polars")
        part = self._column[start:end]
        if part.dtype == polars.Float32:
            part = part.cast(polars.String).cast(polars.Float64)
        elif part.dtype == polars.Time:
            # Python's time and datetime have no nanoseconds.
            part = part.dt.to_string("%H:%M:%S%.f")
        elif part.dtype == polars.Datetime:
            part = part.dt.to_string("%Y-%m-%dT%H:%M:%S%.f" + ("%:z" if part.dtype.time_zone else ""))
        values: list[Any] = part.to_list()
        return values

    def type(self) -> str | None:
        kind = self._column.dtype.to_python()
        return _common_type(self._column.drop_nulls()) if kind in (object, type(None)) else _type_of(kind)


class _ArrowColumn(_Column):
    @classmethod
    def leaves(cls, name: str, column: Any) -> Iterator[tuple[str, _Column]]:
        if need("pyarrow").types.is_struct(column.type):
            for member, values in zip(column.type, column.flatten(), strict=True):
                yield from cls.leaves(f"{name}.{member.name}", values)
        else:
            yield name, cls(column)

    def values(self, start: int, end: int) -> Iterable[Any]:
        arrow = need("pyarrow")
        part = self._column[start:end]
        if arrow.types.is_float32(part.type):
            part = part.cast(arrow.string()).cast(arrow.float64())
        elif part.type == arrow.time64("ns"):
            part = part.cast(arrow.string())
        values: list[Any] = part.to_pylist()
        return [pairs and dict(pairs) for pairs in values] if arrow.types.is_map(part.type) else values

    def type(self) -> str | None:
        return _arrow_type(self._column.type)


def _arrow_type(kind: Any) -> str | None:
    types = need("pyarrow").types
    if types.is_dictionary(kind):
        return _arrow_type(kind.value_type)
    tests = {
        None: types.is_null(kind),
        "boolean": types.is_boolean(kind),
        "integer": types.is_integer(kind) or (types.is_decimal(kind) and kind.scale <= 0),
        "float": types.is_floating(kind) or types.is_decimal(kind),
        "timestamp": types.is_timestamp(kind),
        "date": types.is_date(kind),
        "time": types.is_time(kind),
        "uuid": getattr(kind, "extension_name", None) == "arrow.uuid",
    }
    return next((name for name, holds in tests.items() if holds), "string")


def _common_type(values: Iterable[object]) -> str | None:
    """For a column that may hold any objects."""
    found = {_type_of(kind) for kind in {type(_native(value)) for value in values}}
    for wider in ("float", "timestamp"):
        if found in ({"integer", "float"}, {"date", "timestamp"}) and wider in found:
            return wider
    return "string" if len(found) > 1 else next(iter(found), None)


def _type_of(kind: type) -> str:
    return next((name for known, name in _TYPES if issubclass(kind, known)), "string")


def _narrowed(kind: str | None, cells: Sequence[Any]) -> Sequence[Any]:
    """pandas holds whole numbers with gaps as floats, and dates as midnights. Their fields need them as they were."""
    ending = {"float": ".0", "timestamp": "T00:00:00"}.get(kind or "")
    if ending and all(cell is None or (isinstance(cell, str) and cell.endswith(ending)) for cell in cells):
        return [cell and cell.removesuffix(ending) for cell in cells]
    return cells


def _heading(name: object) -> str:
    return " ".join(str(part) for part in name if part != "") if isinstance(name, tuple) else str(name)


def _native(value: Any) -> Any:
    """Python's own value for one of NumPy's."""
    return _json.plain(value) if type(value).__module__ == "numpy" else value


def _cell(value: Any) -> object:
    if value is None or type(value) in (str, int, bool):
        return value
    if _json.is_missing(value):
        return None
    value = _native(value)
    if isinstance(value, float):
        return repr(value) if math.isfinite(value) else json.dumps(value)
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, datetime.datetime) and (offset := value.utcoffset()) and offset.seconds % 60:
        # Before standard time, a zone's offset had seconds, which a timestamp can't hold.
        return value.astimezone(datetime.UTC).isoformat()
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, bytes):
        return _bytes_text(value)
    if isinstance(value, list | tuple | set | frozenset | Mapping):
        return json.dumps(_nested(value), separators=(",", ":"), ensure_ascii=False)
    return value if isinstance(value, int | str) else str(value)


def _nested(value: Any) -> object:
    value = None if _json.is_missing(value) else _native(value)
    if isinstance(value, Mapping):
        return {str(_cell(key)): _nested(each) for key, each in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_nested(each) for each in value]
    return value if isinstance(value, float) and math.isfinite(value) else _cell(value)


def _bytes_text(data: bytes) -> str:
    """As a load reads the bytes in a Parquet file."""
    text = data.decode(errors="replace")
    return text if text.encode() == data and "\0" not in text else "\\x" + data.hex()
