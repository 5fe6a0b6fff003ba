package dev.chestnut.runtime;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Match;
import dev.chestnut.api.Progress;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.schema.Json;
import dev.chestnut.runtime.PlainTables.PlainField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Makes random writes, retries, loads, replacements, deletes, schema changes and restarts, and after each compares the
 * answers with {@link PlainTables}. {@code -Dchestnut.seeds=N} runs more histories.
 */
public class RandomHistoryTest extends EngineTest {
    private static final String SCHEMA = "items";
    private static final String NOTES = "notes";
    private static final List<String> COLLECTIONS = List.of("geo", "geo_old");
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "f");
    private static final Map<String, List<String>> TEXTS = Map.of(
            "string", List.of("Walnut Desk", "Steel Locker", "Oak Shelf", "oak shelf", "Höhe", "色", "7", "12", "2.5"),
            "integer", List.of("-3", "0", "7", "12", "100"),
            "float", List.of("-3", "0.75", "2.5", "7", "100"));
    private static final List<String> TYPES = List.of("string", "string", "integer", "float");

    private final PlainTables plain = new PlainTables();
    private final List<String> history = new ArrayList<>();
    private final List<Runnable> retries = new ArrayList<>();
    private Random random;
    private boolean caughtUp;

    private record Where(Map<String, Object> json, Predicate<Map<Integer, String>> test) {}

    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    protected int steps() {
        return 160;
    }

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("chestnut.seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyAnswer_isThatOfAPlainModel(int seed) {
        random = new Random(seed);
        plain.fuzzyByIndex.put(Set.of(plain.add("a", "string")), true);
        plain.add("b", "integer");
        declare(Map.of());
        putSchema(NOTES, "{'fields': [{'name': 'text'}]}");
        COLLECTIONS.forEach(id -> chestnut.collections().put(TENANT, CollectionInfo.of(id)));
        for (int step = 0; step < steps(); step++) {
            try {
                act(Scope.of(pick(COLLECTIONS)));
                COLLECTIONS.stream().map(Scope::of).forEach(scope -> {
                    compareQuery(scope);
                    compareSearch(scope);
                    compareNotes(scope);
                });
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed %s failed after:%n%s".formatted(seed, String.join("\n", history)), e);
            }
        }
    }

    private void act(Scope scope) {
        switch (random.nextInt(29)) {
            case 0, 1, 2 -> writeRows(scope);
            case 3, 4 -> loadFile(scope, false);
            case 5 -> updateOneField(scope);
            case 6, 7 -> loadFile(scope, true);
            case 8 -> failToReplace(scope);
            case 9, 10 -> deleteRows(scope);
            case 11, 12 -> changeFields();
            case 13, 14, 15 -> changeIndexes();
            case 16 -> stopCatchingUp(scope);
            case 17 -> catchUpAll();
            case 18 -> reopen();
            case 19, 20 -> writeNotes(scope);
            case 21 -> appendNotes(scope);
            case 22 -> deleteNotes(scope);
            case 23, 24 -> retryAnEarlierWrite();
            case 25 -> updateOneField(scope);
            case 26 -> raceReplacement(scope);
            case 27 -> raceReplacementOfNotes(scope);
            default -> deleteTable(scope);
        }
    }

    private void writeRows(Scope scope) {
        List<Map<Integer, String>> rows = someRows();
        history.add("write " + scope + rows);
        List<Map<String, Object>> named = rows.stream().map(plain::present).toList();
        send(scope, WriteRequest.of(SCHEMA, named, "", false, random.nextBoolean()));
        plain.put(scope.collection(), rows);
    }

    /** Most writes get an idempotency key, and may be retried at any later step. */
    private void send(Scope scope, WriteRequest request) {
        if (random.nextInt(4) == 0) {
            chestnut.write(scope, request);
            return;
        }
        WriteRequest repeatable = request.withIdempotencyKey("write-" + retries.size());
        history.add("as " + repeatable.idempotencyKey());
        retries.add(() -> assertThat(chestnut.write(scope, repeatable).stored())
                .isEqualTo(request.rows().size()));
        retries.getLast().run();
    }

    private void retryAnEarlierWrite() {
        if (!retries.isEmpty()) {
            int write = random.nextInt(retries.size());
            history.add("retry write-" + write);
            retries.get(write).run();
        }
    }

    private void writeNotes(Scope scope) {
        List<String> texts = someNotes();
        history.add("write notes " + scope + texts);
        send(scope, notes(texts));
        plain.notes(scope.collection()).addAll(texts);
    }

    private void appendNotes(Scope scope) {
        List<String> texts = someNotes();
        history.add("append notes " + scope + texts);
        load(scope, NOTES + ".csv", notesCsv(texts), LoadOptions.builder().append(true));
        plain.notes(scope.collection()).addAll(texts);
    }

    private void deleteNotes(Scope scope) {
        String text = someNotes().getFirst();
        history.add("delete notes " + scope + text);
        Map<String, ?> where = Map.of("text", Map.of("eq", text));
        int count = Collections.frequency(plain.notes(scope.collection()), text);
        if (count > 0) {
            assertThatThrownBy(() -> chestnut.delete(scope, NOTES, where, count - 1))
                    .hasMessageContaining("Nothing was deleted");
        }
        assertThat(chestnut.delete(scope, NOTES, where, count)).isEqualTo(count);
        plain.notes(scope.collection()).removeIf(text::equals);
    }

    /** A write, an update and a delete, each of a row of its own, race the replacement and must all outlast it. */
    private void raceReplacement(Scope scope) {
        List<Map<Integer, String>> rows = someRows();
        Map<Integer, String> written = someRows().getFirst();
        written.put(plain.key.serial, "written");
        PlainField field = pickField();
        Map<Integer, String> updated =
                new HashMap<>(Map.of(plain.key.serial, "updated", field.serial, pick(TEXTS.get(field.type))));
        String deleted = rows.getFirst().get(plain.key.serial);
        history.add("race " + scope + rows + " with " + written + updated);
        WriteRequest write = WriteRequest.of(SCHEMA, List.of(plain.present(written)));
        WriteRequest update = WriteRequest.of(
                        SCHEMA, List.of(Map.of(plain.key.name, "updated", field.name, updated.get(field.serial))))
                .asUpdate();

        race(
                scope,
                file(SCHEMA + ".csv", csv(rows)),
                () -> chestnut.write(scope, write),
                () -> chestnut.write(scope, update),
                () -> chestnut.delete(scope, SCHEMA, Map.of(plain.key.name, Map.of("eq", deleted))));

        plain.rows(scope.collection()).clear();
        plain.put(scope.collection(), rows.subList(1, rows.size()));
        plain.put(scope.collection(), List.of(written, updated));
    }

    private void raceReplacementOfNotes(Scope scope) {
        List<String> loaded = someNotes();
        List<String> written = someNotes();
        history.add("race notes " + scope + loaded + " with " + written);

        race(scope, file(NOTES + ".csv", notesCsv(loaded)), () -> chestnut.write(scope, notes(written)));

        plain.notes(scope.collection()).clear();
        plain.notes(scope.collection()).addAll(loaded);
        plain.notes(scope.collection()).addAll(written);
    }

    private void race(Scope scope, Input replacement, Runnable... changes) {
        Progress.Step start = pick(List.of(Progress.Step.CHECKING, Progress.Step.STORING));
        try (RacingWriters writers = new RacingWriters(start, List.of(changes))) {
            chestnut.load(
                    scope,
                    List.of(replacement),
                    LoadOptions.builder().replace(true).build(),
                    writers);
        }
    }

    private void loadFile(Scope scope, boolean replace) {
        List<Map<Integer, String>> rows = someRows();
        history.add((replace ? "replace " : "load ") + scope + rows);
        int before = plain.rows(scope.collection()).size();
        LoadReport tried = load(
                scope,
                SCHEMA + ".csv",
                csv(rows),
                LoadOptions.builder().replace(replace).dryRun(true));
        long known = rows.stream()
                .filter(row -> plain.rows(scope.collection()).containsKey(row.get(plain.key.serial)))
                .count();
        assertThat(tried.rowChanges().added()).isEqualTo(rows.size() - known);
        assertThat(tried.rowChanges().removed()).isEqualTo(replace ? before - known : 0);
        LoadReport report = load(
                scope,
                SCHEMA + ".csv",
                csv(rows),
                LoadOptions.builder().replace(replace).waitForVectors(random.nextBoolean()));
        if (replace) {
            plain.rows(scope.collection()).clear();
        }
        plain.put(scope.collection(), rows);
        assertThat(report.rowsBefore()).isEqualTo(before);
        assertThat(report.rowsAfter()).isEqualTo(plain.rows(scope.collection()).size());
    }

    /** By a narrow file or by a write, in which an empty cell clears the field. */
    private void updateOneField(Scope scope) {
        PlainField field = pickField();
        List<Map<Integer, String>> rows = someRows();
        history.add("update " + field.name + " in " + scope + rows);
        List<Map<String, String>> narrow = rows.stream()
                .map(row -> Map.of(
                        plain.key.name, row.get(plain.key.serial), field.name, row.getOrDefault(field.serial, "")))
                .toList();
        if (random.nextBoolean()) {
            String csv = narrow.stream()
                    .map(row -> row.get(plain.key.name) + "," + row.get(field.name))
                    .collect(joining("\n", plain.key.name + "," + field.name + "\n", ""));
            load(scope, SCHEMA + ".csv", csv, LoadOptions.builder().update(true));
        } else {
            List<Map<String, String>> withNulls = narrow.stream()
                    .map(row -> Maps.transformValues(row, Strings::emptyToNull))
                    .toList();
            send(scope, WriteRequest.of(SCHEMA, withNulls).asUpdate());
        }
        for (Map<Integer, String> row : rows) {
            String key = row.get(plain.key.serial);
            plain.rows(scope.collection())
                    .computeIfAbsent(key, absent -> new HashMap<>(Map.of(plain.key.serial, key)))
                    .compute(field.serial, (serial, old) -> row.get(serial));
        }
    }

    private void failToReplace(Scope scope) {
        history.add("fail to replace " + scope);
        List<Input> inputs = List.of(file(SCHEMA + ".csv", csv(someRows())));
        Progress stop = (step, done, total) -> {
            if (step == Progress.Step.STORING) {
                throw new CancellationException();
            }
        };
        assertThatThrownBy(() -> chestnut.load(
                        scope, inputs, LoadOptions.builder().replace(true).build(), stop))
                .isInstanceOf(CancellationException.class);
    }

    private void deleteRows(Scope scope) {
        Where where = comparison();
        history.add("delete " + scope + where.json());
        Collection<Map<Integer, String>> rows = plain.rows(scope.collection()).values();
        assertThat(chestnut.delete(scope, SCHEMA, where.json()))
                .isEqualTo(rows.stream().filter(where.test()).count());
        rows.removeIf(where.test());
    }

    private void deleteTable(Scope scope) {
        history.add("delete all of " + scope);
        int rows = plain.rows(scope.collection()).size();
        if (random.nextBoolean()) {
            assertThat(chestnut.schemas().deleteRows(scope, SCHEMA, rows)).isEqualTo(rows);
        } else {
            assertThat(chestnut.collections().delete(scope))
                    .isEqualTo(rows + plain.notes(scope.collection()).size());
            plain.notes(scope.collection()).clear();
        }
        plain.rows(scope.collection()).clear();
        chestnut.collections().put(TENANT, CollectionInfo.of(scope.collection()));
    }

    private void changeFields() {
        List<String> free = new ArrayList<>(NAMES);
        plain.fields.forEach(field -> free.remove(field.name));
        PlainField field = pickField();
        Map<PlainField, String> renamedFrom = new HashMap<>();
        int choice = random.nextInt(5);
        if (choice < 2 && free.size() > 1) {
            plain.add(pick(free), pick(TYPES));
        } else if (choice == 2 && plain.fields.size() > 2) {
            plain.remove(field);
        } else if (choice == 3) {
            renamedFrom.put(field, field.name);
            field.name = pick(free);
        } else {
            field.type = pick(TYPES);
        }
        declare(renamedFrom);
    }

    private void changeIndexes() {
        Set<PlainField> index =
                Set.copyOf(random.nextInt(3) == 0 ? List.of(pickField(), pickField()) : List.of(pickField()));
        if (random.nextInt(3) == 0) {
            plain.fuzzyByIndex.remove(index);
        } else {
            plain.fuzzyByIndex.put(index, random.nextInt(3) > 0);
        }
        declare(Map.of());
    }

    private void declare(Map<PlainField, String> renamedFrom) {
        String json = plain.json(renamedFrom);
        history.add("put " + json);
        chestnut.schemas().put(TENANT, SchemaRequest.of(SCHEMA, json).withYes(true));
        caughtUp = false;
    }

    private void stopCatchingUp(Scope scope) {
        history.add("stop catching up " + scope);
        AtomicInteger patience = new AtomicInteger(random.nextInt(3));
        try {
            chestnut.catchUp(scope, CatchUpRequest.ALL, (step, done, total) -> {
                if (patience.getAndDecrement() <= 0) {
                    throw new CancellationException();
                }
            });
        } catch (CancellationException stopped) {
            history.add("stopped");
        }
    }

    private void catchUpAll() {
        history.add("catch up");
        COLLECTIONS.forEach(id -> chestnut.catchUp(Scope.of(id), CatchUpRequest.ALL, Progress.NONE));
        caughtUp = true;
        assertThat(chestnut.status(TENANT).tables()).allSatisfy(table -> {
            assertThat(table.rows())
                    .isEqualTo(
                            table.schema().equals(NOTES)
                                    ? plain.notes(table.collection()).size()
                                    : plain.rows(table.collection()).size());
            assertThat(table.backfill()).isNull();
            assertThat(table.nextModel()).isNull();
            assertThat(table.spellingsOwed() + table.vectorsOwed()).isZero();
        });
    }

    private void reopen() {
        String model = pick(List.of(TestModels.LETTERS, TestModels.OTHER_LETTERS));
        boolean background = random.nextBoolean();
        history.add("restart with " + model + (background ? " and background work" : ""));
        restartWith(model, background);
    }

    private void compareQuery(Scope scope) {
        Where where = random.nextInt(4) == 0 ? new Where(Map.of(), row -> true) : filter();
        PlainField order = pick(plain.fields);
        String query = "{ items(where: %s, order_by: \"%s\", limit: 0) { %s } }"
                .formatted(
                        Json.write(where.json()).replaceAll("\"(\\w+)\":", "$1:"),
                        order.name,
                        plain.fields.stream().map(field -> field.name).collect(joining(" ")));
        List<Map<String, Object>> expected = plain.rows(scope.collection()).values().stream()
                .filter(where.test())
                .sorted(Comparator.comparing(order::read, Comparator.nullsLast(PlainTables::compare)))
                .map(plain::present)
                .toList();
        assertThat(rows(scope, query)).as(query).isEqualTo(expected);
    }

    private void compareNotes(Scope scope) {
        assertThat(rows(scope, "{ notes(limit: 0) { text } }"))
                .extracting(row -> row.get("text"))
                .isEqualTo(plain.notes(scope.collection()));
    }

    /** No match is ever stale, and once nothing is pending, none is missing. */
    private void compareSearch(Scope scope) {
        PlainField field = pickField();
        if (!field.type.equals("string") || !plain.fuzzyByIndex.getOrDefault(Set.of(field), false)) {
            return;
        }
        String text = pick(TEXTS.get("string"));
        List<Match> matches = chestnut.search(
                        scope,
                        SearchRequest.of(text)
                                .withSchema(SCHEMA)
                                .withIndex(field.name)
                                .withRows(100))
                .matches();
        assertThat(matches)
                .allSatisfy(
                        match -> assertThat(match.rows()).isNotEmpty().isEqualTo(holders(scope, field, match.text())));
        if (caughtUp && !holders(scope, field, text).isEmpty()) {
            assertThat(matches).as(text).first().extracting(Match::text).isEqualTo(text);
        }
    }

    private List<Map<String, Object>> holders(Scope scope, PlainField field, String text) {
        return plain.rows(scope.collection()).values().stream()
                .filter(row -> text.equals(field.read(row)))
                .map(plain::present)
                .toList();
    }

    private Where filter() {
        Where left = comparison();
        Where right = comparison();
        List<Map<String, Object>> both = List.of(left.json(), right.json());
        return switch (random.nextInt(4)) {
            case 0 -> new Where(Map.of("and", both), left.test().and(right.test()));
            case 1 -> new Where(Map.of("or", both), left.test().or(right.test()));
            default -> left;
        };
    }

    private Where comparison() {
        PlainField field = pickField();
        String operator = pick(List.of("eq", "eq", "in", "gte", "lt", "is_null"));
        Object value = field.read(Map.of(field.serial, pick(TEXTS.get(field.type))));
        Object operand = switch (operator) {
            case "is_null" -> true;
            case "in" -> List.of(value);
            default -> value;
        };
        return new Where(Map.of(field.name, Map.of(operator, operand)), row -> {
            Object held = field.read(row);
            return switch (operator) {
                case "is_null" -> held == null;
                case "gte" -> held != null && PlainTables.compare(held, value) >= 0;
                case "lt" -> held != null && PlainTables.compare(held, value) < 0;
                default -> held != null && PlainTables.compare(held, value) == 0;
            };
        });
    }

    private List<Map<Integer, String>> someRows() {
        return random.ints(1 + random.nextInt(12), 10, 40)
                .distinct()
                .mapToObj(id -> {
                    Map<Integer, String> row = new HashMap<>();
                    plain.fields.stream()
                            .filter(field -> random.nextInt(5) > 0)
                            .forEach(field -> row.put(field.serial, pick(TEXTS.get(field.type))));
                    row.put(plain.key.serial, "k" + id);
                    return row;
                })
                .toList();
    }

    /** Drawn from few, so that equal writes and equal files are common. */
    private List<String> someNotes() {
        return Stream.generate(() -> pick(List.of("Elm", "Oak")))
                .limit(1 + random.nextInt(2))
                .toList();
    }

    private static WriteRequest notes(List<String> texts) {
        return WriteRequest.of(
                NOTES, texts.stream().map(text -> Map.of("text", text)).toList());
    }

    private static String notesCsv(List<String> texts) {
        return "text\n" + String.join("\n", texts);
    }

    private String csv(List<Map<Integer, String>> rows) {
        List<PlainField> columns = new ArrayList<>(plain.fields);
        Collections.shuffle(columns, random);
        return Stream.concat(
                        Stream.of(columns.stream().map(field -> field.name)),
                        rows.stream().map(row -> columns.stream().map(field -> row.getOrDefault(field.serial, ""))))
                .map(cells -> cells.collect(joining(",")))
                .collect(joining("\n"));
    }

    /** Any but the key. */
    private PlainField pickField() {
        return pick(plain.fields.subList(1, plain.fields.size()));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
