package dev.chestnut.fuzz;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.spi.Embedder;
import dev.chestnut.core.spi.MemoryBackend;
import dev.chestnut.core.spi.VectorChecks;
import dev.chestnut.runtime.internal.Assembly;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Whole Chestnuts on the heap. Whatever model an input names, it gets one that counts letters. */
public final class Stores {
    static final String SCHEMA = """
            {"fields": [{"name": "id", "type": "integer", "primary_key": true}, {"name": "name", "indexed": true},
              {"name": "big", "type": "long"}, {"name": "price", "type": "float"}, {"name": "open", "type": "boolean"},
              {"name": "day", "type": "date"}, {"name": "at", "type": "timestamp"}, {"name": "time", "type": "time"},
              {"name": "uuid", "type": "uuid"}, {"name": "boss", "type": "integer", "references": "t"}],
             "query-indexes": ["price", "at", ["open", "day"]]}""";

    static final int ROWS = 6;

    private static final Map<String, List<String>> CELLS = Map.of(
            "name", List.of("Café Müller", "", "st. louis", "北京 KX-4410", "Café Müller"),
            "big", List.of("9007199254740993", "-1", "0"),
            "price", List.of("1.50", "1.5", "-2e3", "0"),
            "open", List.of("true", "false"),
            "day", List.of("2031-06-05", "0001-01-01", "9999-12-31"),
            "at", List.of("2031-06-05T12:00:00+02:00", "2031-06-05T10:00:00", "1969-12-31T23:59:59.5Z"),
            "time", List.of("09:30", "23:59:59.999"),
            "uuid", List.of("123E4567-e89b-12d3-a456-426614174000"),
            "boss", List.of("1", "2", "99"));

    private static final Assembly ASSEMBLY =
            new Assembly(Letters::new, new ModelChoice(null, "letters"), Ranker.bundled(), false, notice -> {});

    private Stores() {}

    static Chestnut empty() {
        return ASSEMBLY.over(new MemoryBackend());
    }

    /** With a table "t" that has every type, ties in each field, and a last row with nothing but its key. */
    public static Chestnut filled() {
        Chestnut chestnut = empty();
        chestnut.schemas().put(Scope.DEFAULT_NAME, "t", SCHEMA);
        chestnut.write(
                Scope.DEFAULT,
                WriteRequest.of(
                        "t",
                        IntStream.rangeClosed(1, ROWS).mapToObj(Stores::row).toList()));
        return chestnut;
    }

    private static Map<String, Object> row(int id) {
        Map<String, Object> row = new HashMap<>(Map.of("id", id));
        if (id < ROWS) {
            CELLS.forEach((field, cells) -> row.put(field, cells.get((id - 1) % cells.size())));
        }
        return row;
    }

    private record Letters(String fingerprint) implements Embedder {
        @Override
        public List<float[]> embed(List<String> texts) {
            return texts.stream().map(Letters::count).toList();
        }

        private static float[] count(String text) {
            float[] counts = {1, 0, 0, 0};
            text.chars().forEach(letter -> counts[letter % counts.length]++);
            return VectorChecks.unit(counts);
        }

        @Override
        public void close() {}
    }
}
