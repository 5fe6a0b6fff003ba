package dev.chestnut.bench.tasks;

import com.google.common.collect.Sets;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Stored values, and queries whose right answers are known.
 *
 * @param values distinct
 */
public record Task(String family, String name, List<String> values, List<Question> questions) {

    /** @param answers the values of which any one is right; empty if none is */
    public record Question(String text, Set<String> answers) {}

    /** The answers in two sets, dealt out so that those of one question stay together wherever they can. */
    public List<Set<String>> halvesOfAnswers() {
        List<Set<String>> halves = List.of(new HashSet<>(), new HashSet<>());
        int dealt = 0;
        for (Question question : questions) {
            int half = IntStream.range(0, 2)
                    .filter(one -> !Collections.disjoint(halves.get(one), question.answers()))
                    .findFirst()
                    .orElse(-1);
            int chosen = half < 0 ? dealt++ % 2 : half;
            halves.get(chosen).addAll(Sets.difference(question.answers(), halves.get(1 - chosen)));
        }
        return halves;
    }

    /** Reads every {@code FAMILY/TASK/values.csv} (id, value) and {@code queries.csv} (query, ids), sorted by path. */
    public static List<Task> readAll(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IOException(folder + " is not a folder.");
        }
        List<Task> tasks = new ArrayList<>();
        try (Stream<Path> files = Files.find(folder, 3, (path, attributes) -> path.endsWith("queries.csv"))) {
            for (Path file : files.sorted().toList()) {
                tasks.add(read(file.toAbsolutePath().normalize().resolveSibling("")));
            }
        }
        if (tasks.isEmpty()) {
            throw new IOException(folder + " holds no task. Each is FAMILY/TASK/values.csv and queries.csv.");
        }
        return tasks;
    }

    private static Task read(Path folder) throws IOException {
        Map<String, String> values = new LinkedHashMap<>();
        for (NamedCsvRecord row : rows(folder.resolve("values.csv"), "id", "value")) {
            values.put(row.getField("id"), row.getField("value"));
        }
        List<Question> questions = new ArrayList<>();
        for (NamedCsvRecord row : rows(folder.resolve("queries.csv"), "query", "ids")) {
            Set<String> answers = new HashSet<>();
            for (String id : Arrays.asList(row.getField("ids").split("\\|", -1))) {
                String value = values.get(id);
                if (value == null) {
                    throw new IOException("%s, line %s: no value has the id \"%s\"."
                            .formatted(folder.resolve("queries.csv"), row.getStartingLineNumber(), id));
                }
                answers.add(value);
            }
            questions.add(new Question(row.getField("query"), answers));
        }
        int depth = folder.getNameCount();
        return new Task(
                folder.getName(depth - 2).toString(),
                folder.getName(depth - 1).toString(),
                values.values().stream().distinct().toList(),
                questions);
    }

    static List<NamedCsvRecord> rows(Path file, String... columns) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new IOException(file + " is missing.");
        }
        try (CsvReader<NamedCsvRecord> reader =
                CsvReader.builder().detectBomHeader(true).ofNamedCsvRecord(file)) {
            List<NamedCsvRecord> rows = reader.stream().toList();
            if (rows.isEmpty() || !rows.getFirst().getHeader().containsAll(List.of(columns))) {
                throw new IOException(file + " must have rows, and the columns " + String.join(" and ", columns) + ".");
            }
            return rows;
        }
    }
}
