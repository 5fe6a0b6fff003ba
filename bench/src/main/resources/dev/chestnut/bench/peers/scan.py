"""Times queries on a table in a file of SQLite's or DuckDB's.

Usage: scan.py sqlite|duckdb TABLE.csv RUNS SQL...
Prints a JSON list, with the median time and the rows of each query.
"""

import csv
import json
import sqlite3
import statistics
import sys
import time
from typing import Any

import duckdb  # type: ignore[import-not-found, unused-ignore]

TABLE = "create table shops (id integer primary key, name text, city text, zip integer, sales double)"


def load(engine: str, table: str) -> Any:
    if engine == "duckdb":
        duck = duckdb.connect(table + ".duckdb", config={"autoinstall_known_extensions": False})
        duck.execute(TABLE)
        duck.execute("insert into shops select * from read_csv(?)", [table])
        return duck
    lite = sqlite3.connect(table + ".sqlite")
    lite.execute(TABLE)
    with lite, open(table, encoding="utf-8", newline="") as file:
        lite.executemany("insert into shops values (:id, :name, :city, :zip, :sales)", csv.DictReader(file))
    return lite


def main(engine: str, table: str, runs: str, *queries: str) -> None:
    database = load(engine, table)
    results = []
    for query in queries:
        millis = []
        for _ in range(int(runs)):
            start = time.perf_counter()
            rows = database.execute(query).fetchall()
            millis.append(1000 * (time.perf_counter() - start))
        results.append({"millis": statistics.median(millis), "rows": rows})
    json.dump(results, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
