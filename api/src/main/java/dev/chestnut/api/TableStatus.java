package dev.chestnut.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The size of one table, and its pending work.
 *
 * @param values the distinct values in its fuzzy indexes
 * @param model the model that searches use, or null when vectors are off
 * @param nextModel the model that takes over once its vectors are all made
 * @param problems sentences that say why pending work is not being done, and which values the model refused
 */
public record TableStatus(
        String collection,
        String schema,
        long rows,
        long values,
        @Nullable String model,
        @Nullable String nextModel,
        long spellingsOwed,
        long vectorsOwed,
        @Nullable Backfill backfill,
        List<String> problems) {

    /** A server's reply leaves out an empty list of problems. */
    public TableStatus {
        problems = problems == null ? List.of() : List.copyOf(problems);
    }

    /** A pass over the rows that is filling new indexes, or gathering values for a new model. */
    public record Backfill(List<String> indexes, long rowsDone) {}
}
