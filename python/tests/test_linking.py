"""Matching rows on several fields, and finding duplicates."""

import csv
import io
import json
from decimal import Decimal

import pytest

from chestnut import ChestnutError, Pairing

BILLS = "id,supplier,total\n1,Fernway Mills,120.50\n2,Oakhurst Paper,88.10\n3,Oakhurst Paper,88.10\n" + "".join(
    f"{n},{n * 982451653:x},{n * 37}.25\n" for n in range(4, 64)
)
PAID = {"Supplier": "Fernway Mills", "Total": "120.50"}


@pytest.fixture(autouse=True)
def bills(api):
    api.load(io.StringIO(BILLS), schema="bills", key="id", wait_for_vectors=False)


def test_match_pairs_columns_and_explains(api):
    (result,) = api.match([PAID], schema="bills", explain=True)

    assert (result.verdict, result.matches[0].rows[0]["id"]) == ("matched", 1)
    assert {"supplier", "total"} <= {each.field for each in result.matches[0].evidence}
    assert api.match([PAID], schema="bills", where={"id": {"gt": 1}}, min_score=0.5)[0].matches == []


def test_one_to_one_holds_over_all_the_rows(api):
    rows = [PAID, *({"Supplier": f"q{n}", "Total": "1.00"} for n in range(1200)), PAID]

    results = api.match(rows, schema="bills", on={"Supplier": "supplier", "Total": "total"}, one_to_one=True)

    assert len(results) == len(rows)
    assert [result.verdict for result in results].count("matched") <= 1


def test_match_file_writes_the_unmatched_rows(api, tmp_path):
    paid = io.StringIO("Supplier,Total\nFernway Mills,120.50\nx,1,2\nQuartz Labs,3.00\n")
    unmatched = tmp_path / "open.jsonl"

    summary = api.match_file(paid, tmp_path / "out.csv", schema="bills", unmatched=unmatched, skip_bad_rows=True)

    assert (summary.matched, summary.skipped, summary.weights.source) == (1, 1, "bundled")
    assert summary.on[0] == Pairing(column="Supplier", field="supplier")
    assert [json.loads(line)["id"] for line in unmatched.read_text().splitlines()] == list(range(2, 64))
    with pytest.raises(ChestnutError, match="one file"):
        api.match_file(paid, unmatched, schema="bills", unmatched=unmatched)


def test_duplicates(api, tmp_path):
    found = api.duplicates("bills", on="supplier", same=["total"], explain=True)
    summary = api.duplicates_file("bills", tmp_path / "groups.csv")

    (group,) = found.groups
    assert [(row["id"], row["total"]) for row in group.rows] == [(2, Decimal("88.10")), (3, Decimal("88.10"))]
    assert "supplier" in {each.field for each in group.evidence[0]}
    rows = list(csv.DictReader((tmp_path / "groups.csv").read_text().splitlines()))
    assert (len(rows), summary.surplus) == (63, 1)
    assert [(row["id"], row["group"]) for row in rows if row["keep"] == "false"] == [("3", group.group)]


def test_interrupted_call_leaves_no_file(api, tmp_path):
    def interrupt(progress):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        api.duplicates_file("bills", tmp_path / "groups.csv", progress=interrupt)

    assert list(tmp_path.iterdir()) == []
