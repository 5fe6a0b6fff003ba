"""What calls return. The attributes have the names of the HTTP API's keys."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from chestnut._frames import Frame
from chestnut._tables import Column, Tabular, columns_of

Row: TypeAlias = dict[str, Any]
"""Every field by name: `int`, `Decimal`, `bool`, `None` where absent, and `str` for the rest, `long` included."""

Verdict: TypeAlias = Literal["matched", "ambiguous", "none"]
"""`matched` may be acted on unseen, `ambiguous` needs a look, and `none` is to be treated as absent."""

Reason: TypeAlias = Literal["tie", "unsure"]
"""Why a verdict is `ambiguous`: several answers fit about equally, or the best is plausible but unsure."""


@dataclass(frozen=True, kw_only=True)
class IndexMatch:
    """A stored value that fits a query. `index_value` has one part for each field of the index."""

    index_name: str
    index_value: list[str]
    text: str
    score: float


@dataclass(frozen=True, kw_only=True)
class FieldEvidence:
    """What one field says about whether two rows are one thing. `field` is None for the rows as wholes.

    `weight` is in bits: 1 doubles the odds. A `conflict` keeps the pair from being `matched`.
    """

    field: str | None
    agreement: str
    weight: float
    conflict: str | None


@dataclass(frozen=True, kw_only=True)
class Match(IndexMatch):
    """A stored value, with how many rows hold it and the first of them."""

    schema_name: str
    row_count: int
    rows: list[Row]
    explanation: str | None = None
    evidence: list[FieldEvidence] | None = None
    decided: bool = False


@dataclass(frozen=True, kw_only=True)
class SearchResult:
    """Matches come best first whatever the verdict, which says how far the first can be trusted."""

    verdict: Verdict
    reason: Reason | None = None
    decided: bool = False
    matches: list[Match]
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class RowMatch:
    """The stored rows that fit one input row, best first."""

    input: dict[str, str]
    verdict: Verdict
    reason: Reason | None = None
    decided: bool = False
    matches: list[Match]


class RowMatches(list[RowMatch], Tabular):
    """A result for each input row, in order.

    As a table, it has the input's columns, `verdict`, `score`, the best stored row as `match_FIELD`, and `reason`.
    """

    def __init__(
        self, results: Iterable[RowMatch] = (), types: Mapping[str, str] | None = None, frame: Frame | None = None
    ) -> None:
        super().__init__(results)
        self._types = types or {}
        self._frame = frame

    def _table(self) -> tuple[Frame | None, list[Column]]:
        names = {} if self._frame is not None else {name: "string" for result in self for name in result.input}
        best = [result.matches[0].rows[0] if result.verdict != "none" else None for result in self]
        return self._frame, [
            *columns_of(names, (result.input for result in self)),
            Column("verdict", "string", [result.verdict for result in self]),
            Column("score", "float", [result.matches[0].score if result.matches else None for result in self]),
            *columns_of(self._types, best, "match_"),
            Column("reason", "string", [result.reason for result in self]),
        ]


class Rows(Iterator[Row], Tabular):
    """A table's rows, which are read from the server as they are asked for. As a table, it has those that are left."""

    def __init__(self, types: Callable[[], Mapping[str, str]], rows: Generator[Row, None, None]) -> None:
        self._types = types
        self._rows = rows

    def __next__(self) -> Row:
        return next(self._rows)

    def close(self) -> None:
        """Stops reading."""
        self._rows.close()

    def _table(self) -> tuple[Frame | None, list[Column]]:
        return None, columns_of(self._types(), self)


@dataclass(frozen=True, kw_only=True)
class Pairing:
    """A column of the input, and the field that it was compared with."""

    column: str
    field: str


@dataclass(frozen=True, kw_only=True)
class FieldWeight:
    """What an equal and an unrelated value add, in bits. `offset` is how the input usually differs."""

    field: str
    if_equal: float
    if_different: float
    offset: str | None


@dataclass(frozen=True, kw_only=True)
class WeightsReport:
    """The weights that rows were compared by: `learned` from this call's rows, or `kept` from an earlier call's."""

    source: Literal["ranker", "bundled", "learned", "kept"]
    learned_from: int
    fields: list[FieldWeight]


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
    on: list[Pairing]
    weights: WeightsReport
    skipped: int
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class DuplicateGroup:
    """Stored rows that are one thing, the fullest first. `evidence` compares each of the others with that one."""

    group: str
    verdict: Verdict
    score: float
    rows: list[Row]
    evidence: list[list[FieldEvidence]] | None = None
    decided: bool = False
    positions: list[int] | None = None
    """Where the rows are in the caller's table, from 0, if one was given."""


@dataclass(frozen=True, kw_only=True)
class DuplicatesSummary:
    """`matched` and `ambiguous` count groups. `surplus` is the rows of all groups, less one for each group."""

    rows: int
    matched: int
    ambiguous: int
    surplus: int
    weights: WeightsReport
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class Doubt:
    """Two stored rows that a person should decide about, and the probability that they are one thing."""

    row: Row
    other: Row
    score: float


