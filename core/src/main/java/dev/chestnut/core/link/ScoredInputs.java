package dev.chestnut.core.link;

import dev.chestnut.api.FieldEvidence;
import dev.chestnut.api.WeightsReport;
import dev.chestnut.core.table.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every input row's candidates with their probabilities, however they were found.
 *
 * @param order the input rows in an order that their cells decide; {@code rows} and {@code scores} follow it
 * @param rows places in {@code ids}
 * @param shared whether one row's scores add up to 1 at most, as they do unless the ranker gave them
 * @param storedRows how many stored rows passed the filter
 */
record ScoredInputs(
        int[] order,
        List<String> ids,
        int[][] rows,
        double[][] scores,
        boolean shared,
        long storedRows,
        WeightsReport weights,
        Explainer explainer) {

    /** @param evidence null where the ranker scored the row */
    record Explanation(String text, @Nullable List<FieldEvidence> evidence) {}

    @FunctionalInterface
    interface Explainer {
        /** For one thread. */
        Explanation explain(int input, int place, Row row);
    }
}
