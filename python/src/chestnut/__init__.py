"""The Python SDK of Chestnut. Start with `Api`."""

from chestnut._api import Api
from chestnut._errors import ChestnutError
from chestnut._files import ReadOptions
from chestnut._flow import Flow, Flows
from chestnut._results import (
    Collection,
    Field,
    Index,
    IndexMatch,
    LoadReport,
    Match,
    MatchSummary,
    Progress,
    QueryResult,
    Reason,
    RejectedImports,
    RejectedRow,
    Row,
    RowChanges,
    RowMatch,
    Schema,
    SearchResult,
    Status,
    TableStatus,
    Verdict,
    WriteReport,
)

__all__ = [
    "Api",
    "ChestnutError",
    "Collection",
    "Field",
    "Flow",
    "Flows",
    "Index",
    "IndexMatch",
    "LoadReport",
    "Match",
    "MatchSummary",
    "Progress",
    "QueryResult",
    "ReadOptions",
    "Reason",
    "RejectedImports",
    "RejectedRow",
    "Row",
    "RowChanges",
    "RowMatch",
    "Schema",
    "SearchResult",
    "Status",
    "TableStatus",
    "Verdict",
    "WriteReport",
]
