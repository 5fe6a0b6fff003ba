package dev.chestnut.parquet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.core.schema.Json;
import dev.hardwood.metadata.FileMetaData;
import java.time.Duration;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** What pandas keeps in a file's footer, without which a column would be missing or a bare count. */
final class PandasNotes {
    private static final YearMonth FIRST_MONTH = YearMonth.of(1970, 1);

    /** By the name of a type, what its whole numbers stand for. */
    private static final Map<String, LongFunction<Object>> MEANINGS = Map.of(
            "timedelta64[s]", Duration::ofSeconds,
            "timedelta64[ms]", Duration::ofMillis,
            "timedelta64[us]", count -> Duration.of(count, ChronoUnit.MICROS),
            "timedelta64[ns]", Duration::ofNanos,
            "period[D]", LocalDate::ofEpochDay,
            "period[M]", FIRST_MONTH::plusMonths,
            "period[Q-DEC]", count -> FIRST_MONTH.plusMonths(3 * count).getYear() + "Q" + (Math.floorMod(count, 4) + 1),
            "period[Y-DEC]", count -> FIRST_MONTH.getYear() + count);

    private final Map<String, LongFunction<Object>> meanings = new HashMap<>();
    private @Nullable Index index;

    /** A named index whose numbers are evenly spaced, as ids often are. It gets no column in the file. */
    record Index(String name, long start, long step) {}

    PandasNotes(FileMetaData footer) throws JsonProcessingException {
        Map<String, String> entries = footer.keyValueMetadata();
        JsonNode notes = Json.MAPPER.readTree(entries == null ? "{}" : entries.getOrDefault("pandas", "{}"));
        for (JsonNode column : notes.path("columns")) {
            LongFunction<Object> meaning =
                    MEANINGS.get(column.path("numpy_type").asText());
            if (meaning != null) {
                meanings.put(column.path("field_name").asText(), meaning);
            }
        }
        JsonNode range = notes.path("index_columns").path(0);
        long start = range.path("start").asLong();
        long step = range.path("step").asLong();
        // The notes are carried over to a file of some of the rows, which the range then doesn't number.
        if (range.hasNonNull("name")
                && step != 0
                && Math.ceilDiv(range.path("stop").asLong() - start, step) == footer.numRows()) {
            index = new Index(range.path("name").asText(), start, step);
        }
    }

    Optional<Index> index() {
        return Optional.ofNullable(index);
    }

    @Nullable
    LongFunction<Object> meaning(String column) {
        return meanings.get(column);
    }
}
