"""Has Splink score a task: SET-UP TASK-FOLDER OUTPUT. Writes two ids and a probability, likeliest first."""

import itertools
import sys
from pathlib import Path
from typing import Any

import duckdb  # type: ignore[import-not-found, unused-ignore]
import splink.comparison_library as compare  # type: ignore[import-not-found, unused-ignore]
from splink import DuckDBAPI, Linker, SettingsCreator, block_on  # type: ignore[import-not-found, unused-ignore]

# A rule that gives more pairs than this for each row is too broad to block on.
MOST_PAIRS_OF_A_ROW = 50
LONGEST_NAME = 30

SetUp = tuple[list[Any], list[Any], list[Any]]


def for_people() -> SetUp:
    """Comparisons, blocking rules and training rules, as Splink's guides set them up for such a table."""
    comparisons = [
        compare.ForenameSurnameComparison("first_name", "surname"),
        compare.DateOfBirthComparison("born", input_is_string=True),
        compare.LevenshteinAtThresholds("city", 1).configure(term_frequency_adjustments=True),
        compare.EmailComparison("email"),
    ]
    rules = [
        block_on("email"),
        block_on("born"),
        block_on("first_name", "surname"),
        block_on("surname", "city"),
        block_on("first_name", "city", "substr(surname, 1, 1)"),
    ]
    return comparisons, rules, [block_on("email"), block_on("first_name", "surname")]


def for_any(database: duckdb.DuckDBPyConnection) -> SetUp:
    """Compares each field by its length, and blocks on every narrow field, start of a field or pair of fields."""
    stored = database.table("stored")
    fields = [name for name in stored.columns if name != "id"]

    def figure(sql: str) -> float:
        return float(database.sql(sql).fetchall()[0][0] or 0)

    def breadth(keys: tuple[str, ...]) -> float:
        present = " and ".join(f"{key} is not null" for key in keys)
        counts = f"select count(*) n from stored where {present} group by {', '.join(keys)}"
        return figure(f"select sum(n * n) / sum(n) from ({counts})")

    comparisons = []
    for field in fields:
        if figure(f"select count({field}) from stored where try_cast({field} as double) is null") == 0:
            comparison = compare.LevenshteinAtThresholds(field, [1, 2])
        elif figure(f"select avg(length({field})) from stored") > LONGEST_NAME:
            comparison = compare.JaroAtThresholds(field, [0.9, 0.8, 0.7])
        else:
            comparison = compare.JaroWinklerAtThresholds(field, [0.92, 0.8, 0.7])
        comparisons.append(comparison.configure(term_frequency_adjustments=True))
    singles: list[tuple[str, ...]] = [(key,) for field in fields for key in (field, f"substr(lower({field}), 1, 5)")]
    narrow = [keys for keys in singles if breadth(keys) <= MOST_PAIRS_OF_A_ROW]
    broad = [field for field in fields if (field,) not in narrow]
    narrow += [keys for keys in itertools.combinations(broad, 2) if breadth(keys) <= MOST_PAIRS_OF_A_ROW]
    by_breadth = sorted(fields, key=lambda field: breadth((field,)))
    return comparisons, [block_on(*keys) for keys in narrow], [block_on(field) for field in by_breadth[:3]]


def main(set_up: str, folder: Path, output: str) -> None:
    database = duckdb.connect()
    files = {"asked": folder / "input.csv", "stored": folder / "table.csv"}
    names = [name for name, file in files.items() if file.exists()]
    for name in names:
        database.read_csv(str(files[name]), all_varchar=True).create(name)
    comparisons, rules, training = for_people() if set_up == "people" else for_any(database)
    settings = SettingsCreator(
        link_type="link_only" if len(names) == 2 else "dedupe_only",
        unique_id_column_name="id",
        comparisons=comparisons,
        blocking_rules_to_generate_predictions=rules,
        probability_two_random_records_match=0.5 / len(database.table("stored")),
    )
    api = DuckDBAPI(database)
    linker = Linker([api.register(name) for name in names], settings, log_level="ERROR")
    linker.training.estimate_u_using_random_sampling(max_pairs=1e6 if set_up == "people" else 2e5, seed=1)
    for rule in training:
        try:
            linker.training.estimate_parameters_using_expectation_maximisation(rule)
        except Exception as failure:  # A rule may give no pairs, and the others still train.
            print(failure, file=sys.stderr)
    pairs = linker.inference.predict(threshold_match_probability=0.001).as_duckdbpyrelation()
    pairs.order("match_weight desc").select("id_l, id_r, match_probability").write_csv(output)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3])
