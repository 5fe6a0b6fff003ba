package dev.chestnut.api;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a load did, or in a dry run would do. Always, {@code read = stored + rejected}.
 *
 * @param replaced how many of the stored rows took the place of one with the same id
 * @param rowsBefore the table's size before the load
 * @param rowChanges in a dry run, what would become of the rows; otherwise null
 * @param stops in a dry run, why the load itself would stop, each with the options that let it go ahead
 * @param firstRejected the first few rejected rows
 * @param preview in a dry run, the first rows
 * @param changes how the schema changed, and which headings were renamed
 */
public record LoadReport(
        Schema schema,
        long read,
        long stored,
        long replaced,
        long rejected,
        long rowsBefore,
        long rowsAfter,
        @Nullable RowChanges rowChanges,
        List<String> stops,
        long vectorsAdded,
        long vectorsOwed,
        List<RejectedRow> firstRejected,
        List<Map<String, @Nullable Object>> preview,
        List<String> changes,
        List<String> warnings) {
    /** The options that the report's texts name. */
    public List<Option.Mention> options() {
        List<String> reasons = firstRejected.stream().map(RejectedRow::reason).toList();
        return Option.in(Stream.of(stops, reasons, changes, warnings)
                .flatMap(List::stream)
                .toList());
    }
}
