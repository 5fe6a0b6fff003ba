package dev.chestnut.bench.tasks;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A folder of rows whose true links or groups are known. {@code link/NAME} has {@code table.csv}, {@code input.csv} and
 * {@code truth.csv} (input, table). {@code duplicates/NAME} has {@code table.csv} and {@code truth.csv} (id, group). Every
 * row has an {@code id}.
 */
public record RowTask(Path folder) {
    static final String LINK = "link";
    static final String DUPLICATES = "duplicates";

    /** The linking tasks, and then the others. */
    public static List<RowTask> readAll(Path root) throws IOException {
        if (!Files.isDirectory(root)) {
            throw new IOException(root + " is not a folder.");
        }
        try (Stream<Path> files = Files.find(root, 3, (path, attributes) -> path.endsWith("truth.csv"))) {
            List<RowTask> tasks = files.map(file ->
                            new RowTask(file.toAbsolutePath().normalize().resolveSibling("")))
                    .sorted(java.util.Comparator.comparing(RowTask::isDuplicates)
                            .thenComparing(RowTask::name))
                    .toList();
            if (tasks.isEmpty()) {
                throw new IOException(root + " holds no task. Each is link/NAME or duplicates/NAME, with a truth.csv.");
            }
            return tasks;
        }
    }

    public String name() {
        return String.valueOf(folder.getFileName());
    }

    public boolean isDuplicates() {
        return !Files.exists(input());
    }

    public Path table() {
        return folder.resolve("table.csv");
    }

    public Path input() {
        return folder.resolve("input.csv");
    }

    /** The stored id of each input id that has one, or the group of each id. */
    public Map<String, String> truth() throws IOException {
        Map<String, String> truth = new HashMap<>();
        Task.rows(folder.resolve("truth.csv")).forEach(row -> truth.put(row.getField(0), row.getField(1)));
        return truth;
    }

    /** The rows to link, by heading. */
    public List<Map<String, String>> inputRows() throws IOException {
        return Task.rows(input(), "id").stream()
                .<Map<String, String>>map(row -> row.getFieldsAsMap())
                .toList();
    }

    /** The headings but {@code id}. */
    public List<String> fields() throws IOException {
        return Task.rows(table(), "id").getFirst().getHeader().stream()
                .filter(heading -> !heading.equals("id"))
                .toList();
    }

    void write(String file, List<String> headings, List<List<String>> rows) throws IOException {
        try (CsvWriter out =
                CsvWriter.builder().build(Files.createDirectories(folder).resolve(file))) {
            out.writeRecord(headings);
            rows.forEach(out::writeRecord);
        }
    }
}
