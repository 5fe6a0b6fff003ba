"""The calls of Chestnut's own HTTP API."""

import contextlib
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self, TypeAlias, TypeVar, Unpack

from chestnut import _json
from chestnut._errors import ChestnutError
from chestnut._files import Destination, Listener, OutputFormat, ReadOptions, Source, Upload, format_of, writing
from chestnut._flow import Flows
from chestnut._http import Http, Route
from chestnut._results import (
    Collection,
    LoadReport,
    MatchSummary,
    QueryResult,
    Row,
    RowMatch,
    Schema,
    SearchResult,
    Status,
    WriteReport,
    build,
)

Filter: TypeAlias = Mapping[str, object]

T = TypeVar("T")

_BATCH = 1000


class Api:
    """A Chestnut server. Threads may share one. It doesn't retry, and every call is safe to repeat.

    `timeout` is the seconds that the server may stay silent; None waits for as long as a call takes. `token` is a key,
    which decides the tenant by itself. A `where` is a GraphQL filter, such as `{"city": {"eq": "Salem"}}`.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8088",
        timeout: float | None = None,
        token: str | None = None,
        *,
        tenant: str | None = None,
    ) -> None:
        if tenant is not None and not tenant.strip():
            raise ChestnutError("invalid_request", "A tenant needs a name that is not blank.")
        self._http = Http(url, token, timeout)
        self._tenant = tenant
        self._v1 = Route("/v1", {} if tenant is None else {"tenant": tenant})

    def __repr__(self) -> str:
        return f"Api({self._http.url!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def close(self) -> None:
        """Closes the connections that are kept for the next call."""
        self._http.close()

    def flow(self) -> Flows:
        """TrustGraph's calls, as in `api.flow().id("default").rows_query(...)`."""
        return Flows(self._http, self._tenant)

    def load(
        self,
        files: Source | Sequence[Source],
        *,
        schema: str | None = None,
        collection: str = "default",
        key: str | Sequence[str] = (),
        index: str | Sequence[str] = (),
        match: str | Sequence[str] = (),
        types: Mapping[str, str] | None = None,
        replace: bool = False,
        append: bool = False,
        update: bool = False,
        yes: bool = False,
        keep_totals: bool = False,
        forget: bool = False,
        dry_run: bool = False,
        skip_bad_rows: bool = False,
        rejects: Destination | None = None,
        source: str | None = None,
        alter: bool = False,
        wait_for_vectors: bool = True,
        progress: Listener | None = None,
        **reading: Unpack[ReadOptions],
    ) -> LoadReport:
        """Loads paths or open files into one table, as `chestnut load` does. Stores nothing unless all rows fit.

        Each of `index` (exact) and `match` (exact and fuzzy) makes an index; "city,street" is one over two fields.
        With `skip_bad_rows`, the rows that don't fit are left out, and written to `rejects` as CSV.
        A load that would discard stored values or double rows raises `conflict`, naming `update`, `append` or `yes`.
        """
        indexes = [{"fields": _fields(name), "fuzzy": False} for name in _several(index)]
        indexes += [{"fields": _fields(name), "fuzzy": True} for name in _several(match)]
        options = {
            "schema": schema,
            "key": _fields(key) if isinstance(key, str) else list(key),
            "indexes": indexes,
            "types": types,
            "replace": replace,
            "append": append,
            "update": update,
            "yes": yes,
            "keep_totals": keep_totals,
            "forget": forget,
            "dry_run": dry_run,
            "skip_bad_rows": skip_bad_rows,
            "rejects": rejects is not None,
            "source": source,
            "alter": alter,
            "wait_for_vectors": wait_for_vectors,
            "reading": reading,
        }
        sources = files if isinstance(files, Sequence) and not isinstance(files, str) else [files]
        if not sources:
            raise ChestnutError("invalid_request", "Give at least one file to load.")
        if schema is None and not _has_name(sources[0]):
            raise ChestnutError("invalid_request", "This stream has no file name to call its table by. Give schema.")
        with (
            Upload(sources, progress) as upload,
            contextlib.nullcontext() if rejects is None else writing(rejects) as output,
        ):
            report = self._http.follow(self._in(collection) / "load", options, progress, upload=upload, output=output)
        return build(LoadReport, report)

    def search(
        self,
        text: str,
        *,
        schema: str | None = None,
        collection: str = "default",
        index: str | None = None,
        where: Filter | None = None,
        limit: int = 10,
        rows: int = 5,
        min_score: float = 0,
        explain: bool = False,
    ) -> SearchResult:
        """The stored values that a text most likely means, each with up to `rows` of its rows."""
        request = {
            "text": text,
            "schema": schema,
            "index": index,
            "where": where,
            "limit": limit,
            "rows": rows,
            "min_score": min_score,
            "explain": explain,
        }
        return build(SearchResult, self._http.call("POST", self._in(collection) / "search", request))

    def match(
        self,
        rows: Iterable[Mapping[str, object]],
        *,
        schema: str,
        on: Mapping[str, str],
        same: Mapping[str, str] | None = None,
        top: int = 1,
        collection: str = "default",
    ) -> list[RowMatch]:
        """The best stored rows for each of these, in order.

        `on` and `same` map a column of the rows to the field that it should mean, or must equal.
        """
        request = _comparison(schema, on, same, top)
        results: list[RowMatch] = []
        for batch in _batches(map(_json.cells, rows)):
            reply = self._http.call("POST", self._in(collection) / "match", {**request, "rows": batch})
            results += build(list[RowMatch], reply["results"])
        return results

    def match_file(
        self,
        file: Source,
        output: Destination,
        *,
        schema: str,
        on: Mapping[str, str],
        same: Mapping[str, str] | None = None,
        top: int = 1,
        collection: str = "default",
        output_format: OutputFormat | None = None,
        progress: Listener | None = None,
        **reading: Unpack[ReadOptions],
    ) -> MatchSummary:
        """As `match`, from one file into another."""
        options = {
            **_comparison(schema, on, same, top),
            "output": output_format or format_of(output),
            "reading": reading,
        }
        with Upload([file], progress) as upload, writing(output) as stream:
            route = self._in(collection) / "match-file"
            return build(MatchSummary, self._http.follow(route, options, progress, upload=upload, output=stream))

    def query(
        self,
        graphql: str,
        variables: Mapping[str, object] | None = None,
        *,
        collection: str = "default",
        operation_name: str | None = None,
    ) -> QueryResult:
        """Runs GraphQL. A fault in the query is raised."""
        request = {"query": graphql, "variables": variables, "operationName": operation_name}
        reply = self._http.call("POST", self._in(collection) / "graphql", request)
        if errors := reply.get("errors"):
            code = errors[0].get("extensions", {}).get("code", "invalid_request")
            raise ChestnutError(code, "\n".join(error["message"] for error in errors))
        extensions = reply.get("extensions", {})
        return QueryResult(data=reply["data"], warnings=extensions.get("warnings", []), extensions=extensions)

    def rows(self, schema: str, *, where: Filter | None = None, collection: str = "default") -> Iterator[Row]:
        """Every row that passes the filter, read from the server as the iterator is."""
        types = {field.name: field.type for field in self.schema(schema).fields}
        request = {"schema": schema, "where": where, "format": "jsonl"}
        for line in self._http.lines(self._in(collection) / "export", request):
            yield _json.decode_exported(line, types)

    def export(
        self,
        schema: str,
        output: Destination,
        *,
        where: Filter | None = None,
        collection: str = "default",
        format: OutputFormat | None = None,
        raw: bool = False,
    ) -> int:
        """Writes rows to a file, and returns how many. `raw` leaves unguarded the text that looks like a formula."""
        request = {"schema": schema, "where": where, "format": format or format_of(output), "raw": raw}
        with writing(output) as stream:
            return int(self._http.follow(self._in(collection) / "export", request, None, output=stream)["rows"])

    def write(
        self,
        schema: str,
        rows: Iterable[Mapping[str, object]],
        *,
        collection: str = "default",
        source: str | None = None,
        update: bool = False,
        skip_bad_rows: bool = False,
        wait_for_vectors: bool = True,
    ) -> WriteReport:
        """Stores rows under an existing schema, all or none. A row with the key of a stored one replaces it.

        With `update`, the stored row keeps its values in the fields that the new one leaves out, and `None` clears one.
        """
        request = {
            "schema": schema,
            "rows": [_json.cells(row) for row in rows],
            "source": source,
            "update": update,
            "skip_bad_rows": skip_bad_rows,
            "wait_for_vectors": wait_for_vectors,
        }
        return build(WriteReport, self._http.call("POST", self._in(collection) / "rows", request))

    def delete(self, schema: str, *, where: Filter, collection: str = "default") -> int:
        """Removes the rows that pass a filter, and returns how many. `where={}` passes all."""
        request = {"schema": schema, "where": where}
        return int(self._http.call("POST", self._in(collection) / "delete", request)["deleted"])

    def embed(self, texts: str | Iterable[str]) -> list[list[float]]:
        """A vector for each text, from the model that new tables get."""
        vectors: list[list[float]] = []
        for batch in _batches(_several(texts)):
            vectors += self._http.call("POST", self._v1 / "embeddings", {"texts": batch})["vectors"]
        return vectors

    def schemas(self) -> list[Schema]:
        """The tenant's schemas, which all of its collections share."""
        return build(list[Schema], self._http.call("GET", self._v1 / "schemas")["schemas"])

    def schema(self, name: str) -> Schema:
        """One schema, by its name."""
        return build(Schema, self._http.call("GET", (self._v1 / "schemas").named("schema", name)))

    def put_schema(self, name: str, definition: Mapping[str, object] | str) -> Schema:
        """Declares or changes a schema, from its JSON as a dict or as text."""
        body = definition.encode() if isinstance(definition, str) else definition
        return build(Schema, self._http.call("PUT", (self._v1 / "schemas").named("schema", name), body))

    def delete_schema(self, name: str) -> int:
        """Removes a schema with its rows in every collection, and returns how many there were."""
        return int(self._http.call("DELETE", (self._v1 / "schemas").named("schema", name))["deleted"])

    def collections(self) -> list[Collection]:
        """The tenant's collections. The first write to one creates it."""
        return build(list[Collection], self._http.call("GET", self._v1 / "collections")["collections"])

    def delete_collection(self, collection: str) -> int:
        """Removes a collection with its rows, and returns how many there were. Schemas stay."""
        return int(self._http.call("DELETE", self._in(collection))["deleted"])

    def status(self) -> Status:
        """Every table's size, and the work that it owes."""
        return build(Status, self._http.call("GET", self._v1 / "status"))

    def catch_up(
        self, *, schema: str | None = None, collection: str = "default", progress: Listener | None = None
    ) -> None:
        """Waits for the vectors and index backfills that a collection owes."""
        self._http.follow(self._in(collection) / "catch-up", {"schema": schema}, progress)

    def _in(self, collection: str) -> Route:
        return (self._v1 / "collections").named("collection", collection)


def _several(texts: str | Iterable[str]) -> Iterable[str]:
    return [texts] if isinstance(texts, str) else texts


def _fields(joined: str) -> list[str]:
    return [name.strip() for name in joined.split(",")]


def _has_name(source: Source) -> bool:
    return isinstance(source, str | os.PathLike) or isinstance(getattr(source, "name", None), str)


def _comparison(schema: str, on: Mapping[str, str], same: Mapping[str, str] | None, top: int) -> dict[str, object]:
    def pairs(fields: Mapping[str, str]) -> list[dict[str, str]]:
        return [{"column": column, "field": field} for column, field in fields.items()]

    return {"schema": schema, "on": pairs(on), "same": pairs(same or {}), "top": top}


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(itertools.islice(remaining, _BATCH)):
        yield batch
