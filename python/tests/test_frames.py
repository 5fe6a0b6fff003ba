"""The tables of pandas, Polars and Arrow, in and out."""

import subprocess
import sys
from datetime import UTC, date, datetime, time
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from chestnut import ChestnutError

ORDERS = pa.table(
    {
        "id": [2, 1],
        "big": [2**53 + 1, None],
        "zip": ["10001", None],
        "share": pa.array([0.1, None], pa.float32()),
        "paid": [True, None],
        "due": [date(2031, 6, 23), None],
        "at": [time(9, 30), None],
        "placed": pa.array([1_939_980_600_123_456_789, None], pa.timestamp("ns")),
        "sent": [datetime(2031, 6, 23, 7, 30, tzinfo=UTC), None],
        "exact": [Decimal("0.12345678901234567891"), None],
        "tags": [["é", None], None],
    }
)
NULLABLE = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}
LIBRARIES = {
    "pandas": lambda table: table.to_pandas(types_mapper=NULLABLE.get),
    "pandas on Arrow": lambda table: table.to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.from_arrow,
    "lazy polars": lambda table: pl.from_arrow(table).lazy(),
    "arrow": lambda table: table,
}
each_library = pytest.mark.parametrize("convert", LIBRARIES.values(), ids=LIBRARIES)


@each_library
def test_a_frame_is_stored_as_its_parquet_file_is_and_written_alike(api, convert, tmp_path):
    pq.write_table(ORDERS, tmp_path / "file.parquet")
    from_file = api.load(tmp_path / "file.parquet", wait_for_vectors=False)

    from_frame = api.load(convert(ORDERS), schema="frame", wait_for_vectors=False)
    api.write("file", convert(ORDERS), collection="written", wait_for_vectors=False)

    assert from_frame.schema.fields == from_file.schema.fields
    assert list(api.rows("frame")) == list(api.rows("file")) == list(api.rows("file", collection="written"))


def test_rows_come_back_in_order_with_their_types_and_nulls(api):
    api.load(ORDERS, schema="t", wait_for_vectors=False)
    expected = ORDERS.drop_columns(["share", "tags"]).to_pylist()

    for back in (api.rows("t").to_arrow(), api.rows("t").to_polars().to_arrow(), pa.table(api.rows("t").to_pandas())):
        assert back.drop_columns(["share", "tags"]).to_pylist() == expected
        assert back["share"].to_pylist() == [0.1, None]
    assert api.rows("t", where={"id": {"eq": 0}}).to_pandas().dtypes["big"] == "Int64"


def test_pandas_own_ways(api):
    frame = pd.DataFrame(
        {
            "name": pd.Categorical(["a", None]),
            "mixed": [1, "x"],
            "numbers": pd.Series([np.int64(1), 2.5], dtype=object).array,
            "when": pd.to_datetime(["2031-06-23 09:30", None]).tz_localize("Europe/Paris"),
            2031: [np.nan, 1e-7],
        },
        index=pd.Index([7, 8], name="id"),
    )

    with pytest.raises(ChestnutError, match="Give schema"):
        api.load(frame)
    api.load(frame, schema="t", key="id", wait_for_vectors=False)
    api.write("t", [{"id": 9, "name": pd.NA, "when": pd.NaT, "numbers": np.float32("nan")}], wait_for_vectors=False)

    assert [list(row.values()) for row in api.rows("t")] == [
        [7, "a", "1", 1, "2031-06-23T09:30:00+02:00", None],
        [8, None, "x", Decimal("2.5"), None, Decimal("0.0000001")],
        [9, None, None, None, None, None],
    ]


@pytest.mark.usefixtures("streets")
def test_a_match_keeps_the_frame_and_its_index(api):
    frame = pd.DataFrame(
        {"road": ["Quartz Labs", "Walnut Avenue", None], "score": [1, 2, 3], "day": pd.to_datetime(["2031-06-23"] * 3)},
        index=["z", "a", "a"],
    )

    results = api.match(frame, schema="streets", on={"road": "street_name"})
    table = results.to_pandas()

    pd.testing.assert_frame_equal(table[frame.columns], frame)
    assert table["verdict"].tolist() == ["none", "matched", "none"]
    assert table["match_id"].tolist() == [pd.NA, 3, pd.NA]
    assert table["score_2"].iloc[1] == results[1].matches[0].score
    assert results.to_polars()["day"].to_list() == frame["day"].tolist()
    assert list(api.match(frame.iloc[:0], schema="streets").to_pandas()) == list(table)