@dataclass(frozen=True, kw_only=True)
class Decision:
    """A person's answer: `input`, or else the stored row `other`, is or is not `row`. `gone` if a row is missing."""

    id: str
    input: dict[str, str] | None = None
    row: Row
    other: Row | None = None
    same: bool
    by: str | None = None
    at: str
    gone: bool


@dataclass(frozen=True, kw_only=True)
class DecisionsReport:
    """What a file of decisions came to. `undecided` counts the lines of a match output that were passed over."""

    stored: int
    undecided: int
    on: list[Pairing]
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class DuplicatesResult(Tabular):
    """A table's groups of two or more rows.

    As a table, it has `group`, `verdict`, `score` and `keep`, beside every row of a caller's table or else beside the
    groups' rows. `keep` is false for all but the fullest row of a `matched` group.
    """

    groups: list[DuplicateGroup]
    summary: DuplicatesSummary
    doubts: list[Doubt] = field(default_factory=list)
    _types: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
    _frame: Frame | None = field(default=None, repr=False, compare=False)

    def _table(self) -> tuple[Frame | None, list[Column]]:
        marks: list[Row] = [
            {
                "group": each.group,
                "verdict": each.verdict,
                "score": each.score,
                "keep": place == 0 or each.verdict != "matched",
            }
            for each in self.groups
            for place in range(len(each.rows))
        ]
        types = {"group": "string", "verdict": "string", "score": "float", "keep": "boolean"}
        if self._frame is None:
            return None, columns_of(self._types, (row for each in self.groups for row in each.rows)) + columns_of(
                types, marks
            )
        marked = dict(zip((position for each in self.groups for position in each.positions or ()), marks, strict=True))
        return self._frame, columns_of(
            types, (marked.get(position, {"keep": True}) for position in range(len(self._frame)))
        )


@dataclass(frozen=True, kw_only=True)
class AskValue:
    """A text of a question, and every stored spelling of the value that it was taken for."""

    field: str
    text: str
    stored: list[str]
    score: float


@dataclass(frozen=True, kw_only=True)
class AskCandidate:
    field: str
    value: str
    row_count: int


@dataclass(frozen=True, kw_only=True)
class AskQuestion:
    """What has to be settled before a question can be answered."""

    text: str
    candidates: list[AskCandidate]


@dataclass(frozen=True, kw_only=True)
class AskResult:
    """`query` is the GraphQL that gave `data`. Beside `questions`, it did not run."""

    schema: str | None
    query: str | None
    data: dict[str, Any] | None
    values: list[AskValue]
    questions: list[AskQuestion]
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class SuggestionPart:
    """A piece of a value, which is marked if it is what was typed."""

    text: str
    marked: bool


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """A stored value that completes a text, with its first row. `score` is 1, halved for each typo."""

    schema_name: str
    index_name: str
    index_value: list[str]
    text: str
    score: float
    row_count: int
    rows: list[dict[str, Any]]
    parts: list[SuggestionPart]


@dataclass(frozen=True, kw_only=True)
class QueryResult:
    """`warnings` say, among other things, that rows were left out. `extensions` has plans and cursors."""

    data: dict[str, Any]
    warnings: list[str]
    extensions: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Field:
    """`label` is its heading in the file. An empty `allowed` allows any value.

    `references` is the schema whose key it holds, if any.
    """

    name: str
    type: str
    label: str
    description: str
    required: bool
    allowed: list[str]
    references: str | None = None


@dataclass(frozen=True, kw_only=True)
class Index:
    """Every index answers exact lookups. Search finds the values of a fuzzy one too."""

    fields: list[str]
    fuzzy: bool


@dataclass(frozen=True, kw_only=True)
class Schema:
    """`inferred` says that loads may grow it, as they do one that a load made. `etag` changes when the schema does."""

    name: str
    description: str
    fields: list[Field]
    key: list[str]
    indexes: list[Index]
    synonyms: list[list[str]]
    inferred: bool
    etag: str | None = None
    warnings: list[str] = field(default_factory=list, compare=False)
    """After `put_schema`, which stored values it discards or reads as null."""


@dataclass(frozen=True, kw_only=True)
class Reference:
    """A field that holds the key of `schema`, with GraphQL's names for following it each way."""

    field: str
    schema: str
    forward: str
    backward: str


@dataclass(frozen=True, kw_only=True)
class GraphqlNames:
    """What GraphQL calls a schema's two top-level fields, and each field by its declared name."""

    schema: str
    rows: str
    aggregate: str
    in_rows: dict[str, str]
    in_filters: dict[str, str]
    built_in: dict[str, str]
    references: list[Reference] = field(default_factory=list)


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
    """A table's size, and its pending work. `values` counts the distinct values of its fuzzy indexes."""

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
