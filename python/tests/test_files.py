"""Loading, exporting and matching files."""

import csv
import dataclasses
import io
import os
import tracemalloc
import zipfile

import pytest

from chestnut import ChestnutError, Index, Progress, RowChanges


def test_load_reports_what_it_stored(api, streets, streets_csv):
    assert (streets.read, streets.stored, streets.rows_after) == (4, 4, 4)
    assert streets.schema.fields == api.schema("streets").fields
    assert streets.schema.key == ["id"]
    assert Index(fields=["street_name"], fuzzy=True) in streets.schema.indexes
    assert Index(fields=["city"], fuzzy=False) in streets.schema.indexes
    assert api.query("{ streets(limit: 1) { _source } }").data["streets"] == [{"_source": streets_csv.as_uri()}]


def test_load_tells_its_progress(api, streets_csv):
    heard = []

    api.load(str(streets_csv), progress=heard.append)

    size = streets_csv.stat().st_size
    assert heard[0] == Progress(step="uploading", done=size, total=size)
    assert [update.done for update in heard if update.step == "storing"][-1] == 4


def test_load_streams_a_large_file(api, tmp_path):
    path = tmp_path / "notes.csv"
    path.write_text("id,note\n" + "".join(f"{row},{'long text ' * 400}\n" for row in range(2500)))

    tracemalloc.start()
    try:
        report = api.load(path, dry_run=True)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert report.read == 2500
    assert peak < path.stat().st_size / 5
    assert api.schemas() == []


def test_load_reads_text_streams_pipes_and_several_files(api, tmp_path):
    reading, writing = os.pipe()
    os.write(writing, b"name\npipe\n")
    os.close(writing)
    begun = io.BytesIO(b"a line that was read already\nname\nbytes\n")
    begun.readline()
    path = tmp_path / 'odd "name" é.csv'
    path.write_text("name\npath\n")

    with open(reading, "rb") as pipe:
        api.load([io.StringIO("name\ntéxt\n"), begun, pipe, path], schema="things")

    assert [row["name"] for row in api.rows("things")] == ["téxt", "bytes", "pipe", "path"]
    assert not begun.closed


def test_load_takes_reading_options_and_composite_indexes(api):
    data = io.BytesIO("ort;straße;preis\nKöln;Ring;n/a\n".encode("cp1252"))

    report = api.load(
        data, schema="orte", match="ort, strasse", types={"preis": "float"}, encoding="windows-1252", nulls=["n/a"]
    )

    assert Index(fields=["ort", "strasse"], fuzzy=True) in report.schema.indexes
    assert list(api.rows("orte")) == [{"ort": "Köln", "strasse": "Ring", "preis": None}]


def test_a_bad_row_stores_nothing_unless_skipped(api, tmp_path):
    path = tmp_path / "lots.csv"
    path.write_text("lot\n1\n77-B\n")

    with pytest.raises(ChestnutError, match="77-B") as refusal:
        api.load(path, types={"lot": "integer"})
    assert refusal.value.code == "invalid_data"
    assert api.status().tables == []

    report = api.load(path, types={"lot": "integer"}, skip_bad_rows=True, rejects=tmp_path / "rejects.csv")
    assert (report.stored, report.rejected, report.first_rejected[0].position) == (1, 1, 3)
    assert "77-B" in (tmp_path / "rejects.csv").read_text()


def test_warnings_name_keywords(api):
    report = api.load(io.StringIO("item,price\nbolt,1.50\nnut,(2.50)\nNote: all are net,\n"), schema="parts")
    assert any("types={'price': 'float'}" in warning for warning in report.warnings)


def test_a_load_loses_and_doubles_nothing_unasked(api):
    api.load(io.StringIO("id,name,age\n1,Ada,36\n"), schema="people", key="id")
    narrow = "id,age\n1,37\n"

    tried = api.load(io.StringIO(narrow), schema="people", dry_run=True)
    assert tried.row_changes == RowChanges(added=0, changed=1, unchanged=0, removed=0)
    assert "update=True" in tried.stops[0]
    with pytest.raises(ChestnutError, match="update=True") as refusal:
        api.load(io.StringIO(narrow), schema="people")
    assert refusal.value.code == "conflict"
    assert list(refusal.value.options) == ["update", "yes"]

    assert api.load(io.StringIO(narrow), schema="people", update=True).row_changes is None
    api.write("people", [{"id": 1, "name": "Ann"}], update=True)
    assert list(api.rows("people")) == [{"id": 1, "name": "Ann", "age": 37}]
    api.load(io.StringIO(narrow), schema="people", yes=True)
    assert list(api.rows("people")) == [{"id": 1, "name": None, "age": 37}]

    sums = "name,n\na,1\nb,2\nTotal,3\n"
    assert api.load(io.StringIO(sums), schema="sums", keep_totals=True).rows_after == 3
    assert api.load(io.StringIO(sums), schema="sums", append=True, forget=True).rows_after == 5


