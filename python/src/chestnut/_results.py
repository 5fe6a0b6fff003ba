"""What calls return. The attributes have the names of the HTTP API's keys."""

import dataclasses
import functools
import types
import typing
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, TypeVar

Row: TypeAlias = dict[str, Any]
"""Every field by name: `int`, `Decimal`, `bool`, `None` where absent, and `str` for the rest, `long` included."""

Verdict: TypeAlias = Literal["matched", "ambiguous", "none"]
"""`matched` may be acted on unseen, `ambiguous` needs a look, and `none` is to be treated as absent."""

Reason: TypeAlias = Literal["tie", "unsure"]
"""Why a verdict is `ambiguous`: several answers fit about equally, or the best is plausible but unsure."""

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class IndexMatch:
    """A stored value that fits a query. `index_value` has one part for each field of the index."""

    index_name: str
    index_value: list[str]
    text: str
    score: float


@dataclass(frozen=True, kw_only=True)
class Match(IndexMatch):
    """A stored value, with how many rows hold it and the first of them."""

    schema_name: str
    row_count: int
    rows: list[Row]
    explanation: str | None = None


@dataclass(frozen=True, kw_only=True)
class SearchResult:
    """Matches come best first whatever the verdict, which says how far the first can be trusted."""

    verdict: Verdict
    reason: Reason | None = None
    matches: list[Match]
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class RowMatch:
    """The stored rows that fit one input row, best first."""

    input: dict[str, str]
    verdict: Verdict
    reason: Reason | None = None
    matches: list[Match]


@dataclass(frozen=True, kw_only=True)
class MatchSummary:
    """The counts of a matched file: its rows by verdict, and the stored rows that several or none of them matched.

    `unsure` is how many of the `ambiguous` rows have that reason. The rest are ties.
    """

    matched: int
    ambiguous: int
    unsure: int
    unmatched: int
    claimed_twice: int
    never_claimed: int
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class QueryResult:
    """`warnings` say, among other things, that rows were left out. `extensions` has plans and cursors."""

    data: dict[str, Any]
    warnings: list[str]
    extensions: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Field:
    """`label` is its heading in the file. An empty `allowed` allows any value."""

    name: str
    type: str
    label: str
    description: str
    required: bool
    allowed: list[str]


@dataclass(frozen=True, kw_only=True)
class Index:
    """Every index answers exact lookups. Search finds the values of a fuzzy one too."""

    fields: list[str]
    fuzzy: bool


@dataclass(frozen=True, kw_only=True)
class Schema:
    """`inferred` says that a load made it, and so later loads may grow it."""

    name: str
    description: str
    fields: list[Field]
    key: list[str]
    indexes: list[Index]
    synonyms: list[list[str]]
    inferred: bool


@dataclass(frozen=True, kw_only=True)
class RejectedRow:
    """`position` is its line in a file, or its place among the rows written, from 1."""

    position: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class RowChanges:
    """What a load would do to a table's rows. An edited row without a key is counted as removed and added."""

    added: int
    changed: int
    unchanged: int
    removed: int


@dataclass(frozen=True, kw_only=True)
class LoadReport:
    """What a load did, or in a dry run would do. Always, `read == stored + rejected`."""

    schema: Schema = field(repr=False)
    read: int
    stored: int
    replaced: int
    rejected: int
    rows_before: int
    rows_after: int
    row_changes: RowChanges | None = None
    """In a dry run, what would become of the rows."""
    stops: list[str] = field(default_factory=list)
    """In a dry run, why the load itself would stop."""
    vectors_added: int
    vectors_owed: int
    first_rejected: list[RejectedRow]
    preview: list[Row]
    changes: list[str]
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class WriteReport:
    """Every row given is either stored or rejected."""

    stored: int
    rejected: list[RejectedRow]
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far a long call has come. `total` is None when it is not known.

    The steps uploading and checking count bytes, spelling and embedding count values, and the rest count rows.
    """

    step: str
    done: int
    total: int | None


@dataclass(frozen=True, kw_only=True)
class Collection:
    """`id` is what calls name it by, and `name` is what people call it."""

    id: str
    name: str
    description: str
    tags: list[str]


@dataclass(frozen=True, kw_only=True)
class TableStatus:
    """A table's size, and the work that it owes. `values` counts the distinct values of its fuzzy indexes."""

    collection: str
    schema: str
    rows: int
    values: int
    model: str | None
    next_model: str | None
    spellings_owed: int
    vectors_owed: int
    backfill: dict[str, Any] | None
    problems: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class RejectedImports:
    """The rows that TrustGraph's import socket could not store. Each of `latest` has a `row` and a `reason`."""

    collection: str
    schema: str
    count: int
    latest: list[dict[str, str]]


@dataclass(frozen=True, kw_only=True)
class Status:
    """Every table of the tenant."""

    tables: list[TableStatus]
    rejected: list[RejectedImports]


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