@each_library
def test_duplicates_are_marked_beside_a_frame_and_nothing_stays_stored(api, convert):
    names = ["Fernway Mills Ltd", "Elm Depot", "Fernway Mills Ltd", "Quartz Labs"]
    frame = convert(pa.table({"Firm Name": names, "City": ["Salem", "Dover", "Salem", "Reno"]}))

    found = api.duplicates(frame, on="Firm Name", same="City")

    assert [sorted(group.positions) for group in found.groups] == [[0, 2]]
    assert found.groups[0].rows[0] == {"firm_name": "Fernway Mills Ltd", "city": "Salem"}
    for table in (found.to_arrow(), found.to_polars().to_arrow(), pa.table(found.to_pandas())):
        assert table["Firm Name"].to_pylist() == names
        assert table["keep"].to_pylist() == [True, True, False, True]
    assert api.schemas() == api.collections() == []


def test_a_folder_of_parquet_is_loaded_and_an_export_is_typed(api, tmp_path):
    orders = ORDERS.drop_columns(["tags", "share"])
    pq.write_to_dataset(orders, tmp_path / "orders", partition_cols=["id"])

    api.load(tmp_path / "orders", wait_for_vectors=False)
    api.export("orders", tmp_path / "out.parquet")

    assert pq.read_table(tmp_path / "out.parquet").to_pylist() == orders.sort_by("id").to_pylist()


def test_the_sdk_imports_none_of_the_libraries():
    script = "import sys, chestnut; print({'pandas', 'polars', 'pyarrow', 'numpy'} & set(sys.modules))"
    source = Path(__file__).parents[1] / "src"

    assert subprocess.check_output([sys.executable, "-c", script], cwd=source, text=True) == "set()\n"


def test_whole_numbers_with_gaps_and_dates_are_written_as_they_were_before_pandas_held_them(api):
    first = {"zip": ["00417"], "n": [1], "due": [date(2031, 1, 1)], "sent": [datetime(2031, 1, 1, 9, tzinfo=UTC)]}
    api.load(pa.table(first), schema="t", wait_for_vectors=False)
    day = pd.to_datetime(["2031-06-23", None])

    api.write("t", pd.DataFrame({"zip": [10001, None], "n": [None, 5], "due": day, "sent": day}))

    assert [list(row.values()) for row in api.rows("t")][1:] == [
        ["10001", None, "2031-06-23", "2031-06-23T00:00:00"],
        [None, 5, None, None],
    ]


def test_values_that_python_holds_badly_are_kept(api):
    clock = pa.table({"v": pa.array([1], pa.time64("ns"))})
    for frame, stored in [
        (clock, "00:00:00.000000001"),
        (pl.from_arrow(clock), "00:00:00.000000001"),
        (pd.DataFrame({"v": pd.to_datetime(["1800-01-01"]).tz_localize("Europe/Paris")}), "1799-12-31T23:50:39Z"),
        (pd.DataFrame({"v": pd.Series([np.float32(0.1)], dtype=object)}), Decimal("0.1")),
    ]:
        api.load(frame, schema="t", replace=True, wait_for_vectors=False)
        assert list(api.rows("t")) == [{"v": stored}]
    with pytest.raises(TypeError, match="not a Series"):
        api.load(pd.Series([1]), schema="t")


def test_each_part_in_a_folder_is_read_once_whatever_its_ending(api, tmp_path):
    year = tmp_path / "year=2031"
    year.mkdir()
    for name in ("a.parquet", "b.parquet.gzip", "000000_0"):
        pq.write_table(pa.table({"v": [1]}), year / name)
    (tmp_path / "latest").symlink_to(year)
    (tmp_path / "README").write_text("Hello")

    api.load(tmp_path, schema="t", wait_for_vectors=False)

    assert list(api.rows("t")) == [{"v": 1, "year": 2031}] * 3
