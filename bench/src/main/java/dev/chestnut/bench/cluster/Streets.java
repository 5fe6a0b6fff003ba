package dev.chestnut.bench.cluster;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The table that is written: five fields, three of them indexed, so three copies of each row. */
final class Streets {
    static final String NAME = "streets";
    static final List<String> INDEXES = List.of("id", "street", "city");
    static final String SCHEMA = """
            {"fields": [{"name": "id", "primary_key": true}, {"name": "street"}, {"name": "city"}, {"name": "zip"},
                        {"name": "length", "type": "integer"}], "query-indexes": ["street", "city"]}""";

    private static final List<String> FIELDS = List.of("id", "street", "city", "zip", "length");

    /** A prime, so that neighbouring rows have values that are far apart. */
    private static final long SCATTER = 7919;

    private Streets() {}

    static Map<String, String> row(int number) {
        long scattered = number * SCATTER;
        return Map.of(
                "id", "s" + number,
                "street", "CHESTNUT " + scattered % 50_000 + " ST",
                "city", "Ashford " + scattered % 500,
                "zip", Long.toString(10_000 + scattered % 9000),
                "length", Long.toString(scattered % 5000));
    }

    static String csv(int rows) {
        return IntStream.range(0, rows)
                .mapToObj(Streets::row)
                .map(row -> FIELDS.stream().map(row::get).collect(joining(",")))
                .collect(joining("\n", String.join(",", FIELDS) + "\n", "\n"));
    }
}
