package dev.chestnut.runtime;

import dev.chestnut.api.LoadOptions;
import java.util.List;
import java.util.stream.Collectors;

/** For tests that load files into the table "t", and look at its rows. */
public abstract class OneTableTest extends EngineTest {
    protected static LoadOptions.Builder options() {
        return LoadOptions.builder();
    }

    /** Each row's values in these fields, between commas. */
    protected List<String> table(String fields) {
        return rows("{ t(limit: 0) { " + fields + " } }").stream()
                .map(row -> row.values().stream().map(String::valueOf).collect(Collectors.joining(",")))
                .toList();
    }
}