def test_a_reference_is_suggested_and_followed(api):
    api.load(io.StringIO("code,name\nA,Alder\nB,Birch\nC,Cedar\n"), schema="ports", key="code")
    trips = "origin\nA\nB\nC\n"
    assert "references={'origin': 'ports'}" in api.load(io.StringIO(trips), schema="trips").warnings[0]

    report = api.load(io.StringIO(trips), schema="trips", references={"origin": "ports"})

    assert report.schema.fields[0].references == "ports"
    assert api.graphql_names()[-1].references[0].backward == "trips_by_origin"
    assert api.query("{ trips(limit: 1) { origin_row { name } } }").data["trips"] == [{"origin_row": {"name": "Alder"}}]


def test_suggest_completes_a_loaded_value(api):
    api.load(io.StringIO("name\nAlder Field\nBirch Harbour\n"), schema="ports")

    (found,) = api.suggest("harb", schema="ports")

    assert [(part.text, part.marked) for part in found.parts] == [("Birch ", False), ("Harb", True), ("our", False)]


def test_mistakes_in_a_load_are_named(api, streets_csv, tmp_path):
    with pytest.raises(FileNotFoundError):
        api.load([streets_csv, tmp_path / "missing.csv"])
    with pytest.raises(ChestnutError, match="Give schema"):
        api.load(io.BytesIO(b"a\n1\n"))
    with pytest.raises(ChestnutError, match="delimeter"):
        api.load(streets_csv, delimeter=";")
    assert api.schemas() == []


def test_an_upload_that_is_given_up_stores_nothing(api, streets_csv):
    def give_up(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        api.load(streets_csv, progress=give_up)

    assert api.schemas() == []


@pytest.mark.usefixtures("streets")
def test_export_writes_the_format_that_the_name_gives(api, tmp_path):
    stream = io.BytesIO()

    assert api.export("streets", tmp_path / "out.xlsx") == 4
    assert api.export("streets", stream, where={"city": {"eq": "Dover"}}, format="tsv") == 2

    assert "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO((tmp_path / "out.xlsx").read_bytes())).namelist()
    assert "4\tLA PEÑA BLVD\tDover" in stream.getvalue().decode()
    with pytest.raises(ChestnutError, match="names no format"):
        api.export("streets", tmp_path / "out.pdf")


def test_a_failed_export_keeps_the_old_file(api, tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("precious")

    with pytest.raises(ChestnutError) as refusal:
        api.export("nothing", path)

    assert refusal.value.code == "not_found"
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "precious"


@pytest.mark.usefixtures("streets")
def test_match_file(api, tmp_path):
    asked = io.StringIO("road,town\nChestnut Street,Dover\nQuixotic Zebra,Salem\n")

    summary = api.match_file(
        asked, tmp_path / "out.csv", schema="streets", on={"road": "street_name"}, same={"town": "city"}
    )

    assert (summary.matched, summary.ambiguous, summary.unmatched) == (1, 0, 1)
    first = next(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert {"Chestnut Street", "CHESTNUT ST", "03820"} <= set(first.values())


def test_a_schema_can_be_put_back_and_loses_nothing_unasked(api):
    api.load(io.StringIO("id,name,age\n1,Ada,36\n"), schema="people", key="id")
    copy = api.schema("people")
    assert api.put_schema("people", copy) == copy

    narrow = dataclasses.replace(copy, fields=copy.fields[:2])
    with pytest.raises(ChestnutError, match=r'1 stored value of "age".*yes=True'):
        api.put_schema("people", narrow)
    assert "36" in api.put_schema("people", narrow, yes=True, dry_run=True).warnings[0]
    assert api.schema("people") == copy
    assert len(api.put_schema("people", narrow, yes=True).fields) == 2
    with pytest.raises(ChestnutError, match="has changed since"):
        api.put_schema("people", copy)
