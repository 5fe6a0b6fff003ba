package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows that could be stored in a heap can be indexed, replaced and deleted in it. */
class LargeRowsTest {
    private static final Scope SCOPE = Scope.DEFAULT;
    private static final String KEY = "{\"name\": \"id\", \"type\": \"integer\", \"primary_key\": true}";

    @Test
    void tablesLargerThanTheHeap_areChangedInIt(@TempDir Path folder) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(ChildJvm.command(folder, LargeRowsTest.class, folder.resolve("data")));
        command.replaceAll(part -> part.startsWith("-Xmx") ? "-Xmx64m" : part);
        Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(child.getInputStream().readAllBytes(), UTF_8);

        assertThat(child.waitFor()).as(output).isZero();
    }

    public static void main(String[] arguments) {
        try (Chestnut chestnut = ChildJvm.open(Path.of(arguments[0]))) {
            replaceAndDeleteLongRows(chestnut);
            indexWideRows(chestnut);
        }
    }

    private static void replaceAndDeleteLongRows(Chestnut chestnut) {
        chestnut.schemas().put(SCOPE.tenant(), "notes", "{\"fields\": [" + KEY + ", {\"name\": \"text\"}]}");
        String text = "x".repeat(500_000);
        IntStream.range(0, 200).forEach(id -> write(chestnut, "notes", List.of(Map.of("id", id, "text", text))));

        write(
                chestnut,
                "notes",
                IntStream.range(0, 100).mapToObj(id -> Map.of("id", id)).toList());

        assertThat(chestnut.delete(SCOPE, "notes", Map.of("id", Map.of("gte", 0))))
                .isEqualTo(200);
    }

    private static void indexWideRows(Chestnut chestnut) {
        String fields = IntStream.range(0, 500)
                .mapToObj(n -> ", {\"name\": \"q" + n + "\"}")
                .collect(joining("", "\"fields\": [" + KEY, "]"));
        chestnut.schemas().put(SCOPE.tenant(), "polls", "{" + fields + "}");
        Map<String, Object> row = new HashMap<>();
        IntStream.range(0, 500).forEach(n -> row.put("q" + n, "y"));
        for (int id = 0; id < 800; id++) {
            row.put("id", id);
            write(chestnut, "polls", List.of(row));
        }

        chestnut.schemas().put(SCOPE.tenant(), "polls", "{" + fields + ", \"query-indexes\": [\"q1\"]}");

        assertThat(chestnut.catchUp(SCOPE, CatchUpRequest.ALL, Progress.NONE).rowsBackfilled())
                .isEqualTo(800);
    }

    private static void write(Chestnut chestnut, String schema, List<? extends Map<String, ?>> rows) {
        chestnut.write(SCOPE, WriteRequest.of(schema, rows));
    }
}
