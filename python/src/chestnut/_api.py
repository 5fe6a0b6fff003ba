"""The calls of Chestnut's own HTTP API."""

import contextlib
import dataclasses
import functools
import os
import tempfile
import uuid
from collections.abc import Generator, Iterable, Mapping, Sequence
from typing import Self, Unpack

from chestnut import _json, _requests
from chestnut._build import build
from chestnut._errors import ChestnutError
from chestnut._files import Destination, Listener, OutputFormat, ReadOptions, Source, Upload, format_of, writing
from chestnut._flow import Flows
from chestnut._frames import DataFrame, Frame, library_of
from chestnut._http import Http, Route
from chestnut._requests import Filter
from chestnut._results import (
    AskResult,
    Collection,
    Decision,
    DecisionsReport,
    DuplicatesResult,
    DuplicatesSummary,
    GraphqlNames,
    LoadReport,
    MatchSummary,
    QueryResult,
    Row,
    RowMatch,
    RowMatches,
    Rows,
    Schema,
    SearchResult,
    Status,
    Suggestion,
    WriteReport,
)

# The key under which a caller's table is stored while its duplicates are found.
_POSITION = "chestnut_position"


class Api:
    """A Chestnut server. Threads may share one.

    A read or a `write` that finds the server unavailable is sent again up to `retries` times, after pauses that double
    from a quarter of a second. Loads, deletes and other changes are sent once.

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
        retries: int = 4,
    ) -> None:
        if retries < 0:
            raise ChestnutError("invalid_request", "The number of retries must be 0 or more.")
        if tenant is not None and not tenant.strip():
            raise ChestnutError("invalid_request", "A tenant needs a name that is not blank.")
        self._http = Http(url, token, timeout, retries)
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

    @property
    def url(self) -> str:
        """The server's address, where a browser finds the console."""
        return self._http.url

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
        references: Mapping[str, str] | None = None,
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
        """Loads paths, open files or data frames into one table, as `chestnut load` does. All rows must fit.

        Each of `index` (exact) and `match` (exact and fuzzy) makes an index; "city,street" is one over two fields.
        `references` gives, by field, the schema whose key it holds, so that queries can follow it.
        With `skip_bad_rows`, the rows that don't fit are left out, and written to `rejects` as CSV.
        A load that would discard stored values or double rows raises `conflict`, naming `update`, `append` or `yes`.
        """
        indexes = [{"fields": _requests.fields(name), "fuzzy": False} for name in _requests.several(index)]
        indexes += [{"fields": _requests.fields(name), "fuzzy": True} for name in _requests.several(match)]
        options = {
            "schema": schema,
            "key": _requests.fields(key) if isinstance(key, str) else list(key),
            "indexes": indexes,
            "types": types,
            "references": references,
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
        if schema is None and not _requests.has_name(sources[0]):
            raise ChestnutError(
                "invalid_request", "A stream or a data frame has no name to call its table by. Give schema."
            )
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
        return build(SearchResult, self._http.read(self._in(collection) / "search", request))

    def suggest(
        self,
        text: str,
        *,
        schema: str | None = None,
        collection: str = "default",
        index: str | None = None,
        where: Filter | None = None,
        limit: int = 10,
    ) -> list[Suggestion]:
        """Completes what a person is typing: the last word is a prefix, and commoner values come first."""
        request = {"text": text, "schema": schema, "index": index, "where": where, "limit": limit}
        return build(list[Suggestion], self._http.read(self._in(collection) / "suggest", request)["matches"])

    def match(
        self,
        rows: Iterable[Mapping[str, object]] | DataFrame,
        *,
        schema: str,
        on: Mapping[str, str] | None = None,
        same: Mapping[str, str] | None = None,
        where: Filter | None = None,
        top: int = 1,
        min_score: float = 0,
        one_to_one: bool = False,
        explain: bool = False,
        keep_weights: bool = True,
        collection: str = "default",
    ) -> RowMatches:
        """The best stored rows for each of these, in order.

        `on` and `same` map a column of the rows to the field that it should mean, or must equal. Without `on`, the
        server pairs them. With `one_to_one`, a stored row goes to one of these at most.
        """
        request = {
            "schema": schema,
            "on": _requests.pairs(on),
            "same": _requests.pairs(same),
            "where": where,
            "top": top,
            "min_score": min_score,
            "one_to_one": one_to_one,
            "explain": explain,
            "keep_weights": keep_weights,
        }
        frame = Frame(rows) if library_of(rows) else None
        given = _requests.records(rows if frame is None else frame)
        if not given:
            return RowMatches([], {} if frame is None else self._types(schema), frame)
        # An assignment and a pairing hold for the rows of one request, so those rows are never sent in parts.
        results: list[RowMatch] = []
        for part in [given] if one_to_one or not on else _requests.parts(given, top):
            reply = self._http.read(self._in(collection) / "match", {**request, "rows": part})
            results += build(list[RowMatch], reply["results"])
        return RowMatches(results, self._types(schema), frame)

    def match_file(
        self,
        file: Source,
        output: Destination,
        *,
        schema: str,
        on: Mapping[str, str] | None = None,
        same: Mapping[str, str] | None = None,
        where: Filter | None = None,
        top: int = 1,
        min_score: float = 0,
        one_to_one: bool = False,
        explain: bool = False,
        keep_weights: bool = True,
        unmatched: Destination | None = None,
        skip_bad_rows: bool = False,
        raw: bool = False,
        collection: str = "default",
        output_format: OutputFormat | None = None,
        progress: Listener | None = None,
        **reading: Unpack[ReadOptions],
    ) -> MatchSummary:
        """As `match`, from one file into another. The stored rows that no row matched are written to `unmatched`."""
        paths = [os.path.realpath(each) for each in (output, unmatched) if isinstance(each, str | os.PathLike)]
        if len(set(paths)) < len(paths):
            raise ChestnutError("invalid_request", "output and unmatched name one file. Name two.")
        options = {
            "schema": schema,
            "on": _requests.pairs(on),
            "same": _requests.pairs(same),
            "where": where,
            "top": top,
            "min_score": min_score,
            "one_to_one": one_to_one,
            "explain": explain,
            "keep_weights": keep_weights,
            "output": output_format or format_of(output),
            "unmatched": None if unmatched is None else format_of(unmatched),
            "skip_bad_rows": skip_bad_rows,
            "raw": raw,
            "reading": reading,
        }
        with (
            Upload([file], progress) as upload,
            writing(output) as stream,
            contextlib.nullcontext() if unmatched is None else writing(unmatched) as second,
        ):
            route = self._in(collection) / "match-file"
            summary = self._http.follow(route, options, progress, upload=upload, output=stream, unmatched=second)
        return build(MatchSummary, summary)

    def duplicates(
        self,
        schema: str | DataFrame,
        *,
        on: str | Sequence[str] = (),
        same: str | Sequence[str] = (),
        where: Filter | None = None,
        explain: bool = False,
        collection: str = "default",
        progress: Listener | None = None,
    ) -> DuplicatesResult:
        """The groups of a table's rows that are one thing. `on` and `same` name fields; by default, all but the key.

        A data frame is stored under a temporary name meanwhile, and `on` and `same` name its columns.
        """
        if not isinstance(schema, str):
            return self._duplicates_in(Frame(schema, with_index=False), on, same, where, explain, progress)
        request = _requests.grouping(schema, on, same, where, explain)
        found = build(DuplicatesResult, self._http.follow(self._in(collection) / "duplicates", request, progress))
        return dataclasses.replace(found, _types=self._types(schema))

    def _duplicates_in(
        self,
        frame: Frame,
        on: str | Sequence[str],
        same: str | Sequence[str],
        where: Filter | None,
        explain: bool,
        progress: Listener | None,
    ) -> DuplicatesResult:
        name = f"frame_{uuid.uuid4().hex}"
        try:
            with tempfile.TemporaryFile() as lines:
                lines.writelines(frame.lines(numbered_as=_POSITION))
                lines.seek(0)
                stored = self.load(
                    lines, schema=name, collection=name, key=_POSITION, wait_for_vectors=False, progress=progress
                )
            fields = {field.label: field.name for field in stored.schema.fields}
            compared, equal = (
                [fields.get(column, column) for column in _requests.several(given)] for given in (on, same)
            )
            found = self.duplicates(
                name, on=compared, same=equal, where=where, explain=explain, collection=name, progress=progress
            )
        finally:
            for remove in (self.delete_collection, self.delete_schema):
                with contextlib.suppress(ChestnutError):
                    remove(name)
        groups = [
            dataclasses.replace(group, positions=[row.pop(_POSITION) for row in group.rows]) for group in found.groups
        ]
        return dataclasses.replace(found, groups=groups, _frame=frame)

    def duplicates_file(
        self,
        schema: str,
        output: Destination,
        *,
        on: str | Sequence[str] = (),
        same: str | Sequence[str] = (),
        where: Filter | None = None,
        explain: bool = False,
        every_row: bool = True,
        raw: bool = False,
        collection: str = "default",
        output_format: OutputFormat | None = None,
        progress: Listener | None = None,
    ) -> DuplicatesSummary:
        """Writes every row with its group, and marks the one to keep. Without `every_row`, only the duplicates."""
        request = {
            **_requests.grouping(schema, on, same, where, explain),
            "output": output_format or format_of(output),
            "every_row": every_row,
            "raw": raw,
        }
        with writing(output) as stream:
            summary = self._http.follow(self._in(collection) / "duplicates-file", request, progress, output=stream)
        return build(DuplicatesSummary, summary)

    def put_decisions(
        self, schema: str, decisions: Iterable[Mapping[str, object] | Decision], *, collection: str = "default"
    ) -> list[Decision]:
        """Stores decisions, all or none, such as `{"input": {"name": "Old Mill"}, "row": {"id": 15}, "same": True}`."""
        given = [dataclasses.asdict(each) if isinstance(each, Decision) else each for each in decisions]
        reply = self._http.call("POST", self._decisions(collection, schema), {"decisions": given})
        return build(list[Decision], reply["decisions"])

    def put_decisions_file(
        self,
        schema: str,
        file: Source,
        *,
        on: Mapping[str, str] | None = None,
        by: str | None = None,
        collection: str = "default",
        **reading: Unpack[ReadOptions],
    ) -> DecisionsReport:
        """Stores the decisions in JSON Lines, or in a match output that a person has corrected."""
        options = {"on": _requests.pairs(on), "by": by, "reading": reading}
        with Upload([file], None) as upload:
            report = self._http.follow(self._decisions(collection, schema) / "file", options, None, upload=upload)
        return build(DecisionsReport, report)

    def decisions(self, schema: str, *, collection: str = "default") -> list[Decision]:
        """A table's decisions, oldest first."""
        return build(list[Decision], self._http.call("GET", self._decisions(collection, schema))["decisions"])

    def delete_decisions(self, schema: str, ids: str | Iterable[str], *, collection: str = "default") -> int:
        """Undoes decisions, and returns how many there were."""
        request = {"ids": list(_requests.several(ids))}
        return int(self._http.call("POST", self._decisions(collection, schema) / "delete", request)["deleted"])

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
        reply = self._http.read(self._in(collection) / "graphql", request)
        if errors := reply.get("errors"):
            code = errors[0].get("extensions", {}).get("code", "invalid_request")
            raise ChestnutError(code, "\n".join(error["message"] for error in errors))
        extensions = reply.get("extensions", {})
        return QueryResult(data=reply["data"], warnings=extensions.get("warnings", []), extensions=extensions)

    def ask(
        self,
        question: str,
        *,
        schema: str | None = None,
        collection: str = "default",
        limit: int = 100,
        query_only: bool = False,
    ) -> AskResult:
        """Answers a question through the server's language model. If unsure, it gives `questions` and no `data`."""
        request = {"question": question, "schema": schema, "limit": limit, "query_only": query_only}
        return build(AskResult, self._http.read(self._in(collection) / "ask", request))

    def rows(self, schema: str, *, where: Filter | None = None, collection: str = "default") -> Rows:
        """Every row that passes the filter, read from the server as the iterator is."""
        types = functools.cache(lambda: self._types(schema))

        def read() -> Generator[Row, None, None]:
            known = types()
            request = {"schema": schema, "where": where, "format": "jsonl"}
            for line in self._http.lines(self._in(collection) / "export", request):
                yield _json.decode_exported(line, known)

        return Rows(types, read())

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
            return int(self._http.download(self._in(collection) / "export", request, stream)["rows"])

    def write(
        self,
        schema: str,
        rows: Iterable[Mapping[str, object]] | DataFrame,
        *,
        collection: str = "default",
        source: str | None = None,
        update: bool = False,
        skip_bad_rows: bool = False,
        wait_for_vectors: bool = True,
        idempotency_key: str | None = None,
    ) -> WriteReport:
        """Stores rows under an existing schema, all or none. A row with the key of a stored one replaces it.

        With `update`, the stored row keeps its values in the fields that the new one leaves out, and `None` clears one.
        Each call adds its rows to a table without a key. To repeat a call yourself, give both the same
        `idempotency_key`: within 24 hours, the second adds nothing and undoes no later change.
        """
        request = {
            "schema": schema,
            "rows": _requests.records(rows),
            "source": source,
            "update": update,
            "skip_bad_rows": skip_bad_rows,
            "wait_for_vectors": wait_for_vectors,
        }
        key = str(uuid.uuid4()) if idempotency_key is None else idempotency_key
        return build(WriteReport, self._http.write(self._in(collection) / "rows", request, key))

    def delete(self, schema: str, *, where: Filter, collection: str = "default", max_rows: int | None = None) -> int:
        """Removes the rows that pass a filter, and returns how many. `where={}` passes all.

        If there are more than `max_rows`, this and the other deletions remove nothing, and raise `conflict`.
        """
        request = {"schema": schema, "where": where, **({} if max_rows is None else {"max_rows": max_rows})}
        return int(self._http.call("POST", self._in(collection) / "delete", request)["deleted"])

    def embed(self, texts: str | Iterable[str]) -> list[list[float]]:
        """A vector for each text, from the model that new tables get."""
        vectors: list[list[float]] = []
        for batch in _requests.batches(_requests.several(texts)):
            vectors += self._http.read(self._v1 / "embeddings", {"texts": batch})["vectors"]
        return vectors

    def schemas(self) -> list[Schema]:
        """The tenant's schemas, which all of its collections share."""
        return build(list[Schema], self._http.call("GET", self._v1 / "schemas")["schemas"])

    def graphql_names(self) -> list[GraphqlNames]:
        """What GraphQL calls each schema and its fields, since it changes the names that it doesn't allow."""
        return build(list[GraphqlNames], self._http.call("GET", self._v1 / "graphql-names")["names"])

    def schema(self, name: str) -> Schema:
        """One schema, by its name."""
        return build(Schema, self._http.call("GET", (self._v1 / "schemas").named("schema", name)))

    def put_schema(
        self, name: str, definition: Schema | Mapping[str, object] | str, *, yes: bool = False, dry_run: bool = False
    ) -> Schema:
        """Declares or changes a schema, from its JSON as a dict or as text, or from what `schema` gave.

        It raises `conflict` if that is stale, or if it would discard stored values without `yes`.
        """
        given = dataclasses.asdict(definition) if isinstance(definition, Schema) else definition
        route = (self._v1 / "schemas").named("schema", name)
        switches = {option: "true" for option, on in (("yes", yes), ("dry_run", dry_run)) if on}
        body = given.encode() if isinstance(given, str) else given
        return build(Schema, self._http.call("PUT", Route(route.path, {**route.query, **switches}), body))

    def delete_schema(self, name: str, *, max_rows: int | None = None) -> int:
        """Removes a schema with its rows in every collection, and returns how many there were."""
        return self._delete((self._v1 / "schemas").named("schema", name), max_rows)

    def collections(self) -> list[Collection]:
        """The tenant's collections. The first write to one creates it."""
        return build(list[Collection], self._http.call("GET", self._v1 / "collections")["collections"])

    def delete_collection(self, collection: str, *, max_rows: int | None = None) -> int:
        """Removes a collection with its rows, and returns how many there were. Schemas stay."""
        return self._delete(self._in(collection), max_rows)

    def status(self) -> Status:
        """Every table's size, and its pending work."""
        return build(Status, self._http.call("GET", self._v1 / "status"))

    def catch_up(
        self, *, schema: str | None = None, collection: str = "default", progress: Listener | None = None
    ) -> None:
        """Waits for a collection's pending vectors and index backfills."""
        self._http.follow(self._in(collection) / "catch-up", {"schema": schema}, progress)

    def _delete(self, route: Route, max_rows: int | None) -> int:
        limit = {} if max_rows is None else {"max_rows": str(max_rows)}
        return int(self._http.call("DELETE", Route(route.path, {**route.query, **limit}))["deleted"])

    def _types(self, schema: str) -> dict[str, str]:
        return {field.name: field.type for field in self.schema(schema).fields}

    def _decisions(self, collection: str, schema: str) -> Route:
        return (self._in(collection) / "schemas").named("schema", schema) / "decisions"

    def _in(self, collection: str) -> Route:
        return (self._v1 / "collections").named("collection", collection)
