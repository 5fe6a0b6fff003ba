"""Finding, writing and deleting rows, and the catalog."""

import datetime
import uuid
from decimal import Decimal

import pytest

from chestnut import ChestnutError

pytestmark = pytest.mark.usefixtures("streets")


def test_search(api):
    found = api.search("Chestnut Street", where={"city": {"eq": "Salem"}}, limit=1, explain=True)

    (match,) = found.matches
    assert (found.verdict, match.schema_name, match.text, match.row_count) == ("matched", "streets", "CHESTNUT ST", 1)
    assert match.rows == [
        {"id": 1, "street_name": "CHESTNUT ST", "city": "Salem", "zip_code": "01970", "length": Decimal("860.50")}
    ]
    assert isinstance(match.score, float)
    assert match.explanation


def test_match_keeps_the_order_of_more_rows_than_one_request_takes(api):
    asked = [{"n": n, "road": float("nan")} for n in range(1001)] + [{"n": 1001, "road": "Walnut Avenue"}]

    results = api.match(iter(asked), schema="streets", on={"road": "street_name"})

    assert [result.input["n"] for result in results] == [str(n) for n in range(1002)]
    assert (results[0].verdict, results[0].matches) == ("none", [])
    assert (results[-1].verdict, results[-1].matches[0].rows[0]["id"]) == ("matched", 3)


def test_only_an_ambiguous_verdict_has_a_reason(api):
    twice, once = api.match(
        [{"road": "CHESTNUT ST"}, {"road": "WALNUT AVE"}], schema="streets", on={"road": "street_name"}
    )

    assert (twice.verdict, twice.reason) == ("ambiguous", "tie")
    assert (once.verdict, once.reason) == ("matched", None)


def test_query_gives_warnings_and_raises_faults(api):
    result = api.query('{ streets(where: {street_name: {eq: "Chestnut st"}}) { id } }')

    assert result.data == {"streets": []}
    assert "CHESTNUT ST" in result.warnings[0]
    with pytest.raises(ChestnutError, match='"city"') as refusal:
        api.query("{ streets { citty } }")
    assert refusal.value.code == "invalid_request"


def test_every_type_comes_back_exactly(api):
    types = ["string", "integer", "long", "float", "boolean", "date", "time", "timestamp", "uuid"]
    api.put_schema("all", {"fields": [{"name": name, "type": name} for name in types]})
    price = Decimal("12345678901234567890.1234567890123456789000")
    text = "line\u2028next\x85 \U0001f330\n"
    row = {
        "string": text,
        "integer": 7,
        "long": 9007199254740995,
        "float": price,
        "boolean": True,
        "date": datetime.date(2024, 3, 1),
        "time": datetime.time(9, 30, 1),
        "timestamp": datetime.datetime(2024, 3, 1, 9, 30, 1, tzinfo=datetime.UTC),
        "uuid": uuid.UUID(int=1),
    }

    api.write("all", [row, {"float": float("nan")}])

    query = "query($f: Float) { all(where: {float: {eq: $f}}) { " + " ".join(types) + " } }"
    (queried,) = api.query(query, {"f": price}).data["all"]
    streamed, empty = api.rows("all")
    assert queried == streamed
    assert empty == dict.fromkeys(types)
    assert str(queried.pop("float")) == str(streamed["float"]) == str(price)
    assert datetime.datetime.fromisoformat(queried.pop("timestamp")) == row["timestamp"]
    assert queried == {
        "string": text,
        "integer": 7,
        "long": "9007199254740995",
        "boolean": True,
        "date": "2024-03-01",
        "time": "09:30:01",
        "uuid": "00000000-0000-0000-0000-000000000001",
    }


def test_whole_values_of_a_float_field_are_decimals_too(api):
    queried = [row["length"] for row in api.query("{ streets { length } }").data["streets"]]
    streamed = [row["length"] for row in api.rows("streets")]

    assert repr(queried) == repr(streamed) == "[Decimal('860.50'), Decimal('1240'), Decimal('0.1'), None]"


def test_write_and_delete(api):
    rows = [{"id": 9, "street_name": "ELM CT"}, {"id": "ten"}]

    with pytest.raises(ChestnutError) as refusal:
        api.write("streets", rows)
    report = api.write("streets", rows, skip_bad_rows=True)

    assert refusal.value.code == "invalid_data"
    assert (report.stored, [row.position for row in report.rejected]) == (1, [2])
    assert api.delete("streets", where={"id": {"in": {1, 2, 3}}}) == 3
    assert [row["id"] for row in api.rows("streets")] == [4, 9]


def test_no_deletion_takes_more_than_max_rows(api):
    for deletion in (
        lambda: api.delete("streets", where={}, max_rows=3),
        lambda: api.delete_collection("default", max_rows=3),
        lambda: api.delete_schema("streets", max_rows=3),
    ):
        with pytest.raises(ChestnutError) as refusal:
            deletion()
        assert refusal.value.code == "conflict"

    assert api.delete_schema("streets", max_rows=4) == 4


def test_what_is_no_row_or_filter_changes_nothing(api):
    with pytest.raises(TypeError, match="list of rows"):
        api.write("streets", {"id": 9})
    with pytest.raises(TypeError, match="object"):
        api.write("streets", [{"id": 9, "city": object()}])
    with pytest.raises(ChestnutError, match="where"):
        api.delete("streets", where=None)

    assert api.status().tables[0].rows == 4


@pytest.mark.parametrize("name", ["a/b", "..", "-", "50% off?#", "nul\0", "Köln 1+1"])
def test_any_text_names_a_collection_or_schema(api, name):
    api.put_schema(name, '{"fields": [{"name": "n", "type": "integer"}]}')
    api.write(name, [{"n": 1}], collection=name)

    assert api.schema(name).name == name
    assert {collection.id for collection in api.collections()} == {"default", name}
    assert api.delete_collection(name) == 1
    assert api.delete_schema(name) == 0
    assert [schema.name for schema in api.schemas()] == ["streets"]
    assert [(names.aggregate, names.built_in["_id"]) for names in api.graphql_names()] == [("streets_aggregate", "_id")]


@pytest.mark.usefixtures("model")
def test_catch_up_finishes_pending_vectors(api):
    api.write("streets", [{"id": 9, "street_name": "ELM CT"}], wait_for_vectors=False)

    api.catch_up()

    (table,) = api.status().tables
    assert (table.collection, table.schema, table.rows, table.values) == ("default", "streets", 5, 4)
    assert table.vectors_owed == 0
