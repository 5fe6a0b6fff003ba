"""The calls of TrustGraph's Structured Data specification, over TrustGraph's routes."""

from collections.abc import Mapping, Sequence
from typing import Any

from chestnut._build import build
from chestnut._errors import ChestnutError
from chestnut._http import Http, Route
from chestnut._results import IndexMatch


class Flow:
    """Made by `Api.flow().id(name)`."""

    def __init__(self, http: Http, tenant: str | None, name: str) -> None:
        self._http = http
        self._tenant = tenant
        self._services = Route("/api/v1/flow").named("flow", name) / "service"

    def row_embeddings_query(
        self,
        text: str | None = None,
        schema_name: str | None = None,
        *,
        vectors: Sequence[Sequence[float]] | None = None,
        user: str | None = None,
        collection: str = "default",
        index_name: str | None = None,
        limit: int = 10,
    ) -> list[IndexMatch]:
        """The stored values that a text most likely means, or those nearest by cosine to each of the vectors.

        As in TrustGraph, a table that doesn't exist has no matches.
        """
        if (text is None) == (vectors is None):
            raise ChestnutError("invalid_request", "Give either text or vectors.")
        if vectors is not None and len(vectors) == 0:
            return []
        request = {
            "text": text,
            "vectors": vectors,
            "schema_name": schema_name,
            "index_name": index_name,
            "limit": limit,
        }
        return build(list[IndexMatch], self._call("row-embeddings", user, collection, request)["matches"])

    def rows_query(
        self,
        query: str,
        *,
        user: str | None = None,
        collection: str = "default",
        variables: Mapping[str, object] | None = None,
        operation_name: str | None = None,
    ) -> dict[str, Any]:
        """Runs GraphQL, and returns its response: `data`, and any `errors` and `extensions`.

        As in TrustGraph, a fault in the query is in `errors`, and is not raised.
        """
        request = {"query": query, "variables": variables, "operation_name": operation_name}
        return self._call("rows", user, collection, request)

    def _call(self, service: str, user: str | None, collection: str, request: Mapping[str, object]) -> dict[str, Any]:
        body = {**request, "workspace": self._tenant, "user": user, "collection": collection}
        reply: dict[str, Any] = self._http.read(self._services / service, body)
        return reply


class Flows:
    """Made by `Api.flow()`."""

    def __init__(self, http: Http, tenant: str | None) -> None:
        self._http = http
        self._tenant = tenant

    def id(self, id: str = "default") -> Flow:
        """Chestnut has no flows to start, so every name gives the same one."""
        return Flow(self._http, self._tenant, id)
