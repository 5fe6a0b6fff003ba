package dev.chestnut.bench.link;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Input;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.bench.Scratch;
import dev.chestnut.bench.tasks.GeneratedRows;
import dev.chestnut.bench.tasks.RowTask;
import dev.chestnut.core.link.BlendTraining;
import dev.chestnut.core.link.Blends;
import dev.chestnut.core.link.Logistic;
import dev.chestnut.core.read.TextColumn;
import dev.chestnut.formats.TextRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What some tasks, and the generated ones, teach of the weights that linking starts from. */
final class LinkLessons {
    private record Lesson(RowTask task, boolean duplicates, List<Logistic.Case> cases) {}

    /** A file's ids, and its other columns as a load would store them. */
    private record Columns(List<String> ids, List<Field> fields, List<TextColumn> cells) {}

    private final List<Lesson> lessons = new ArrayList<>();

    /** @param generatedRows the size of each generated task */
    LinkLessons(List<RowTask> tasks, int generatedRows, Consumer<String> progress) throws IOException {
        try (Scratch scratch = Scratch.make()) {
            for (RowTask task : Stream.concat(
                            tasks.stream(), GeneratedRows.forTraining(scratch.folder(), generatedRows).stream())
                    .toList()) {
                progress.accept("Measuring " + task.name());
                lessons.add(new Lesson(task, task.isDuplicates(), examine(task)));
            }
        }
    }

    Blends fit(Predicate<RowTask> taken) {
        return BlendTraining.fit(cases(taken, false), cases(taken, true));
    }

    private List<Logistic.Case> cases(Predicate<RowTask> taken, boolean duplicates) {
        return lessons.stream()
                .filter(lesson -> lesson.duplicates() == duplicates && taken.test(lesson.task()))
                .flatMap(lesson -> lesson.cases().stream())
                .toList();
    }

    private static List<Logistic.Case> examine(RowTask task) throws IOException {
        Map<String, String> truth = task.truth();
        Columns table = read(task.table());
        if (task.isDuplicates()) {
            List<String> groups =
                    table.ids().stream().map(id -> truth.getOrDefault(id, id)).toList();
            return BlendTraining.examine(
                    table.fields(),
                    table.cells(),
                    null,
                    (one, other) -> groups.get(one).equals(groups.get(other)));
        }
        Columns input = read(task.input());
        return BlendTraining.examine(
                table.fields(),
                table.cells(),
                input.cells(),
                (row, stored) ->
                        table.ids().get(stored).equals(truth.get(input.ids().get(row))));
    }

    private static Columns read(Path file) {
        try (TextRows rows = TextRows.open(Input.of(file), ReadOptions.DEFAULTS)) {
            int id = rows.names().indexOf("id");
            int[] places = IntStream.range(0, rows.names().size())
                    .filter(column -> column != id)
                    .toArray();
            List<String> names = rows.names();
            List<Field> fields = IntStream.of(places)
                    .mapToObj(column -> Field.of(names.get(column), rows.type(column)))
                    .toList();
            List<String> ids = new ArrayList<>();
            List<TextColumn.Builder> columns =
                    fields.stream().map(field -> new TextColumn.Builder()).toList();
            rows.forEach(row -> {
                ids.add(Objects.requireNonNull(row.get(id)));
                for (int i = 0; i < places.length; i++) {
                    String cell = row.get(places[i]);
                    FieldType type = fields.get(i).type();
                    columns.get(i)
                            .add(cell == null || type == FieldType.STRING ? cell : rows.stored(places[i], cell, type));
                }
            });
            return new Columns(
                    ids, fields, columns.stream().map(TextColumn.Builder::build).toList());
        }
    }
}
