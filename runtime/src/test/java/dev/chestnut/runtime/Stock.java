package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.CheckReport;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteRequest;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A table for tests of failures, in which a row's cells all name its edition, so that a mixture would show.
 *
 * @param parts how many calls a series of writes or deletes is made in
 */
record Stock(Chestnut chestnut, Scope scope, int size, int parts, Progress progress) {
    private static final String SCHEMA = "stock";

    void create() {
        declare("name");
        load("first", 0, size, false);
    }

    void declare(String... fuzzyIndexes) {
        chestnut.schemas().put(scope.tenant(), SCHEMA, """
                {"fields": [{"name": "id", "type": "integer", "primary_key": true}, {"name": "name"},
                            {"name": "bay", "type": "integer"}, {"name": "edition"}],
                 "query-indexes": ["bay"], "indexes": ["%s"]}""".formatted(String.join("\", \"", fuzzyIndexes)));
    }

    void load(int from, int to, boolean replace) {
        load("second", from, to, replace);
    }

    private void load(String edition, int from, int to, boolean replace) {
        String csv = IntStream.range(from, to)
                .mapToObj(id ->
                        row(edition, id).values().stream().map(String::valueOf).collect(joining(",")))
                .collect(joining("\n", "bay,edition,id,name\n", ""));
        chestnut.load(
                scope,
                List.of(EngineTest.file(SCHEMA + ".csv", csv)),
                LoadOptions.builder().replace(replace).build(),
                progress);
    }

    void write(IntStream ids) {
        chestnut.write(
                scope,
                WriteRequest.of(SCHEMA, ids.mapToObj(id -> row("second", id)).toList()));
    }

    void deleteBay(int bay) {
        chestnut.delete(scope, SCHEMA, Map.of("bay", Map.of("eq", bay)));
    }

    void catchUp() {
        chestnut.catchUp(scope, CatchUpRequest.ALL, progress);
    }

    /** Each row as JSON, by its id. */
    Map<String, String> rows() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        chestnut.export(scope, ExportRequest.of(SCHEMA, FileFormat.JSONL), out);
        return out.toString(UTF_8).lines().collect(toMap(line -> line.substring(0, line.indexOf(',')), line -> line));
    }

    /** The rows before a change, and after each call of it that is acknowledged. */
    List<Map<String, String>> statesDuring(Change change) {
        List<Map<String, String>> states = new ArrayList<>(List.of(rows()));
        change.make(this, () -> states.add(rows()));
        return states;
    }

    /** Holds an interrupted change to what it acknowledged, then makes it again, to the same end as an undisturbed one. */
    void assertRecovers(Change change, List<Map<String, String>> states, int acknowledged) {
        Map<String, String> kept = states.get(acknowledged);
        Map<String, String> attempted = states.get(Math.min(acknowledged + 1, states.size() - 1));
        Map<String, String> found = rows();
        if (change == Change.REPLACE) {
            assertThat(found.equals(kept) || found.equals(attempted))
                    .as("the old table or the new")
                    .isTrue();
        }
        assertThat(Sets.union(kept.keySet(), found.keySet()))
                .as("rows that are neither as acknowledged nor as attempted")
                .filteredOn(id -> !Objects.equals(found.get(id), kept.get(id))
                        && !Objects.equals(found.get(id), attempted.get(id)))
                .isEmpty();
        assertClean();

        change.make(this, () -> {});
        catchUp();
        assertThat(Maps.difference(rows(), states.getLast()).toString()).isEqualTo("equal");
        assertThat(assertClean().vectorsOwed()).isZero();
        assertThat(valuesInSearch())
                .as("values in search")
                .isEqualTo(distinct("name") + (change == Change.BACKFILL ? distinct("edition") : 0));
    }

    long valuesInSearch() {
        return Iterables.getOnlyElement(chestnut.status(scope.tenant()).tables())
                .values();
    }

    private long distinct(String field) {
        Pattern cell = Pattern.compile('"' + field + "\":\"[^\"]*");
        return rows().values().stream()
                .flatMap(row -> cell.matcher(row).results())
                .map(MatchResult::group)
                .distinct()
                .count();
    }

    @CanIgnoreReturnValue
    CheckReport.CheckedTable assertClean() {
        CheckReport.CheckedTable table = Iterables.getOnlyElement(
                chestnut.check(scope.tenant(), Progress.NONE).tables());
        assertThat(table.faults()).isEmpty();
        assertThat(table.rows()).isEqualTo(rows().size());
        return table;
    }

    private Map<String, Object> row(String edition, int id) {
        return new TreeMap<>(
                Map.of("id", id, "name", edition + " item " + id % 1500, "bay", id % (parts + 1), "edition", edition));
    }
}
