"""The calls of TrustGraph's Structured Data specification, in the form that its examples give them."""

from array import array

import pytest

from chestnut import Api, ChestnutError


@pytest.fixture
def flow(server, streets_csv):
    with Api(server.url + "/") as api:
        api.load(streets_csv, collection="geo", key="id", match="street_name")
        api.load(streets_csv, collection="my_collection", schema="addresses", key="id", match=["street_name", "city"])
        yield api.flow().id("default")


def test_query_by_text(flow):
    matches = flow.row_embeddings_query(
        text="Chestnut Street",
        collection="my_collection",
        schema_name="addresses",
        index_name="street_name",
        limit=10,
    )

    best = matches[0]
    assert (best.index_name, best.index_value, best.text) == ("street_name", ["CHESTNUT ST"], "CHESTNUT ST")
    assert isinstance(best.score, float)
    assert best.score > 0.8
    assert {match.index_name for match in matches} == {"street_name"}


@pytest.mark.usefixtures("model")
def test_query_by_vectors(flow, api):
    vectors = api.embed(["CHESTNUT ST", "Dover"])

    matches = flow.row_embeddings_query(vectors=vectors[:1], collection="my_collection", schema_name="addresses")
    one_each = flow.row_embeddings_query(
        vectors=[array("f", vector) for vector in vectors], collection="my_collection", schema_name="addresses", limit=1
    )

    assert (matches[0].text, matches[0].score) == ("CHESTNUT ST", pytest.approx(1, abs=1e-3))
    assert {match.text for match in one_each} == {"CHESTNUT ST", "Dover"}
    with pytest.raises(ChestnutError, match="384") as refusal:
        flow.row_embeddings_query(vectors=[[0.1, 0.2]], collection="my_collection", schema_name="addresses")
    assert refusal.value.code == "invalid_request"


def test_fuzzy_search_then_exact_lookup(flow):
    matches = flow.row_embeddings_query(text="chestnut street", collection="geo", schema_name="streets")

    found = []
    for match in matches:
        query = f'''
        query {{
            streets(where: {{ {match.index_name}: {{ eq: "{match.index_value[0]}" }} }}) {{
                street_name
                city
                zip_code
            }}
        }}
        '''
        found.append(flow.rows_query(query, collection="geo")["data"]["streets"])

    assert found[0] == [
        {"street_name": "CHESTNUT ST", "city": "Salem", "zip_code": "01970"},
        {"street_name": "CHESTNUT ST", "city": "Dover", "zip_code": "03820"},
    ]


def test_faults_are_reported_as_trustgraph_does(flow):
    assert flow.row_embeddings_query("elm", "no_such_schema") == []
    assert "street_name" in flow.rows_query("{ streets { street_nam } }", collection="geo")["errors"][0]["message"]
    with pytest.raises(ChestnutError, match="either text or vectors"):
        flow.row_embeddings_query(schema_name="streets")


@pytest.mark.usefixtures("streets")
def test_flows_read_the_tenant_of_their_api(api):
    reply = (
        api.flow()
        .id("any/name")
        .rows_query("query($id: Int) { streets(where: {id: {eq: $id}}) { city } }", variables={"id": 2})
    )

    assert reply["data"] == {"streets": [{"city": "Dover"}]}
