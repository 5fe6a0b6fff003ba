"""Uses a server through the installed trustgraph-base: python sdk.py URL.

The token, if any, is in TRUSTGRAPH_TOKEN. What is imported stays, for the caller to look at.
"""

import asyncio
import inspect
import json
import os
import sys
from typing import Any

from trustgraph.api import Api, ConfigKey, ConfigValue

SCHEMA = {
    "name": "streets",
    "fields": [
        {"name": "id", "type": "string", "primary_key": True},
        {"name": "street_name", "type": "string", "indexed": True},
        {"name": "length", "type": "integer"},
    ],
}
NAMES = ["CHESTNUT ST", "MILL RD", "HARBOR BLVD"]
ROWS = 90  # More than two of the newer client's batches.
QUERY = 'query Longest($n: Int) { streets(order_by: "length", direction: DESC, limit: $n) { id length } }'

OLD = "workspace" not in inspect.signature(Api.__init__).parameters
USER = {"user": "trustgraph"} if OLD else {}
SCOPE = {**USER, "collection": "geo"}


def expect(got: Any, wanted: Any) -> None:
    if got != wanted:
        raise AssertionError(f"got {got!r}, wanted {wanted!r}")


def expect_failure(call: Any, words: str) -> None:
    try:
        call()
    except Exception as failure:
        if words not in str(failure):
            raise
    else:
        raise AssertionError(f"nothing failed with {words!r}")


def expect_longest(reply: dict[str, Any]) -> None:
    expect(reply["data"], {"streets": [{"id": f"s{ROWS - 1}", "length": ROWS - 1}]})


def expect_chestnut(reply: dict[str, Any]) -> None:
    expect([match["index_value"] for match in reply["matches"]], [["CHESTNUT ST"]])


def message(number: int, length: Any) -> dict[str, Any]:
    return {
        "metadata": {**SCOPE, "id": f"m{number}", "metadata": []},
        "schema_name": "streets",
        "values": {"id": f"s{number}", "street_name": NAMES[number % 3], "length": length},
    }


def manage(api: Api) -> None:
    config, collections = api.config(), api.collection()
    config.put([ConfigValue(type="schema", key="streets", value=json.dumps(SCHEMA))])
    expect(json.loads(config.get([ConfigKey(type="schema", key="streets")])[0].value), SCHEMA)
    expect(config.list("schema"), ["streets"])
    expect([value.key for value in config.get_values("schema")], ["streets"])
    expect(list(config.all()[0]), ["schema"])
    expect_failure(lambda: config.put([ConfigValue(type="schema", key="bad", value="{}")]), "fields")

    expect(collections.update_collection(collection="spare", tags=["uk"], **USER).tags, ["uk"])
    expect([each.collection for each in collections.list_collections(tag_filter=["uk"], **USER)], ["spare"])
    collections.delete_collection(collection="spare", **USER)
    expect(collections.list_collections(**USER), [])


def read(api: Api) -> None:
    rest, socket = api.flow().id("any-flow"), api.socket().flow("any-flow")
    for client in (rest, socket):
        expect_longest(client.rows_query(QUERY, variables={"n": 1}, operation_name="Longest", **SCOPE))
        expect("zip" in client.rows_query("{ streets { zip } }", **SCOPE)["errors"][0]["message"], True)
    expect_chestnut(socket.row_embeddings_query("Chestnut Street", "streets", limit=1, **SCOPE))
    expect(len(rest.embeddings("elm" if OLD else ["elm"])[0]), 384)
    by_text = {**SCOPE, "schema_name": "streets", "text": "chesnut street", "limit": 1}
    expect_chestnut(rest.request("service/row-embeddings", by_text))
    expect_failure(lambda: rest.request("service/graph-rag", {}), "does not offer")
    sample = "ID;Street Name;Length\n007;Elm Ct;4\n008;Mi"
    expect(rest.detect_type(sample), "csv")
    expect(rest.schema_selection(sample), ["streets"])
    expect(rest.generate_descriptor(sample, "csv", "streets")["format"]["options"]["delimiter"], ";")
    expect(rest.diagnose_data(sample)["descriptor"]["output"]["schema_name"], "streets")
    # The client's own bug, which docs/trustgraph.md names. Should this start to work, mend that page.
    expect_failure(lambda: rest.row_embeddings_query("elm", "streets", **SCOPE), "'list' object has no attribute")
    if not OLD:
        filtered = {"attributes": {"city": "Leeds"}, **SCOPE}
        expect_failure(lambda: socket.row_embeddings_query("elm", "streets", **filtered), "attributes")


async def read_async(api: Api) -> None:
    for client in (api.async_flow().id("default"), api.async_socket().flow("default")):
        expect_longest(await client.rows_query(QUERY, variables={"n": 1}, **SCOPE))
        expect_chestnut(await client.row_embeddings_query("Chestnut Street", "streets", limit=1, **SCOPE))
    await api.async_socket().aclose()


def main() -> None:
    url, token = sys.argv[1], os.environ.get("TRUSTGRAPH_TOKEN")
    api = Api(url, token=token)
    manage(api)
    api.bulk().import_rows("default", iter([*(message(n, n) for n in range(ROWS)), message(ROWS, "far")]))
    read(api)
    api.close()
    asyncio.run(read_async(Api(url, token=token)))
    if token:
        stranger = Api(url, token="wrong")
        expect_failure(lambda: stranger.config().list("schema"), "401")
        expect_failure(lambda: stranger.bulk().import_rows("default", iter([message(0, 0)])), "401")
        expect_failure(lambda: stranger.socket().flow("default").rows_query("{ streets { id } }", **SCOPE), "")


if __name__ == "__main__":
    main()
