"""Storing, listing and undoing decisions."""

import io

import pytest

from chestnut import ChestnutError

FIRMS = "id,name\n1,Fernway Mills\n2,Oakhurst Paper\n3,Oakhurst Paper\n"


@pytest.fixture(autouse=True)
def firms(api):
    api.load(io.StringIO(FIRMS), schema="firms", key="id", match="name", wait_for_vectors=False)


def test_decisions_are_followed_listed_and_undone(api):
    stored = api.put_decisions(
        "firms",
        [
            {"input": {"name": "Old Mill Co"}, "row": {"id": 1}, "same": True, "by": "ann"},
            {"row": {"id": 2}, "other": {"id": 3}, "same": False},
        ],
    )

    found = api.search("old mill co", schema="firms")
    assert (found.verdict, found.decided, found.matches[0].decided) == ("matched", True, True)
    assert api.duplicates("firms").groups == []
    assert api.decisions("firms") == stored
    assert (stored[0].by, stored[1].other, stored[1].gone) == ("ann", {"id": 3}, False)

    assert api.delete_decisions("firms", [each.id for each in stored]) == 2
    assert api.decisions("firms") == []
    assert api.put_decisions("firms", stored) == stored


def test_corrected_file(api):
    corrected = io.StringIO("Supplier,verdict,score,match_id\nOld Mill Co,matched,0.2,1\n")

    assert api.put_decisions_file("firms", corrected, on={"Supplier": "name"}).stored == 1
    assert api.match([{"name": "OLD MILL CO"}], schema="firms")[0].decided


def test_forgotten_answer_is_refused(api):
    with pytest.raises(ChestnutError, match="same"):
        api.put_decisions("firms", [{"input": {"name": "Old Mill Co"}, "row": {"id": 1}}])
