"""A stand-in for a Qdrant server: the gRPC calls that Chestnut makes, passed to the local mode of qdrant-client.

It is for tests and small trials. It takes one call at a time, compares a query with every point, and has no payload
index, key, TLS, shards or replicas.
"""

from __future__ import annotations

import argparse
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
from google.protobuf.message_factory import GetMessageClass
from qdrant_client import QdrantClient, models
from qdrant_client import grpc as wire
from qdrant_client.conversions.conversion import GrpcToRest, RestToGrpc
from qdrant_client.grpc import collections_service_pb2, points_service_pb2, qdrant_pb2

Fields = dict[str, Any]
DONE: Fields = {"result": {"status": "Completed"}}


class Collections:
    """Each method is named after its call, and returns the fields of the reply."""

    def __init__(self, local: QdrantClient) -> None:
        self.local = local

    def create(self, request: wire.CreateCollection) -> Fields:
        dense = request.HasField("vectors_config")
        self.local.create_collection(
            request.collection_name,
            vectors_config=GrpcToRest.convert_vectors_config(request.vectors_config) if dense else None,
            sparse_vectors_config=GrpcToRest.convert_sparse_vector_config(request.sparse_vectors_config),
        )
        return {"result": True}

    def delete(self, request: wire.DeleteCollection) -> Fields:
        return {"result": self.local.delete_collection(request.collection_name)}

    def collection_exists(self, request: wire.CollectionExistsRequest) -> Fields:
        return {"result": {"exists": self.local.collection_exists(request.collection_name)}}

    def list(self, _: wire.ListCollectionsRequest) -> Fields:
        return {"collections": [{"name": each.name} for each in self.local.get_collections().collections]}

    def update_aliases(self, request: wire.ChangeAliases) -> Fields:
        changes = [GrpcToRest.convert_alias_operations(action) for action in request.actions]
        return {"result": self.local.update_collection_aliases(changes)}

    def list_aliases(self, _: wire.ListAliasesRequest) -> Fields:
        return {"aliases": [RestToGrpc.convert_alias_description(each) for each in self.local.get_aliases().aliases]}


class Points:
    """As Collections."""

    def __init__(self, local: QdrantClient) -> None:
        self.local = local

    def create_field_index(self, request: wire.CreateFieldIndexCollection) -> Fields:
        self.local.create_payload_index(request.collection_name, request.field_name)
        return DONE

    def upsert(self, request: wire.UpsertPoints) -> Fields:
        self.local.upsert(request.collection_name, [GrpcToRest.convert_point_struct(each) for each in request.points])
        return DONE

    def delete(self, request: wire.DeletePoints) -> Fields:
        self.local.delete(request.collection_name, GrpcToRest.convert_points_selector(request.points))
        return DONE

    def get(self, request: wire.GetPoints) -> Fields:
        points = self.local.retrieve(
            request.collection_name, [GrpcToRest.convert_point_id(each) for each in request.ids], **parts(request)
        )
        return {"result": records(points)}

    def scroll(self, request: wire.ScrollPoints) -> Fields:
        offset = GrpcToRest.convert_point_id(request.offset) if request.HasField("offset") else None
        points, following = self.local.scroll(
            request.collection_name, limit=request.limit, offset=offset, **parts(request)
        )
        return {
            "result": records(points),
            "next_page_offset": None if following is None else RestToGrpc.convert_extended_point_id(str(following)),
        }

    def count(self, request: wire.CountPoints) -> Fields:
        return {"result": {"count": self.local.count(request.collection_name).count}}

    def query(self, request: wire.QueryPoints) -> Fields:
        [found] = self.local.query_batch_points(request.collection_name, [GrpcToRest.convert_query_points(request)])
        return {"result": [RestToGrpc.convert_scored_point(point) for point in found.points]}


def parts(request: wire.GetPoints | wire.ScrollPoints) -> Fields:
    """Which parts of each point are wanted."""
    return {
        "with_payload": GrpcToRest.convert_with_payload_interface(request.with_payload),
        "with_vectors": request.with_vectors.enable,
    }


def records(points: list[models.Record]) -> list[wire.RetrievedPoint]:
    """The client's conversion fails on a point that was read without its payload."""
    return [RestToGrpc.convert_record(point.model_copy(update={"payload": point.payload or {}})) for point in points]


def status_of(refusal: ValueError) -> grpc.StatusCode:
    """Local mode tells its refusals apart only by their words."""
    if str(refusal).endswith("not found"):
        return grpc.StatusCode.NOT_FOUND
    if str(refusal).endswith("already exists"):
        return grpc.StatusCode.ALREADY_EXISTS
    return grpc.StatusCode.INVALID_ARGUMENT


def handler(method: Any, answer: Callable[[Any], Fields], turn: threading.Lock) -> grpc.RpcMethodHandler[Any, Any]:
    reply = GetMessageClass(method.output_type)

    def call(request: Any, context: grpc.ServicerContext) -> Any:
        try:
            with turn:
                return reply(**answer(request))
        except ValueError as refusal:
            context.abort(status_of(refusal), str(refusal))

    return grpc.unary_unary_rpc_method_handler(
        call, GetMessageClass(method.input_type).FromString, reply.SerializeToString
    )


def service(module: Any, front: object, turn: threading.Lock) -> grpc.GenericRpcHandler:
    """The service of a .proto module, with those of its calls that the front has a method for."""
    [described] = module.DESCRIPTOR.services_by_name.values()
    answers = {name.replace("_", ""): getattr(front, name) for name in vars(type(front))}
    return grpc.method_handlers_generic_handler(
        described.full_name,
        {
            method.name: handler(method, answers[method.name.lower()], turn)
            for method in described.methods
            if method.name.lower() in answers
        },
    )


class Health:
    def health_check(self, _: object) -> Fields:
        return {"title": "stand-in"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", metavar="HOST:PORT")
    parser.add_argument("--data", metavar="DIR", help="keep the points here (default: in memory)")
    options = parser.parse_args()
    warnings.filterwarnings("ignore", "Payload indexes have no effect")
    local = (
        QdrantClient(path=options.data, force_disable_check_same_thread=True)
        if options.data
        else QdrantClient(":memory:")
    )
    turn = threading.Lock()
    server = grpc.server(
        ThreadPoolExecutor(64),
        [
            service(collections_service_pb2, Collections(local), turn),
            service(points_service_pb2, Points(local), turn),
            service(qdrant_pb2, Health(), threading.Lock()),
        ],
        # As a real server does, it takes requests of any size and pings at any rate, and doesn't share its port.
        options=[("grpc.max_receive_message_length", -1), ("grpc.http2.max_ping_strikes", 0), ("grpc.so_reuseport", 0)],
    )
    server.add_insecure_port(options.address)
    server.start()
    print(f"Listening on {options.address}", flush=True)
    server.wait_for_termination()


if __name__ == "__main__":
    main()
